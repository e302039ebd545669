package dev.wasl.server.config;

import dev.wasl.spi.Secret;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One merchant. Its providers are keyed by provider id, in the order written. */
public record MerchantConfig(
        String id,
        Mode mode,
        ZoneId timezone,
        List<Secret> apiKeys,
        Surplus surplus,
        Reconcile reconcile,
        List<EndpointConfig> endpoints,
        Optional<Secret> alertWebhook,
        Map<String, ProviderAccount> providers,
        Location location) {

    public enum Mode {
        TEST,
        LIVE
    }

    public enum Surplus {
        REFUND,
        HOLD
    }

    public enum Reconcile {
        DAILY,
        MANUAL
    }

    public boolean live() {
        return mode == Mode.LIVE;
    }

    static Map<String, MerchantConfig> readAll(Value value) {
        Map<String, MerchantConfig> merchants = new LinkedHashMap<>();
        Map<Secret, String> keyOwners = new HashMap<>();
        value.entries().forEach((id, section) -> merchants.put(id, read(id, section, keyOwners)));
        return Collections.unmodifiableMap(merchants);
    }

    private static MerchantConfig read(String id, Value value, Map<Secret, String> keyOwners) {
        if (!id.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,63}")) {
            throw value.error("must be named with at most 64 letters, digits, - and _, as the name goes into URLs");
        }
        Keys keys =
                value.only("mode", "timezone", "api_keys", "surplus", "reconcile", "endpoints", "alerts", "providers");
        Mode mode = keys.required("mode").choice(Mode.class);
        Map<String, ProviderAccount> providers = new LinkedHashMap<>();
        keys.optional("providers", Value::entries)
                .orElse(Map.of())
                .forEach((provider, section) -> providers.put(provider, ProviderAccount.read(provider, section, mode)));
        return new MerchantConfig(
                id,
                mode,
                keys.optional("timezone", MerchantConfig::readTimezone).orElse(ZoneId.of("UTC")),
                keys.list("api_keys", key -> readApiKey(key, id, keyOwners)),
                keys.optional("surplus", surplus -> surplus.choice(Surplus.class))
                        .orElse(Surplus.REFUND),
                keys.optional("reconcile", when -> when.choice(Reconcile.class)).orElse(Reconcile.DAILY),
                keys.optional("endpoints", EndpointConfig::readAll).orElse(List.of()),
                Config.readAlertWebhook(keys),
                Collections.unmodifiableMap(providers),
                value.location());
    }

    private static Secret readApiKey(Value value, String merchant, Map<Secret, String> keyOwners) {
        Secret key = value.token();
        String owner = keyOwners.computeIfAbsent(key, unowned -> merchant);
        if (!owner.equals(merchant)) {
            throw value.error("holds a key that is also a key of merchant " + owner);
        }
        return key;
    }

    static ZoneId readTimezone(Value value) {
        try {
            return ZoneId.of(value.text());
        } catch (DateTimeException e) {
            throw value.error("must be a time zone such as Africa/Cairo");
        }
    }
}
