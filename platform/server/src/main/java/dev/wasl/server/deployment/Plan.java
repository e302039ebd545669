package dev.wasl.server.deployment;

import dev.wasl.core.merchants.Endpoint;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.spi.Secret;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The parts of one merchant that can be used, and the faults in the rest.
 *
 * @param config its section, or the last good one while a mistake concerns the merchant as a whole
 * @param held whether there is such a mistake and no last good section
 * @param providerIds the providers at which it has, or may have, an account
 */
public record Plan(
        MerchantConfig config,
        boolean live,
        boolean held,
        List<Secret> apiKeys,
        List<Endpoint> endpoints,
        List<AccountSettings<?>> accounts,
        Set<String> providerIds,
        List<Fault> faults) {
    public Optional<AccountSettings<?>> account(String provider) {
        return accounts.stream()
                .filter(account -> account.configured().provider().equals(provider))
                .findFirst();
    }

    /** By the name of each account that is held back, the id of its plugin, as far as that can be told. */
    Map<String, String> heldPlugins() {
        return providerIds.stream()
                .filter(name -> account(name).isEmpty())
                .collect(Collectors.toUnmodifiableMap(
                        name -> name,
                        name -> Optional.ofNullable(config.providers().get(name))
                                .map(ProviderAccount::plugin)
                                .orElse(name)));
    }
}
