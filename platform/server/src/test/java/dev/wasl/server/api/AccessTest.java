package dev.wasl.server.api;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessTest extends RigTest {
    /** The scope of each route that changes something. One that is not listed needs {@code admin}. */
    private static final Map<String, String> WRITES = Map.ofEntries(
            entry("POST /v1/orders", "pay"),
            entry("POST /v1/orders/{order}/cancel", "pay"),
            entry("POST /v1/payments", "pay"),
            entry("POST /v1/payments/{id}/cancel", "pay"),
            entry("POST /v1/payments/{id}/capture", "pay"),
            entry("POST /v1/payment_methods", "pay"),
            entry("DELETE /v1/payment_methods/{id}", "pay"),
            entry("POST /v1/transfers", "pay"),
            entry("POST /v1/payments/{id}/refunds", "refund"));

    private static final Set<String> ACROSS_MERCHANTS =
            Set.of("GET /v1/events", "GET /v1/cases", "GET /v1/reports/daily", "GET /v1/reports/summary");

    /** How a caller fares at a route that needs each scope, and at a partner's own route. */
    private static final String WHO_MAY_CALL = """
            caller                     read  pay   refund  admin  partner
            nobody                     401   401   401     401    401
            wrong_key                  401   401   401     401    401
            revoked_key                401   401   401     401    401
            read_key                   ok    403   403     403    403
            pay_key                    ok    ok    403     403    403
            refund_key                 ok    403   ok      403    403
            pay_and_refund_key         ok    ok    ok      403    403
            admin_key                  ok    ok    ok      ok     403
            key_in_the_file            ok    ok    ok      ok     403
            admin_key_naming_itself    ok    ok    ok      ok     403
            admin_key_naming_another   403   403   403     403    403
            partner_naming_its_own     ok    ok    ok      ok     ok
            partner_naming_none        400   400   400     400    ok
            partner_naming_the_files   404   404   404     404    404
            partner_naming_anothers    404   404   404     404    404
            """;

    private record Caller(String key, String merchant) {}

    private PartnerApp acme;
    private PartnerApp rival;
    private Shop clinic;
    private List<String> routes;

    @BeforeAll
    void onboard() {
        acme = new PartnerApp(rig, rig.addPartner("acme"));
        rival = new PartnerApp(rig, rig.addPartner("rival"));
        clinic = acme.onboard();
        routes = rig.host().routes().stream()
                .filter(route -> route.contains(" /v1/"))
                .toList();
    }

    @BeforeEach
    void forgetWrongKeys() {
        rig.clock().advance(FailedKeys.WINDOW);
    }

    @Test
    void everyRouteWithEveryKindOfKey() {
        List<List<String>> table =
                WHO_MAY_CALL.lines().map(line -> List.of(line.split(" +"))).toList();
        Map<String, Caller> callers = callers();
        List<String> expected = new ArrayList<>();
        List<String> actual = new ArrayList<>();
        for (String route : routes) {
            forgetWrongKeys();
            for (List<String> row : table.subList(1, table.size())) {
                String cell = row.get(table.get(0).indexOf(needs(route)));
                String call = route + " by " + row.get(0) + ": ";
                expected.add(call + (cell.equals("400") && ACROSS_MERCHANTS.contains(route) ? "ok" : cell));
                actual.add(call + verdict(call(route, callers.get(row.get(0)))));
            }
        }

        assertThat(routes).containsAll(WRITES.keySet()).containsAll(ACROSS_MERCHANTS);
        assertThat(actual).filteredOn(call -> !expected.contains(call)).isEmpty();
    }

    @Test
    void aPartnerReachesNoMerchantButItsOwnByPath() {
        assertThat(routes)
                .filteredOn(route -> route.contains("/merchants/{id}"))
                .isNotEmpty()
                .allSatisfy(route -> assertThat(verdict(call(route, new Caller(rival.key(), null))))
                        .as(route)
                        .isEqualTo("404"));
    }

    @Test
    void aPartnerCanBuildAFormFromAPlugin() {
        JsonNode stripe = acme.get("/v1/plugins")
                .expect(200)
                .get("data")
                .valueStream()
                .filter(plugin -> plugin.get("id").asText().equals("stripe"))
                .findFirst()
                .orElseThrow();

        assertThat(stripe.get("abilities")).map(JsonNode::asText).contains("checkout", "refund");
        assertThat(stripe.get("settings"))
                .map(setting -> Stream.of("name", "kind", "required", "secret")
                        .map(field -> setting.get(field).asText())
                        .toList())
                .contains(List.of("secret_key", "secret", "true", "true"));
    }

    @Test
    void wrongKeysAreThrottledWhileARightOneFromTheSameAddressWorks() {
        for (int i = 0; i < FailedKeys.MAX_PER_WINDOW; i++) {
            assertThat(Rig.send(list("wrong")).problem()).isEqualTo("401 unauthorized");
        }
        Rig.send(list(shop.apiKey())).expect(200);

        Reply throttled = Rig.send(list("wrong"));
        assertThat(throttled.problem()).isEqualTo("429 too_many_requests");
        assertThat(throttled.response().retryAfter()).isGreaterThanOrEqualTo(FailedKeys.WINDOW);
        Rig.send(list(shop.apiKey())).expect(200);

        rig.clock().advance(FailedKeys.WINDOW);
        assertThat(Rig.send(list("wrong")).problem()).isEqualTo("401 unauthorized");
    }

    private Http.Request list(String key) {
        return Http.Request.of("GET", rig.url() + "/v1/payments").header("Authorization", "Bearer " + key);
    }

    private Map<String, Caller> callers() {
        JsonNode revoked = newKey("admin");
        acme.send(
                        "DELETE",
                        "/v1/merchants/" + clinic.id() + "/keys/"
                                + revoked.get("id").asText(),
                        null)
                .expect(200);
        return Map.ofEntries(
                entry("nobody", new Caller(null, null)),
                entry("wrong_key", new Caller("not-a-key", clinic.id())),
                entry("revoked_key", holderOf(revoked)),
                entry("read_key", holderOf(newKey("read"))),
                entry("pay_key", holderOf(newKey("pay"))),
                entry("refund_key", holderOf(newKey("refund"))),
                entry("pay_and_refund_key", holderOf(newKey("pay", "refund"))),
                entry("admin_key", new Caller(clinic.apiKey(), null)),
                entry("key_in_the_file", new Caller(shop.apiKey(), null)),
                entry("admin_key_naming_itself", new Caller(clinic.apiKey(), clinic.id())),
                entry("admin_key_naming_another", new Caller(clinic.apiKey(), shop.id())),
                entry("partner_naming_its_own", new Caller(acme.key(), clinic.id())),
                entry("partner_naming_none", new Caller(acme.key(), null)),
                entry("partner_naming_the_files", new Caller(acme.key(), shop.id())),
                entry("partner_naming_anothers", new Caller(rival.key(), clinic.id())));
    }

    private JsonNode newKey(String... scopes) {
        return acme.send("POST", "/v1/merchants/" + clinic.id() + "/keys", Map.of("scopes", List.of(scopes)))
                .expect(201);
    }

    private static Caller holderOf(JsonNode key) {
        return new Caller(key.get("key").asText(), null);
    }

    private static String needs(String route) {
        if (route.matches("\\w+ /v1/(merchants|plugins).*")) {
            return "partner";
        }
        return route.startsWith("GET ")
                ? "read"
                : route.contains("/v1/test/") ? "pay" : WRITES.getOrDefault(route, "admin");
    }

    /** With ids that name nothing, so that an admitted call gets no further than its own checks. */
    private Reply call(String route, Caller caller) {
        String[] line = route.split(" ", 2);
        String path =
                line[1].replace("/merchants/{id}", "/merchants/" + clinic.id()).replaceAll("[{<]\\w+[}>]", "none");
        Http.Request request = Http.Request.of(line[0], rig.url() + path);
        if (!line[0].equals("GET")) {
            request = request.json(
                    path.endsWith("/keys")
                            ? Map.of("scopes", List.of("none"))
                            : path.endsWith("/endpoints") ? Map.of("url", "none") : Map.of());
        }
        if (caller.key() != null) {
            request = request.header("Authorization", "Bearer " + caller.key());
        }
        return Rig.send(caller.merchant() == null ? request : request.header("Wasl-Merchant", caller.merchant()));
    }

    private static String verdict(Reply reply) {
        boolean refused = reply.status() >= 500
                || Set.of("401 unauthorized", "403 forbidden", "429 too_many_requests", "400 merchant_required")
                        .contains(reply.problem())
                || reply.json().path("detail").asText().matches("there is no such (merchant|route)");
        return refused ? Integer.toString(reply.status()) : "ok";
    }
}
