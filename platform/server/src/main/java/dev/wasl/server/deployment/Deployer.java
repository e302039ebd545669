package dev.wasl.server.deployment;

import dev.wasl.core.merchant.Endpoint;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.merchant.PluginGuard;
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
    private final Quarantine quarantine = new Quarantine();
    private final Set<List<Object>> pinned = new HashSet<>();

    private record Registered(int id, AccountSettings<?> settings, PluginGuard guard) {}

    public Deployer(Registrations registrations, Http gateways, Simulations simulations) {
        this.registrations = registrations;
        this.gateways = gateways;
        this.simulations = simulations;
    }

    /** Checks come before anything is pinned, and both before a simulator is touched, so a refusal changes little. */
    public Deployment deploy(Config config, Registry plugins) {
        config.merchants().values().forEach(Deployer::endpointsOf);
        Map<String, List<Registered>> settings = register(config, plugins).stream()
                .collect(Collectors.groupingBy(
                        account -> account.settings().merchant().id()));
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
                        LOG.error("No working plugin is loaded for {}, so its notices and payments get 503", provider));
        Deployment deployment = new Deployment(config, new Merchants(merchants), byKey, missing);
        simulations.unplugAllBut(deployment.merchants());
        quarantine.deployed(config);
        return deployment;
    }

    /** Whether a plugin's new version reads its accounts' settings, and takes them for the same accounts as before. */
    public boolean accepts(Config config, Registry.Entry update) {
        return quarantine.passes(
                config,
                update,
                () -> register(
                        AccountSettings.readAll(config, update, simulations.publicUrl()).stream()
                                .filter(account -> pinned.contains(keyOf(account)))
                                .toList(),
                        update));
    }

    private static List<Object> keyOf(AccountSettings<?> account) {
        return List.of(
                account.merchant().id(),
                account.configured().provider(),
                account.configured().simulate());
    }

    private List<Registered> register(Config config, Registry plugins) {
        Map<String, List<AccountSettings<?>>> read = new HashMap<>();
        plugins.providers()
                .forEach((id, plugin) -> read.put(
                        id,
                        quarantine.attempt(
                                config,
                                plugin,
                                () -> AccountSettings.readAll(config, plugin, simulations.publicUrl()))));
        for (MerchantConfig merchant : config.merchants().values()) {
            pin(merchant, () -> registrations.merchant(merchant.id(), merchant.live()));
        }
        List<Registered> registered = new ArrayList<>();
        plugins.providers()
                .forEach((id, plugin) -> registered.addAll(quarantine.attempt(
                        config, plugin, () -> register(read.getOrDefault(id, List.of()), plugin))));
        return registered;
    }

    private List<Registered> register(List<AccountSettings<?>> accounts, Registry.Entry plugin) {
        List<Registered> registered = new ArrayList<>();
        for (AccountSettings<?> account : accounts) {
            pin(account.merchant(), () -> {
                int id = registrations.account(
                        account.merchant().id(),
                        plugin.id(),
                        account.configured().simulate(),
                        account.identity());
                pinned.add(keyOf(account));
                registered.add(new Registered(id, account, plugin.guard()));
            });
        }
        return registered;
    }

    private static void pin(MerchantConfig merchant, Runnable registration) {
        try {
            registration.run();
        } catch (InvalidField e) {
            throw merchant.location().error("is wrong: " + e.getMessage());
        }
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

    private Merchant merchant(Config config, MerchantConfig configured, List<Registered> registered) {
        List<Endpoint> endpoints = endpointsOf(configured);
        Map<String, GatewayAccount<?>> accounts = new LinkedHashMap<>();
        for (Registered each : registered) {
            accounts.put(each.settings().configured().provider(), account(each.id(), each.settings(), each.guard()));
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

    private <S> GatewayAccount<S> account(int id, AccountSettings<S> account, PluginGuard guard) {
        Provider<S> provider = account.provider();
        ProviderAccount configured = account.configured();
        String merchant = account.merchant().id();
        GatewayAccount.Limits limits = new GatewayAccount.Limits(
                configured.rateLimit().orElse(configured.simulate() ? 0 : account.callsPerSecond()),
                configured.concurrency().orElse(GatewayAccount.Limits.USUAL_CONCURRENCY),
                configured.backlogLimit().orElse(GatewayAccount.Limits.USUAL_BACKLOG),
                configured.callTimeout().orElse(GatewayAccount.Limits.USUAL_CALL_TIMEOUT));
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
                limits,
                guard);
    }
}
