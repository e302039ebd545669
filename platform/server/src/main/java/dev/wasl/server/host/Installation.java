package dev.wasl.server.host;

import dev.wasl.core.Core;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.deliveries.Subscriptions;
import dev.wasl.core.gateways.IdentityChecks;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.merchants.Registrations;
import dev.wasl.core.operators.Sessions;
import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Operator;
import dev.wasl.server.database.Connections;
import dev.wasl.server.deployment.Deployer;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.server.simulation.Simulations;
import java.time.Clock;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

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
    private volatile Deployment deployment;

    /** Simulated gateways send their notices to {@code localUrl}. */
    public Installation(Config config, String publicUrl, String localUrl, Clock clock) {
        try {
            CompletableFuture<Plugins> loading =
                    CompletableFuture.supplyAsync(() -> Plugins.bundledAnd(config.pluginDirs(), clock));
            toClose.push(() -> loading.join().close());
            connections = opened(Connections.open(config));
            connections.migrate();
            plugins = Batcher.await(loading);
            Database database = new Database(connections.pool());
            PooledHttp gateways = opened(new PooledHttp(PooledHttp.GATEWAY_TIMEOUT));
            PooledHttp endpoints = opened(PooledHttp.forEndpoints());
            simulations = opened(new Simulations(clock, publicUrl, localUrl, endpoints));
            encryption = new Encryption(config.secretsKeys());
            Registrations registrations = new Registrations(database);
            deployer = new Deployer(registrations, gateways, simulations);
            deployment = deployer.deploy(config, plugins.registry());
            subscriptions = opened(new Subscriptions(database, clock, () -> deployment.merchants()));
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

    public Plugins plugins() {
        return plugins;
    }

    public Simulations simulations() {
        return simulations;
    }

    /** Take it once for each piece of work, so that the work sees one configuration. */
    public Deployment deployment() {
        return deployment;
    }

    /** Applies plugin changes too, since an update and an edit may depend on each other. If it throws, neither applies. */
    void redeploy(Config config) {
        plugins.adopt(update -> deployer.accepts(config, update), registry -> switchTo(config, registry));
        subscriptions.refresh();
        scheduleDailyRuns();
    }

    private void switchTo(Config config, Registry registry) {
        encryption.use(config.secretsKeys());
        Deployment next = deployer.deploy(config, registry);
        if (!config.operators().equals(deployment.config().operators())) {
            new Sessions(core.database(), core.environment())
                    .endAllBut(config.operators().stream()
                            .map(Operator::credential)
                            .toList());
        }
        deployment = next;
    }

    void scheduleDailyRuns() {
        core.dailyRuns().schedule(deployment::reconcilesDaily);
    }

    @Override
    public void close() {
        Closing.all(toClose);
    }
}
