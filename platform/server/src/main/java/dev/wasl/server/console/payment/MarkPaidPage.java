package dev.wasl.server.console.payment;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.OutsidePayments;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Fields;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.spi.Money;
import java.time.LocalDate;
import java.util.List;

/** An order's name may hold a slash, so it travels in the query. */
public record MarkPaidPage(Orders orders, OutsidePayments outsidePayments) {
    public static final List<String> METHODS = List.of("cash", "bank_transfer", "other");

    public void addTo(ConsoleRouter router) {
        router.form(
                "/orders/mark-paid",
                Role.ACCOUNTANT,
                request ->
                        request.render("payment/markPaid", "order", orders.get(request.merchantId(), nameOf(request))),
                this::markPaid);
    }

    /** The form carries the amount that it showed, in case the app has changed the order since. */
    private void markPaid(ConsoleRequest request) {
        OrderName name = nameOf(request);
        PaymentView payment = Batcher.await(outsidePayments.markPaid(
                        request.merchant(),
                        name,
                        new OutsidePayments.NewOutsidePayment(
                                request.text("method"),
                                request.given("note").orElse(null),
                                request.amount(
                                        orders.get(request.merchantId(), name).currency()),
                                request.date("date")
                                        .filter(date -> !date.equals(request.today()))
                                        .map(LocalDate::toString)
                                        .orElse(null)),
                        request.caller("order", "method", "note", "amount", "date")))
                .get();
        request.record(
                Activity.Action.MARK_PAID, payment.id(), new Money(payment.amount(), payment.currency()).toString());
        request.finish("/payments/" + payment.id(), Activity.Action.MARK_PAID);
    }

    private static OrderName nameOf(ConsoleRequest request) {
        return new OrderName(Fields.name("order", request.text("order")));
    }
}
