package dev.wasl.server.deployment;

import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Hashes;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.statement.StatementFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One configuration with the plugins of one moment.
 *
 * @param merchantsByKey by the hash of each API key, so that a lookup's time tells nothing of the keys
 * @param missing by provider id, the merchants whose account there has no plugin just now
 */
public record Deployment(
        Config config, Merchants merchants, Map<String, Merchant> merchantsByKey, Map<String, Set<String>> missing) {
    public Optional<Merchant> ownerOf(String apiKey) {
        return Optional.ofNullable(merchantsByKey.get(Hashes.fingerprint(apiKey)));
    }

    /** @throws Refusal if the provider is configured, for this merchant or for any, and its plugin is not loaded */
    public void requirePlugin(String provider, @Nullable String merchant) {
        Set<String> waiting = missing.get(provider);
        if (waiting != null && (merchant == null || waiting.contains(merchant))) {
            throw new Refusal(Refusal.Code.OVERLOADED, "the " + provider + " plugin is not loaded just now");
        }
    }

    public StatementFormat statementFormat(String merchant, String provider) {
        return Optional.ofNullable(config.merchants().get(merchant))
                .map(configured -> configured.providers().get(provider))
                .map(ProviderAccount::statement)
                .orElse(StatementFormat.PLAIN);
    }

    public boolean reconcilesDaily(Merchant merchant) {
        MerchantConfig configured = config.merchants().get(merchant.id());
        return configured != null && configured.reconcile() == MerchantConfig.Reconcile.DAILY;
    }

    @Override
    public String toString() {
        return merchants.all().toString();
    }
}
