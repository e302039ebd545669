package dev.wasl.server.rig;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A partner's API client. */
public record PartnerApp(Rig rig, String key) {
    /** Headers are names and values in turn. */
    public Http.Request request(String method, String path, Object body, String... headers) {
        Http.Request request = Http.Request.of(method, rig.url() + path).header("Authorization", "Bearer " + key);
        for (int i = 0; i < headers.length; i += 2) {
            request = request.header(headers[i], headers[i + 1]);
        }
        return body == null ? request : request.json(body);
    }

    public Reply send(String method, String path, Object body, String... headers) {
        return Rig.send(request(method, path, body, headers));
    }

    public Reply get(String path) {
        return send("GET", path, null);
    }

    /** A new stored merchant with an admin's key, an endpoint, and an account at each of these gateways. */
    public Shop onboard(String... providers) {
        Shop shop = rig.newShop();
        String merchant = "/v1/merchants/" + shop.id();
        send(
                        "POST",
                        "/v1/merchants",
                        Map.of("id", shop.id(), "mode", "test", "timezone", "Africa/Cairo", "reconcile", "manual"))
                .expect(201);
        for (String provider : providers) {
            putAccount(shop, provider, shop.gateway(provider), "rate_limit", 10_000)
                    .expect(200);
        }
        shop.useCredentials(
                send("POST", merchant + "/keys", Map.of("scopes", List.of("admin")))
                        .expect(201)
                        .get("key")
                        .asText(),
                send("POST", merchant + "/endpoints", Map.of("url", shop.endpointUrl()))
                        .expect(201)
                        .get("secret")
                        .asText());
        return shop;
    }

    /** The changes, names and values in turn, replace some of the gateway's settings. */
    public Reply putAccount(Shop shop, String name, FakeGateway<?> gateway, Object... changes) {
        Map<String, Object> settings = new LinkedHashMap<>(gateway.section());
        settings.putAll(Json.object(changes));
        return send("PUT", "/v1/merchants/" + shop.id() + "/providers/" + name, settings);
    }
}
