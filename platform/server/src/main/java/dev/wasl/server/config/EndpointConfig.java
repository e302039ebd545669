package dev.wasl.server.config;

import dev.wasl.core.merchants.Endpoint;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads where a merchant's events go. Each URL is unique within the merchant. */
final class EndpointConfig {
    static final String SECRET_PREFIX = "whsec_";
    private static final int MIN_TEST_KEY_BYTES = 8;
    /** The least that Standard Webhooks allows. */
    private static final int MIN_LIVE_KEY_BYTES = 24;

    private EndpointConfig() {}

    /** A bad secret is left out. Without the rest of an endpoint its events could be lost, so that is the merchant's fault. */
    static List<Endpoint> readAll(Value value, boolean live, Location merchant, Faults faults) {
        Map<URI, Endpoint> endpoints = new LinkedHashMap<>();
        for (Value item : value.items()) {
            faults.attempt(merchant, () -> read(item, live, faults)).ifPresent(endpoint -> {
                if (endpoints.putIfAbsent(endpoint.url(), endpoint) != null) {
                    faults.add(merchant, item.error("lists the same url twice"));
                }
            });
        }
        return List.copyOf(endpoints.values());
    }

    private static Endpoint read(Value item, boolean live, Faults faults) {
        Keys keys = item.only("url", "secret", "events");
        URI url = keys.required("url").url();
        List<Secret> secrets =
                faults.attempt(item.location(), () -> keys.required("secret").someItems()).orElse(List.of()).stream()
                        .flatMap(secret -> faults.attempt(item.location(), () -> readSecret(secret, live)).stream())
                        .toList();
        try {
            return Endpoint.of(
                    url,
                    secrets,
                    keys.optional("events", EndpointConfig::readEvents).orElse(List.of()));
        } catch (InvalidField e) {
            throw item.error("is wrong: " + e.getMessage());
        }
    }

    private static List<String> readEvents(Value value) {
        return value.someItems().stream()
                .map(event -> event.matching("[a-z_]+(\\.[a-z_]+)+", "must list event types such as payment.paid"))
                .toList();
    }

    private static Secret readSecret(Value value, boolean live) {
        int min = live ? MIN_LIVE_KEY_BYTES : MIN_TEST_KEY_BYTES;
        String problem = "must be " + SECRET_PREFIX + " followed by the base64 of at least " + min + " bytes";
        try {
            if (decode(value.matching(SECRET_PREFIX + ".+", problem)).length < min) {
                throw value.error(problem);
            }
            return value.secret();
        } catch (IllegalArgumentException notBase64) {
            throw value.error(problem);
        }
    }

    private static byte[] decode(String secret) {
        return Base64.getDecoder().decode(secret.substring(SECRET_PREFIX.length()));
    }
}
