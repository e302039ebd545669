package dev.wasl.core.merchants;

import dev.wasl.spi.InvalidField;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * @param held whether a mistake in its settings holds all of it back, so that it can only be read
 * @param returnSchemes the URL schemes of its own apps, in lower case
 * @param accounts by provider id; one whose plugin is missing, or whose settings have a mistake, is left out
 * @param ways the accounts for each way of paying, as configured; empty if the plugins decide
 * @param stored whether it lives in the database, and not in the configuration file
 * @param suspended whether new payments are refused
 * @param partner the one that onboarded it, and may act for it
 */
public record Merchant(
        String id,
        boolean live,
        boolean held,
        ZoneId zone,
        boolean holdsSurplus,
        Set<String> returnSchemes,
        Map<String, GatewayAccount<?>> accounts,
        Brand brand,
        Map<String, List<WayAccount>> ways,
        List<Endpoint> endpoints,
        @Nullable AlertWebhook alertWebhook,
        @Nullable String partner,
        List<ApiKey> keys,
        boolean stored,
        boolean suspended) {
    /** @throws InvalidField for {@code provider}, if the merchant has no such account */
    public GatewayAccount<?> requireAccount(String provider) {
        GatewayAccount<?> account = accounts.get(provider);
        if (account == null) {
            throw new InvalidField("provider", "must be one of " + accounts.keySet());
        }
        return account;
    }

    @Override
    public String toString() {
        return id;
    }
}
