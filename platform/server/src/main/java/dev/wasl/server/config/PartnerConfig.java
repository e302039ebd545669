package dev.wasl.server.config;

import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Partner;
import dev.wasl.spi.Secret;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code partners}. A partner can onboard live merchants, so its keys and secrets follow their rules. */
final class PartnerConfig {
    private final Map<Secret, String> keyOwners = new HashMap<>();

    private PartnerConfig(Collection<MerchantConfig> merchants) {
        merchants.forEach(merchant ->
                merchant.apiKeys().forEach(key -> keyOwners.put(key, "merchant " + merchant.id())));
    }

    static Map<String, Partner> readAll(Value value, Collection<MerchantConfig> merchants) {
        PartnerConfig reader = new PartnerConfig(merchants);
        Map<String, Partner> partners = new LinkedHashMap<>();
        value.entries().forEach((id, section) -> partners.put(id, reader.read(id, section)));
        return Collections.unmodifiableMap(partners);
    }

    private Partner read(String id, Value section) {
        if (!id.matches(MerchantConfig.NAME)) {
            throw section.error("must be named with at most 64 letters, digits, - and _");
        }
        Keys keys = section.only("api_keys", "endpoints");
        return new Partner(
                id,
                keys.list("api_keys", key -> readKey(key, "partner " + id)),
                keys.optional("endpoints", endpoints -> readEndpoints(endpoints, id))
                        .orElse(List.of()));
    }

    private ApiKey readKey(Value value, String owner) {
        Secret key = value.token();
        if (key.reveal().length() < MerchantConfig.MIN_LIVE_KEY_LENGTH) {
            throw value.error("must have at least " + MerchantConfig.MIN_LIVE_KEY_LENGTH
                    + " characters; `openssl rand -hex 24` makes one");
        }
        String first = keyOwners.computeIfAbsent(key, any -> owner);
        if (!first.equals(owner)) {
            throw value.error("holds a key that is also a key of " + first);
        }
        return ApiKey.configured(key);
    }

    private static List<Endpoint> readEndpoints(Value value, String partner) {
        Faults faults = new Faults(partner);
        List<Endpoint> endpoints = EndpointConfig.readAll(value, true, value.location(), faults);
        if (!faults.list().isEmpty()) {
            throw new ConfigError(faults.list().get(0).message());
        }
        return endpoints.stream().map(endpoint -> endpoint.ofPartner(partner)).toList();
    }
}
