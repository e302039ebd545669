package dev.wasl.server.console;

import dev.wasl.core.Core;
import dev.wasl.core.operator.Activity;
import dev.wasl.server.console.activity.ActivityPage;
import dev.wasl.server.console.cases.CasePages;
import dev.wasl.server.console.delivery.DeliveryPages;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Gate;
import dev.wasl.server.console.login.LoginPages;
import dev.wasl.server.console.login.Passwords;
import dev.wasl.server.console.overview.OverviewPage;
import dev.wasl.server.console.payment.EvidencePages;
import dev.wasl.server.console.payment.PaymentList;
import dev.wasl.server.console.payment.PaymentPages;
import dev.wasl.server.console.provider.ProvidersPage;
import dev.wasl.server.console.reconciliation.ReconciliationPages;
import dev.wasl.server.console.wallet.WalletPages;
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
        Gate gate = new Gate(core, deployment);
        Desk desk = new Desk(routes, gate, core);
        new LoginPages(core, gate, new Passwords()).addTo(desk);
        new OverviewPage(core).addTo(desk);
        new PaymentList(core).addTo(desk);
        new PaymentPages(core).addTo(desk);
        new EvidencePages(core).addTo(desk);
        new CasePages(core).addTo(desk);
        new ReconciliationPages(core, uploads).addTo(desk);
        new DeliveryPages(core).addTo(desk);
        new WalletPages(core.wallets()).addTo(desk);
        new ProvidersPage(core, deployment, plugins, simulations).addTo(desk);
        new ActivityPage(new Activity(core.database(), core.context())).addTo(desk);
        desk.refuseTheRest();
    }
}
