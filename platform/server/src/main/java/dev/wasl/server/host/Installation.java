package dev.wasl.server.host;

import dev.wasl.core.Core;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.deliveries.Subscriptions;
import dev.wasl.core.gateways.IdentityChecks;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.merchants.Registrations;
import dev.wasl.core.onboarding.MerchantChanges;
import dev.wasl.core.onboarding.MerchantStore;
import dev.wasl.core.operators.Sessions;
import dev.wasl.core.schema.Wasl;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.client.AddressGuard;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Operator;
import dev.wasl.server.database.Connections;
import dev.wasl.server.deployment.Deployer;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.deployment.MerchantBuilder;
import dev.wasl.server.onboarding.MerchantEditor;
import dev.wasl.server.onboarding.MerchantSettings;
import dev.wasl.server.onboarding.Probes;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.Simulations;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The database, the plugins and the core for one configuration, with no listener and no jobs running. */
public final class Installation implements AutoCloseable {
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();
    private final Connections connections;
    private final Plugins plugins;
    private final Simulations simulations;
    private final Encryption encryption;
    private final Deployer deployer;
    private final Subscriptions subscriptions;
    private final Core core;
    private final IdentityChecks identityChecks;
    private final AddressGuard addressGuard;
    private final MerchantSettings merchantSettings;

    /** Simulated gateways send their notices to {@code localUrl}. */
    public Installation(Config config, String publicUrl, String localUrl, Clock clock) {
        try {
            CompletableFuture<Plugins> loading = opening(() -> Plugins.bundledAnd(config.pluginDirs(), clock));
            CompletableFuture<Connections> connecting = opening(() -> Connections.openMigrated(config));
            addressGuard = new AddressGuard(config.allowedPrivateUrls());
            HttpClients gateways = new HttpClients(
                    opened(new PooledHttp(PooledHttp.GATEWAY_TIMEOUT)),
                    opened(new PooledHttp(PooledHttp.GATEWAY_TIMEOUT, addressGuard)));
            HttpClients endpoints = new HttpClients(
                    opened(PooledHttp.forEndpoints(null)), opened(PooledHttp.forEndpoints(addressGuard)));
            simulations = opened(new Simulations(clock, publicUrl, localUrl, endpoints.trusted()));
            // jOOQ's first use takes a tenth of a second, which is better spent while the database is connected.
            Wasl.WASL.getTables();
            connections = Batcher.await(connecting);
            plugins = Batcher.await(loading);
            Database database = new Database(connections.pool());
            encryption = new Encryption(config.secretsKeys());
            Registrations registrations = new Registrations(database);
            MerchantBuilder builder =
                    new MerchantBuilder(registrations, gateways, simulations, new MerchantStore(database, encryption));
            deployer = new Deployer(builder, config, plugins.registry());
            subscriptions =
                    opened(new Subscriptions(database, clock, () -> deployment().merchants()));
            Environment.Options options = new Environment.Options(config.firstSweepAfter(), config.unmatchedAfter());
            core = opened(Core.open(
                    database,
                    new Environment(
                            subscriptions::merchants,
                            new IdGenerator(clock),
                            clock,
                            new PublicUrls(publicUrl),
                            options,
                            encryption),
                    endpoints));
            identityChecks = opened(new IdentityChecks(
                    database, core.orderReader(), core.environment().merchants(), clock));
            registrations.onCheckDue(identityChecks::start);
            identityChecks.start();
            MerchantEditor editor = new MerchantEditor(
                    builder.store(),
                    new MerchantChanges(core.writer(), core.activity(), core.environment()),
                    deployer,
                    addressGuard,
                    this::refreshStoredMerchants);
            merchantSettings = new MerchantSettings(
                    editor, opened(new Probes(builder, core.deliveries(), clock)), core.environment());
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** For a command that works beside the server. */
    public static Installation of(Config config, Clock clock) {
        String url = config.publicUrl(config.listen().port());
        return new Installation(config, url, url, clock);
    }

    private <T extends AutoCloseable> T opened(T resource) {
        toClose.push(resource);
        return resource;
    }

    /** On another thread. */
    private <T extends AutoCloseable> CompletableFuture<T> opening(Supplier<T> open) {
        CompletableFuture<T> resource = CompletableFuture.supplyAsync(open);
        toClose.push(() -> {
            if (resource.handle((value, failure) -> failure == null).join()) {
                resource.join().close();
            }
        });
        return resource;
    }

    public Core core() {
        return core;
    }

    public Subscriptions subscriptions() {
        return subscriptions;
    }

    public Connections connections() {
        return connections;
    }

    public IdentityChecks identityChecks() {
        return identityChecks;
    }

    public MerchantSettings merchantSettings() {
        return merchantSettings;
    }

    public Plugins plugins() {
        return plugins;
    }

    public Simulations simulations() {
        return simulations;
    }

    /** Take it once for each piece of work, so that the work sees one configuration. */
    public Deployment deployment() {
        return deployer.current();
    }

    /** Applies plugin changes too, since an update and an edit may depend on each other. If it throws, neither applies. */
    void redeploy(Config config) {
        plugins.adopt(update -> deployer.accepts(config, update), registry -> switchTo(config, registry));
        subscriptions.refresh();
        scheduleDailyRuns();
    }

    private void switchTo(Config config, Registry registry) {

        if (!config.operators().equals(deployment().config().operators())) {
            new Sessions(core.database(), core.environment())
                    .endAllBut(config.operators().stream()
                            .map(Operator::credential)
                            .toList());
        }
        encryption.use(config.secretsKeys());
        addressGuard.allow(config.allowedPrivateUrls());
        deployer.deploy(config, registry);
    }

    void scheduleDailyRuns() {
        core.dailyRuns().schedule(deployment().merchants().all(), deployment()::reconcilesDaily);
    }

    /** Takes up what any host has changed in the stored merchants. */
    void refreshStoredMerchants() {
        Collection<Merchant> changed = deployer.refresh();
        if (changed.stream().anyMatch(merchant -> !merchant.accounts().isEmpty())) {
            core.dailyRuns().schedule(changed, deployment()::reconcilesDaily);
            changed.forEach(
                    merchant -> merchant.accounts().values().forEach(account -> identityChecks.start(account.id())));
        }
    }

    @Override
    public void close() {
        Closing.all(toClose);
    }
}
