package dev.wasl.core.onboarding;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.wasl.core.merchants.Scope;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A merchant's settings as they were given, with the keys of the configuration file.
 *
 * @param partner null for one that the host's own admin made
 * @param version zero until it is saved
 * @param unreadable why its secrets could not be decrypted. It then lacks its accounts' settings, and its endpoints' URLs and secrets
 */
public record StoredMerchant(
        String id,
        @Nullable String partner,
        long version,
        Instant createdAt,
        Profile profile,
        List<Account> accounts,
        List<Endpoint> endpoints,
        List<HashedKey> keys,
        @Nullable String unreadable) {

    /** @param logoType the media type of its logo, which is kept apart and read only when it is shown */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Profile(
            Map<String, Object> settings,
            boolean suspended,
            @Nullable String logoType) {}

    /** @param seniority sorts by when it last gained a signing secret */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Account(String name, String plugin, Map<String, Object> settings, String seniority) {
        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * @param events empty for the usual ones
     * @param secrets the newest first
     * @param overlapEnds when all but the newest stop signing
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Endpoint(
            String id,
            String url,
            List<String> events,
            List<String> secrets,
            @Nullable Instant overlapEnds,
            Instant createdAt) {
        @Override
        public String toString() {
            return id;
        }
    }

    @JsonIgnoreProperties(ignoreUnknown = true)
    public record HashedKey(
            String id, @Nullable String name, String hash, String lastFour, Set<Scope> scopes, Instant createdAt) {}

    public static StoredMerchant empty(String id, @Nullable String partner, Instant now) {
        return new StoredMerchant(
                id, partner, 0, now, new Profile(Map.of(), false, null), List.of(), List.of(), List.of(), null);
    }

    public Optional<Account> account(String name) {
        return accounts.stream().filter(account -> account.name().equals(name)).findFirst();
    }

    public boolean live() {
        return "live".equals(profile.settings().get("mode"));
    }

    public StoredMerchant withProfile(Profile changed) {
        return new StoredMerchant(id, partner, version, createdAt, changed, accounts, endpoints, keys, unreadable);
    }

    public StoredMerchant withAccounts(List<Account> changed) {
        return new StoredMerchant(id, partner, version, createdAt, profile, changed, endpoints, keys, unreadable);
    }

    public StoredMerchant withEndpoints(List<Endpoint> changed) {
        return new StoredMerchant(id, partner, version, createdAt, profile, accounts, changed, keys, unreadable);
    }

    public StoredMerchant withKeys(List<HashedKey> changed) {
        return new StoredMerchant(id, partner, version, createdAt, profile, accounts, endpoints, changed, unreadable);
    }

    @Override
    public String toString() {
        return id;
    }
}
