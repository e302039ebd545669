package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.statement.StatementFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One configuration with the plugins of one moment.
 *
 * @param missing by provider id, the merchants whose account there has no plugin, or a mistake in its settings
 * @param configFaults the mistakes that were found when it was deployed
 */
public record Deployment(
        Config config, Merchants merchants, Map<String, Set<String>> missing, List<Fault> configFaults) {

    /** Whether the merchant, or any if none is named, may have an account at the provider that is not being served. */
    public boolean isMissing(String provider, @Nullable String merchant) {
        Set<String> waiting = missing.getOrDefault(provider, Set.of());
        return merchant == null ? !waiting.isEmpty() : waiting.contains(merchant);
    }

    /** The refusal that has a gateway or an app try again later. */
    public static Rejection heldBack(String what) {
        return new Rejection(Rejection.Code.OVERLOADED, what + " is held back until its configuration is corrected");
    }

    /** Those of the configuration, and accounts that have since been found to be another than at first use. */
    public List<Fault> faults() {
        List<Fault> faults = new ArrayList<>(configFaults);
        for (Merchant merchant : merchants.all()) {
            merchant.accounts()
                    .forEach((provider, account) -> account.registration()
                            .problem()
                            .ifPresent(problem -> {
                                String part = "merchants." + merchant.id() + ".providers." + provider;
                                faults.add(new Fault(merchant.id(), part, part + " " + problem));
                            }));
        }
        return faults;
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
