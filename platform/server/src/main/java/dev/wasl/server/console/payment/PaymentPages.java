package dev.wasl.server.console.payment;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.Payments;
import dev.wasl.core.payments.RefundView;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Money;
import java.util.Currency;
import java.util.function.Consumer;

public record PaymentPages(Payments payments, PaymentDetails.Loader details) {
    public void addTo(ConsoleRouter router) {
        router.page("/payments/{id}", showing("payment/page"));
        router.form("/payments/{id}/refund", Role.ACCOUNTANT, showing("payment/refund"), this::refund);
        router.form("/payments/{id}/capture", Role.ACCOUNTANT, showing("payment/capture"), this::capture);
        router.form("/payments/{id}/cancel", Role.ACCOUNTANT, showing("payment/cancel"), this::cancel);
        router.form("/payments/{id}/inquire", Role.ACCOUNTANT, showing("payment/page"), this::inquire);
    }

    private Consumer<ConsoleRequest> showing(String template) {
        return request ->
                request.render(template, "paymentDetails", details.load(request.merchantId(), request.paymentId()));
    }

    private void refund(ConsoleRequest request) {
        Currency currency = details.payments()
                .payment(request.merchantId(), request.paymentId())
                .currency();
        RefundView refund = Batcher.await(payments.refund(
                        request.merchantId(),
                        request.paymentId(),
                        request.amount(currency),
                        request.given("reason").orElse(null),
                        request.caller("amount", "reason")))
                .get();
        finish(request, Activity.Action.REFUND, new Money(refund.amount(), currency) + " " + request.text("reason"));
    }

    private void capture(ConsoleRequest request) {
        Currency currency = details.payments()
                .payment(request.merchantId(), request.paymentId())
                .currency();
        long amount = request.amount(currency);
        Batcher.await(payments.capture(request.merchantId(), request.paymentId(), amount, request.caller("amount")));
        finish(request, Activity.Action.CAPTURE, new Money(amount, currency).toString());
    }

    private void cancel(ConsoleRequest request) {
        Batcher.await(payments.cancel(request.merchantId(), request.paymentId(), request.caller()));
        finish(request, Activity.Action.CANCEL, "");
    }

    private void inquire(ConsoleRequest request) {
        long asked = request.now().toEpochMilli();
        if (!payments.inquire(
                details.orders()
                        .ofPayment(request.merchantId(), request.paymentId())
                        .order(),
                request.paymentId())) {
            throw new Problem(409, "cannot_ask", "");
        }
        request.record(Activity.Action.INQUIRE, request.id(), "");
        request.redirect("/payments/" + request.id() + "?asked=" + asked);
    }

    private static void finish(ConsoleRequest request, Activity.Action action, String detail) {
        request.record(action, request.id(), detail);
        request.finish("/payments/" + request.id(), action);
    }
}
