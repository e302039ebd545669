package dev.wasl.server.console.payment;

import dev.wasl.core.Core;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.view.RefundView;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Visit;
import dev.wasl.spi.Money;
import java.util.Currency;
import java.util.function.Consumer;

public record PaymentPages(Core core) {
    public void addTo(Desk desk) {
        desk.page("/payments/{id}", showing("payment/page"));
        desk.form("/payments/{id}/refund", Role.ACCOUNTANT, showing("payment/refund"), this::refund);
        desk.form("/payments/{id}/cancel", Role.ACCOUNTANT, showing("payment/cancel"), this::cancel);
        desk.form("/payments/{id}/inquire", Role.ACCOUNTANT, showing("payment/page"), this::inquire);
    }

    private Consumer<Visit> showing(String template) {
        return visit -> visit.render(template, "dossier", Dossier.load(core, visit));
    }

    private void refund(Visit visit) {
        Currency currency =
                core.paymentQueries().payment(visit.merchantId(), visit.id()).currency();
        RefundView refund = Batcher.await(core.payments()
                        .refund(
                                visit.merchantId(),
                                visit.id(),
                                visit.amount(currency),
                                visit.given("reason").orElse(null),
                                visit.caller("amount", "reason")))
                .get();
        finish(visit, Activity.Action.REFUND, new Money(refund.amount(), currency) + " " + visit.text("reason"));
    }

    private void cancel(Visit visit) {
        Batcher.await(core.payments().cancel(visit.merchantId(), visit.id(), visit.caller()));
        finish(visit, Activity.Action.CANCEL, "");
    }

    private void inquire(Visit visit) {
        core.payments()
                .inquire(
                        core.stories().ofPayment(visit.merchantId(), visit.id()).order(), visit.id());
        finish(visit, Activity.Action.INQUIRE, "");
    }

    private static void finish(Visit visit, Activity.Action action, String detail) {
        visit.record(action, visit.id(), detail);
        visit.finish("/payments/" + visit.id(), action);
    }
}
