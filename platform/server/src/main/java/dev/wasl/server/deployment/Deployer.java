package dev.wasl.server.deployment;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Pins;
import dev.wasl.core.merchants.Registration;
import dev.wasl.core.merchants.Registrations;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Fault;
import dev.wasl.server.config.MerchantConfig;
import dev.wasl.server.config.ProviderAccount;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Http;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Makes a {@link Deployment} of whatever the {@link Planner} lets serve. */
public final class Deployer {
    private final Registrations registrations;
    private final Http gateways;
    private final Simulations simulations;
    private final Planner planner;
    private List<Plan> running = List.of();

    public Deployer(Registrations registrations, Http gateways, Simulations simulations) {
        this.registrations = registrations;
        this.gateways = gateways;
        this.simulations = simulations;
        this.planner = new Planner(simulations.publicUrl());
    }

    public Deployment deploy(Config config, Registry plugins) {
        Pins pins = registrations.pins();
        List<Plan> plans = planner.plan(config, plugins, pins, running);
        Map<Registration.Claim, Registration> registered = registrations.register(
                plans.stream()
                        .flatMap(plan -> plan.accounts().stream())
                        .map(AccountSettings::claim)
                        .toList(),
                pins);
        List<Merchant> merchants = new ArrayList<>();

        Map<String, Set<String>> missing = new TreeMap<>();
        Set<Integer> heldAccounts = new HashSet<>();
        for (Plan plan : plans) {
            String id = plan.config().id();
            if (plan.config().hasValidId()) {
                merchants.add(merchant(config, plan, registered));
            }
            plan.heldProviders()
                    .forEach(provider -> missing.computeIfAbsent(provider, any -> new HashSet<>())
                            .add(id));
            pins.accountsOf(id).stream()
                    .filter(row -> plan.heldProviders().contains(row.getProvider()))
                    .forEach(row -> heldAccounts.add(row.getId()));
        }
        List<Fault> faults =
                plans.stream().flatMap(plan -> plan.faults().stream()).toList();
        Deployment deployment = new Deployment(
                config, new Merchants(merchants, config.partners().values(), heldAccounts), missing, faults);
        simulations.unplugAllBut(deployment.merchants());
        running = plans;
        return deployment;
    }

    /** Whether a plugin's new version can serve every account that the old one does, and takes each for the same. */
    public boolean accepts(Config config, Registry.Entry update) {
        return planner.accepts(config, update, running);
    }

    private Merchant merchant(Config config, Plan plan, Map<Registration.Claim, Registration> registered) {
        MerchantConfig configured = plan.config();
        Map<String, GatewayAccount<?>> accounts = new TreeMap<>();
        for (AccountSettings<?> account : plan.accounts()) {
            accounts.put(
                    account.configured().provider(), account(requireNonNull(registered.get(account.claim())), account));
        }
        URI alerts = configured
                .alertWebhook()
                .or(config::alertWebhook)
                .map(url -> URI.create(url.reveal()))
                .orElse(null);
        return new Merchant(
                configured.id(),
                plan.live(),
                plan.held(),
                configured.timezone(),
                configured.surplus() == MerchantConfig.Surplus.HOLD,
                configured.returnSchemes(),
                Collections.unmodifiableMap(accounts),
                configured.brand(),
                configured.ways(),
                plan.endpoints(),
                alerts,
                null,
                plan.apiKeys().stream().map(ApiKey::configured).toList());
    }

    private <S> GatewayAccount<S> account(Registration registration, AccountSettings<S> account) {
        Provider<S> provider = account.provider();
        ProviderAccount configured = account.configured();
        String merchant = account.merchant().id();
        GatewayAccount.Limits limits = new GatewayAccount.Limits(
                configured.rateLimit().orElse(configured.simulate() ? 0 : account.callsPerSecond()),
                configured.concurrency().orElse(GatewayAccount.Limits.DEFAULT_CONCURRENCY),
                configured.backlogLimit().orElse(GatewayAccount.Limits.DEFAULT_BACKLOG),
                configured.callTimeout().orElse(GatewayAccount.Limits.DEFAULT_CALL_TIMEOUT),
                account.firstPoll());
        Http http = configured.simulate()
                ? simulations.play(registration.account(), merchant, provider, account.settings())
                : gateways;
        return new GatewayAccount<>(
                registration,
                merchant,
                provider.id(),
                configured.displayName().orElse(null),
                provider,
                account.settings(),
                account.usage().signingSecrets(),
                account.masker(),
                http,
                limits,
                account.guard());
    }
}
