package dev.wasl.server.console;

import dev.wasl.core.Core;
import dev.wasl.server.console.activity.ActivityPage;
import dev.wasl.server.console.cases.CasePages;
import dev.wasl.server.console.delivery.DeliveryPages;
import dev.wasl.server.console.login.LoginPages;
import dev.wasl.server.console.login.Passwords;
import dev.wasl.server.console.overview.OverviewPage;
import dev.wasl.server.console.payment.EvidencePages;
import dev.wasl.server.console.payment.PaymentList;
import dev.wasl.server.console.payment.PaymentPages;
import dev.wasl.server.console.provider.ProvidersPage;
import dev.wasl.server.console.reconciliation.ReconciliationPages;
import dev.wasl.server.console.wallet.WalletPages;
import dev.wasl.server.console.web.ConsoleAuth;
import dev.wasl.server.console.web.ConsoleRouter;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.simulation.Simulations;
import dev.wasl.server.statement.StatementUploads;
import io.javalin.config.RoutesConfig;
import java.util.function.Supplier;

public record Console(
        Core core,
        Supplier<Deployment> deployment,
        Plugins plugins,
        Simulations simulations,
        StatementUploads uploads) {
    public void addTo(RoutesConfig routes) {
        ConsoleAuth auth = new ConsoleAuth(core, deployment);
        ConsoleRouter router = new ConsoleRouter(routes, auth, core);
        new LoginPages(core, auth, new Passwords()).addTo(router);
        new OverviewPage(core).addTo(router);
        new PaymentList(core).addTo(router);
        new PaymentPages(core).addTo(router);
        new EvidencePages(core).addTo(router);
        new CasePages(core).addTo(router);
        new ReconciliationPages(core, uploads).addTo(router);
        new DeliveryPages(core).addTo(router);
        new WalletPages(core.wallets()).addTo(router);
        new ProvidersPage(core, deployment, plugins, simulations).addTo(router);
        new ActivityPage(core.activity()).addTo(router);
        router.refuseTheRest();
    }
}
