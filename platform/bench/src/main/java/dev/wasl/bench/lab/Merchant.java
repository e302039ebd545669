package dev.wasl.bench.lab;

import static java.util.Objects.requireNonNull;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A merchant's section of the configuration, and its app's requests. Their URLs are paths alone. */
public final class Merchant {
    private final String id;
    private final Map<String, Map<String, Object>> providers = new LinkedHashMap<>();
    private final Map<String, Object> section;

    private String key;

    public Merchant(String id) {
        this.id = id;
        key = "bench-key-" + id;
        section = Json.object("mode", "test", "api_keys", List.of(key), "providers", providers);
    }

    /** Adds an account. The settings, names and values in turn, join the gateway's own. */
    public Merchant at(Gateway<?> gateway, Object... settings) {
        Map<String, Object> account = new LinkedHashMap<>(gateway.section());
        account.putAll(Json.object(settings));
        providers.put(gateway.provider(), account);
        return this;
    }

    public Merchant with(String key, Object value) {
        section.put(key, value);
        return this;
    }

    /** Makes it a stored merchant, with its accounts, a key, and an endpoint at its gateway for events that never come. */
    public void onboard(Wasl wasl, String partnerKey) {

        String path = "/v1/merchants/" + id;
        ask(wasl, partnerKey, Http.Request.of("POST", "/v1/merchants").json(Map.of("id", id, "mode", "test")));
        providers.forEach((name, account) -> ask(
                wasl,
                partnerKey,
                Http.Request.of("PUT", path + "/providers/" + name).json(account)));
        ask(
                wasl,
                partnerKey,
                Http.Request.of("POST", path + "/endpoints")
                        .json(Json.object(
                                "url",
                                providers.values().iterator().next().get("base_url"),
                                "events",
                                List.of("dispute.opened"))));
        key = ask(wasl, partnerKey, Http.Request.of("POST", path + "/keys").json(Map.of("scopes", List.of("admin"))))
                .get("key")
                .text();
    }

    private static Json ask(Wasl wasl, String key, Http.Request request) {
        return wasl.ask(request.header("authorization", "Bearer " + key));
    }

    public String id() {
        return id;
    }

    public String stripeSecret() {
        return String.valueOf(requireNonNull(providers.get("stripe")).get("webhook_secret"));
    }

    Map<String, Object> section() {
        return section;
    }

    public Http.Request get(String path) {
        return request("GET", path);
    }

    public Http.Request post(String path, Map<String, Object> body) {
        return request("POST", path).json(body);
    }

    /** A payment in EGP by the customer with this number. The fields, names and values in turn, join the usual ones. */
    public Http.Request payment(String provider, String order, long amount, int customer, @Nullable Object... fields) {
        Map<String, Object> body =
                Json.object("provider", provider, "order", order, "amount", amount, "currency", "EGP");
        body.put("customer", Json.object("name", "Test Payer", "email", email(customer), "phone", phone(customer)));
        body.putAll(Json.object(fields));
        return post("/v1/payments", body);
    }

    /** The gateway's one token, for the customer with this number. */
    public Http.Request importCard(Gateway<?> gateway, int customer) {
        return post(
                "/v1/payment_methods",
                Map.of(
                        "provider",
                        gateway.provider(),
                        "customer",
                        "c" + customer,
                        "token",
                        gateway.cardToken(),
                        "expires",
                        "2099-12"));
    }

    /** A charge of a saved card in EGP. The fields, names and values in turn, join the usual ones. */
    public Http.Request purchase(String card, String order, long amount, @Nullable Object... fields) {
        Map<String, Object> body =
                Json.object("payment_method", card, "order", order, "amount", amount, "currency", "EGP");
        body.putAll(Json.object(fields));
        return post("/v1/payments", body);
    }

    public static String email(int customer) {
        return "payer" + digits(customer) + "@example.com";
    }

    public static String phone(int customer) {
        return "+201" + digits(customer);
    }

    /** Always nine. */
    public static String digits(int number) {
        return Integer.toString(1_000_000_000 + number).substring(1);
    }

    private Http.Request request(String method, String path) {
        return Http.Request.of(method, path).header("authorization", "Bearer " + key);
    }
}
