package dev.wasl.server.host;

import dev.wasl.core.Core;
import dev.wasl.core.gateways.CallLog;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.operators.LoginAttempts;
import dev.wasl.core.operators.Sessions;
import dev.wasl.core.payments.PaymentLinks;
import dev.wasl.server.console.AcrossMerchantsPages;
import dev.wasl.server.console.ActivityPage;
import dev.wasl.server.console.CardPages;
import dev.wasl.server.console.CasePages;
import dev.wasl.server.console.ConsoleAuth;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.console.DeliveryPages;
import dev.wasl.server.console.LoginPages;
import dev.wasl.server.console.Logins;
import dev.wasl.server.console.Operators;
import dev.wasl.server.console.Passwords;
import dev.wasl.server.console.ProvidersPage;
import dev.wasl.server.console.ReconciliationPages;
import dev.wasl.server.console.ReportPages;
import dev.wasl.server.console.WalletPages;
import dev.wasl.server.console.link.LinkPages;
import dev.wasl.server.console.overview.OverviewPage;
import dev.wasl.server.console.payment.EvidencePages;
import dev.wasl.server.console.payment.MarkPaidPage;
import dev.wasl.server.console.payment.PaymentDetails;
import dev.wasl.server.console.payment.PaymentList;
import dev.wasl.server.console.payment.PaymentPages;
import dev.wasl.server.console.settings.AccountPages;
import dev.wasl.server.console.settings.BusinessPages;
import dev.wasl.server.console.settings.EndpointPages;
import dev.wasl.server.console.settings.KeyPages;
import dev.wasl.server.console.settings.SettingsRouter;
import dev.wasl.server.console.settings.WayPages;
import dev.wasl.server.console.statement.PayoutPages;
import dev.wasl.server.console.statement.UploadPages;
import dev.wasl.server.console.team.JoinPages;
import dev.wasl.server.console.team.ProfilePages;
import dev.wasl.server.console.team.TeamPages;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.onboarding.MerchantSettings;
import dev.wasl.server.web.Replies;
import dev.wasl.server.web.StatementUploads;
import io.javalin.config.RoutesConfig;
import java.util.List;
import java.util.function.Supplier;

/** Gives each of the console's pages the services that it needs. */
final class ConsoleWiring {
    private ConsoleWiring() {}

    static void addTo(RoutesConfig routes, Installation installation, StatementUploads uploads, Replies replies) {
        Core core = installation.core();
        Environment environment = core.environment();
        Supplier<Deployment> deployment = installation::deployment;
        Operators operators = new Operators(deployment, core.members());
        ConsoleAuth auth = new ConsoleAuth(new Sessions(core.database(), environment), environment, operators);
        ConsoleRouter router = new ConsoleRouter(routes, auth, environment, core.activity(), core.cases());
        PaymentDetails.Loader details = new PaymentDetails.Loader(
                core.orderReader(),
                core.paymentQueries(),
                core.paymentNotices(),
                core.entries(),
                core.deliveryLog(),
                core.proceeds(),
                new CallLog(core.database()),
                core.cases(),
                core.wallets());
        LoginAttempts attempts = new LoginAttempts(core.database(), environment);

        Logins logins = new Logins(operators, new Passwords(), core.secondFactors(), attempts, core.activity());
        new LoginPages(logins, auth).addTo(router);
        new JoinPages(core.invitations(), auth, logins.passwords(), environment.merchants()).addTo(router);
        new ProfilePages(logins, auth, core.secondFactors()).addTo(router.acrossMerchants());
        new AcrossMerchantsPages(core.paymentSearch()).addTo(router.acrossMerchants());
        new OverviewPage(
                        core.dailyReports(),
                        core.paymentCounts(),
                        core.cases(),
                        core.lastNotices(),
                        core.reconciliations().runs(),
                        core.backlogs(),
                        core.orderReader())
                .addTo(router);
        new PaymentList(core.paymentSearch(), core.proceeds()).addTo(router);
        new ReportPages(core.summaries(), core.trialBalances(), core.journalEntries()).addTo(router);
        new PaymentPages(core.payments(), details).addTo(router);
        new LinkPages(new PaymentLinks(core.database(), core.orders(), environment)).addTo(router);
        new EvidencePages(details).addTo(router);
        new CasePages(core.cases(), core.orderReader()).addTo(router);
        new UploadPages(core.reconciliations(), uploads).addTo(router);
        new ReconciliationPages(core.reconciliations(), core.dailyReports()).addTo(router);
        new PayoutPages(core.payouts()).addTo(router);
        new DeliveryPages(core.deliveryLog(), core.replays(), core.orderReader(), environment.urls()).addTo(router);
        new WalletPages(core.wallets(), core.walletChanges()).addTo(router);
        new CardPages(core.paymentMethods()).addTo(router);
        new MarkPaidPage(core.orders(), core.outsidePayments()).addTo(router);
        new ProvidersPage(
                        core.lastNotices(),
                        core.health(),
                        core.cases(),
                        environment.urls(),
                        deployment,
                        installation.plugins(),
                        installation.simulations())
                .addTo(router);
        for (ConsoleRouter ofTeam : List.of(router, router.acrossMerchants())) {
            new ActivityPage(core.activity()).addTo(ofTeam);
            new TeamPages(operators, core.invitations(), core.secondFactors()).addTo(ofTeam);
        }
        addSettings(new SettingsRouter(router), installation, replies);
        router.addNotFoundPage();
    }

    private static void addSettings(SettingsRouter router, Installation installation, Replies replies) {
        MerchantSettings settings = installation.merchantSettings();
        new BusinessPages(settings.profiles()).addTo(router);
        new AccountPages(settings.profiles(), settings.accounts(), installation.plugins()::registry, replies)
                .addTo(router);
        new WayPages(settings.profiles()).addTo(router);
        new EndpointPages(settings.endpoints(), replies).addTo(router);
        new KeyPages(settings.keys()).addTo(router);
    }
}
