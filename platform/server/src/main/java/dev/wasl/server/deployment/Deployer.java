package dev.wasl.server.deployment;

import dev.wasl.core.merchant.Endpoint;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.merchant.Registrations;
import dev.wasl.core.text.Hashes;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.EndpointConfig;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a {@link Deployment}, or throws a {@link ConfigError} that names the line. */
public final class Deployer {
    private static final Logger LOG = LoggerFactory.getLogger(Deployer.class);

    private final Registrations registrations;
    private final Http gateways;
    private final Simulations simulations;

    public Deployer(Registrations registrations, Http gateways, Simulations simulations) {
        this.registrations = registrations;
        this.gateways = gateways;
        this.simulations = simulations;
    }

    public Deployment deploy(Config config, Registry plugins) {
        Map<String, List<AccountSettings<?>>> settings =
                AccountSettings.readAll(config, plugins, simulations.publicUrl()).stream()
                        .collect(Collectors.groupingBy(
                                account -> account.merchant().id()));
        List<Merchant> merchants = new ArrayList<>();
        Map<String, Merchant> byKey = new HashMap<>();
        Map<String, Set<String>> missing = new TreeMap<>();
        for (MerchantConfig configured : config.merchants().values()) {
            Merchant merchant = merchant(config, configured, settings.getOrDefault(configured.id(), List.of()));
            merchants.add(merchant);
            configured.apiKeys().forEach(key -> byKey.put(Hashes.fingerprint(key.reveal()), merchant));
            configured.providers().keySet().stream()
                    .filter(provider -> !merchant.accounts().containsKey(provider))
                    .forEach(provider -> missing.computeIfAbsent(provider, any -> new HashSet<>())
                            .add(merchant.id()));
        }
        missing.keySet()
                .forEach(provider ->
                        LOG.error("No plugin is loaded for {}, so its notices and payments get 503", provider));
        return new Deployment(config, new Merchants(merchants), byKey, missing);
    }

    /** Checked against the core's list of events. */
    public static List<Endpoint> endpointsOf(MerchantConfig merchant) {
        List<Endpoint> endpoints = new ArrayList<>();
        for (EndpointConfig endpoint : merchant.endpoints()) {
            try {
                endpoints.add(Endpoint.of(
                        endpoint.url(),
                        endpoint.secrets(),
                        List.copyOf(endpoint.events().orElse(Set.of()))));
            } catch (InvalidField e) {
                throw endpoint.location().error("is wrong: " + e.getMessage());
            }
        }
        return List.copyOf(endpoints);
    }

    private Merchant merchant(Config config, MerchantConfig configured, List<AccountSettings<?>> settings) {
        List<Endpoint> endpoints = endpointsOf(configured);
        Map<String, GatewayAccount<?>> accounts = new LinkedHashMap<>();
        try {
            registrations.merchant(configured.id(), configured.live());
            settings.forEach(account -> accounts.put(account.provider().id(), account(account)));
        } catch (InvalidField e) {
            throw configured.location().error("is wrong: " + e.getMessage());
        }
        URI alerts = configured
                .alertWebhook()
                .or(config::alertWebhook)
                .map(url -> URI.create(url.reveal()))
                .orElse(null);
        return new Merchant(
                configured.id(),
                configured.live(),
                configured.timezone(),
                configured.surplus() == MerchantConfig.Surplus.HOLD,
                Collections.unmodifiableMap(accounts),
                endpoints,
                alerts);
    }

    private <S> GatewayAccount<S> account(AccountSettings<S> account) {
        Provider<S> provider = account.provider();
        ProviderAccount configured = account.configured();
        String merchant = account.merchant().id();
        int id = registrations.account(
                merchant, provider.id(), configured.simulate(), provider.identity(account.settings()));
        GatewayAccount.Limits limits = new GatewayAccount.Limits(
                configured.rateLimit().orElse(configured.simulate() ? 0 : provider.callsPerSecond(account.settings())),
                configured.concurrency().orElse(GatewayAccount.Limits.USUAL_CONCURRENCY),
                configured.backlogLimit().orElse(GatewayAccount.Limits.USUAL_BACKLOG));
        Http http = configured.simulate() ? simulations.play(id, merchant, provider, account.settings()) : gateways;
        return new GatewayAccount<>(
                id,
                merchant,
                provider.id(),
                provider,
                account.settings(),
                account.usage().signingSecrets(),
                account.masker(),
                http,
                limits);
    }
}
