package dev.wasl.server.host;

import dev.wasl.core.Core;
import dev.wasl.core.payments.Choices;
import dev.wasl.core.privacy.BodyUpkeep;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.server.api.Api;
import dev.wasl.server.api.Authenticator;
import dev.wasl.server.api.CheckoutWaits;
import dev.wasl.server.api.LedgerRoutes;
import dev.wasl.server.api.MerchantRoutes;
import dev.wasl.server.api.OrderRoutes;
import dev.wasl.server.api.PaymentMethodRoutes;
import dev.wasl.server.api.PaymentRoutes;
import dev.wasl.server.api.PayoutRoutes;
import dev.wasl.server.api.PluginRoutes;
import dev.wasl.server.api.PrivacyRoutes;
import dev.wasl.server.api.ProviderRoutes;
import dev.wasl.server.api.ReconciliationRoutes;
import dev.wasl.server.api.ReportRoutes;
import dev.wasl.server.api.TestRoutes;
import dev.wasl.server.api.WalletRoutes;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.Operator;
import dev.wasl.server.console.Operators;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.monitoring.Gauges;
import dev.wasl.server.monitoring.HealthRoutes;
import dev.wasl.server.monitoring.MetricsRoutes;
import dev.wasl.server.page.Assets;
import dev.wasl.server.page.Brands;
import dev.wasl.server.payer.ChooserRoutes;
import dev.wasl.server.payer.Fallback;
import dev.wasl.server.payer.PayerRoutes;
import dev.wasl.server.redis.RedisResponseCache;
import dev.wasl.server.simulation.SimulatorRoutes;
import dev.wasl.server.statement.StatementFormats;
import dev.wasl.server.web.Problems;
import dev.wasl.server.web.Replies;
import dev.wasl.server.web.StatementUploads;
import dev.wasl.server.web.WebServer;
import dev.wasl.server.webhook.Webhooks;
import dev.wasl.spi.Secret;
import io.javalin.config.RoutesConfig;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One serving process. Everything is wired here. */
public final class Host implements AutoCloseable {
    /** Routes that share the host's port, as the demo's shop does. */
    public interface ExtraRoutes {
        void addTo(RoutesConfig routes, Installation installation);
    }

    private static final Duration JOB_TIMEOUT = Duration.ofSeconds(15);

    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();
    private final WebServer web;
    private final Installation installation;
    private final Reloader reloader;
    private final CheckoutWaits waits;

