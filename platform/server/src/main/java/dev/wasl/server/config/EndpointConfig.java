package dev.wasl.server.config;

import dev.wasl.spi.Secret;
import java.net.URI;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Where a merchant's events go. Its URL is unique within the merchant. */
public record EndpointConfig(URI url, List<Secret> secrets, Optional<Set<String>> events, Location location) {
    static final String SECRET_PREFIX = "whsec_";
    private static final int SHORTEST_KEY = 8;

    static List<EndpointConfig> readAll(Value value) {
        Map<URI, EndpointConfig> endpoints = new LinkedHashMap<>();
        for (Value item : value.items()) {
            Keys keys = item.only("url", "secret", "events");
            EndpointConfig endpoint = new EndpointConfig(
                    keys.required("url").url(),
                    keys.required("secret").someItems().stream()
                            .map(EndpointConfig::readSecret)
                            .toList(),
                    keys.optional("events", EndpointConfig::readEvents),
                    item.location());
            if (endpoints.put(endpoint.url(), endpoint) != null) {
                throw item.error("lists the same url twice");
            }
        }
        return List.copyOf(endpoints.values());
    }

    private static Set<String> readEvents(Value value) {
        return value.someItems().stream()
                .map(event -> event.matching("[a-z_]+(\\.[a-z_]+)+", "must list event types such as payment.paid"))
                .collect(Collectors.toUnmodifiableSet());
    }

    private static Secret readSecret(Value value) {
        String problem = "must be " + SECRET_PREFIX + " followed by the base64 of at least " + SHORTEST_KEY + " bytes";
        try {
            if (decode(value.matching(SECRET_PREFIX + ".+", problem)).length < SHORTEST_KEY) {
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