    private Host(Path configFile, Map<String, String> environment, Clock clock, ExtraRoutes extraRoutes) {
        try {
            Config config = Config.read(configFile, environment);
            web = new WebServer(config);
            toClose.push(web);
            installation = new Installation(config, config.publicUrl(web.port()), web.localUrl(), clock);
            toClose.push(installation);
            reloader = new Reloader(configFile, environment, installation);
            toClose.push(reloader);
            Core core = installation.core();
            Supplier<Deployment> deployment = installation::deployment;
            Replies replies = new Replies();
            ResponseCache responseCache =
                    config.redisUrl().map(url -> redis(url, core)).orElse(ResponseCache.NONE);
            waits = new CheckoutWaits(core.paymentQueries());
            core.onCommit(waits::wake);
            toClose.push(waits);
            Fallback fallback = new Fallback(core.orders(), core.health(), waits);
            toClose.push(fallback);
            Brands brands = new Brands(core.environment().merchants());
            web.metrics().registerIn(core.meters().registry());
            StatementUploads uploads = new StatementUploads(
                    core.reconciliations(),
                    core.payouts(),
                    new StatementFormats(
                            (merchant, provider) -> deployment.get().statementFormat(merchant, provider),
                            core.reconciliations().layouts()));
            installation.subscriptions().start();
            installation.scheduleDailyRuns();
            Webhooks webhooks = new Webhooks(
                    core.noticeReceiver(), core.meters(), core.environment(), deployment, responseCache, web.metrics());
            Gauges.Sources gauges = new Gauges.Sources(
                    core.cases(),
                    core.backlogs(),
                    core.environment(),
                    installation.connections().pool().getHikariPoolMXBean(),
                    reloader::faultCount);
            web.start(webhooks, routes -> {
                Problems.addTo(routes);
                Assets.addTo(routes);
                new HealthRoutes(core.database()::checkWritable).addTo(routes);
                new MetricsRoutes(core.meters().registry(), gauges, deployment).addTo(routes);
                ConsoleWiring.addTo(routes, installation, uploads, replies);
                new Api(new Authenticator(() -> deployment.get().merchants(), clock), replies, responseCache)
                        .addTo(
                                routes,
                                new OrderRoutes(core.orders(), core.outsidePayments(), deployment),
                                new PaymentRoutes(
                                        core.payments(), core.paymentQueries(), core.proceeds(), deployment, waits),
                                new LedgerRoutes(core.feed(), core.cases()),
                                new ReportRoutes(
                                        core.activeMerchants(),
                                        core.dailyReports(),
                                        core.summaries(),
                                        core.trialBalances(),
                                        core.journalEntries()),
                                new WalletRoutes(core.wallets(), core.walletChanges()),
                                new PaymentMethodRoutes(core.paymentMethods(), deployment),
                                new ProviderRoutes(core.health()),
                                new MerchantRoutes(installation.merchantSettings()),
                                new PluginRoutes(installation.plugins()::registry),
                                new PrivacyRoutes(core.paymentNotices(), core.erasures()),
                                new ReconciliationRoutes(core.reconciliations(), uploads),
                                new PayoutRoutes(core.payouts(), uploads, core.environment()),
                                new TestRoutes(core.payments(), core.orderReader(), installation.simulations(), waits));
                new PayerRoutes(
                                core.paymentQueries(),
                                core.payments(),
                                core.payerRedirects(),
                                brands,
                                core.environment())
                        .addTo(routes);
                new ChooserRoutes(
                                core.orders(),
                                new Choices(core.payments(), core.health(), core.environment()),
                                fallback,
                                core.payerRedirects(),
                                brands,
                                replies,
                                core.environment())
                        .addTo(routes);
                brands.addTo(routes);
                new SimulatorRoutes(
                                core.environment().merchants(),
                                core.environment().urls(),
                                core.paymentSearch())
                        .addTo(routes);
                extraRoutes.addTo(routes, installation);
            });
            // The listener stops first, so that requests under way finish while the writer still runs.
            toClose.push(web);
            core.start();
            reloader.start();
            toClose.push(new BodyUpkeep(core.database(), clock, config.retention()));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private ResponseCache redis(Secret url, Core core) {
        RedisResponseCache redis = new RedisResponseCache(
                url, core.database(), core.environment().clock(), core.meters().registry());
        toClose.push(redis);
        return redis;
    }

    /** Migrates and serves. */
    public static Host start(Path configFile, Map<String, String> environment, Clock clock) {
        return start(configFile, environment, clock, (routes, installation) -> {});
    }

    public static Host start(Path configFile, Map<String, String> environment, Clock clock, ExtraRoutes extraRoutes) {
        return new Host(configFile, environment, clock, extraRoutes);
    }

    /** Where this machine reaches it. */
    public String localUrl() {
        return web.localUrl();
    }

    /** A new one-time link that makes the first admin, as long as nobody can log in to the console. */
    public Optional<URI> inviteFirstAdmin() {
        Core core = installation.core();
        return new Operators(installation::deployment, core.members()).isEmpty()
                ? Optional.of(core.invitations()
                        .inviteFirst(EnumNames.of(Operator.Role.ADMIN))
                        .url())
                : Optional.empty();
    }

    public List<String> routes() {
        return web.routes();
    }

    public Installation installation() {
        return installation;
    }

    /** Takes up changes to the file and the plugin folders now, instead of within two seconds. */
    public void reload() {
        reloader.reload();
    }

    /** Closes once requests and jobs under way have ended: a gateway call that is cut off leaves its outcome unknown. */
    public void drain() {
        waits.cutShort();
        Closing.all(new ArrayDeque<>(List.of(web)));
        installation.core().outbox().drain(JOB_TIMEOUT);
        close();
    }

    @Override
    public void close() {
        Closing.all(toClose);
    }
}
