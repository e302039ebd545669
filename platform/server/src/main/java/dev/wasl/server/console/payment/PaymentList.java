package dev.wasl.server.console.payment;

import dev.wasl.core.domain.Payment;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.config.Operator;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Csv;
import dev.wasl.spi.Money;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;

public record PaymentList(PaymentSearch search) {
    private static final int EXPORTED_PER_BATCH = 200;

    public void addTo(ConsoleRouter router) {
        router.page("/payments", this::show);
        router.page("/payments.csv", Operator.Role.ACCOUNTANT, this::export);
    }

    private void show(ConsoleRequest request) {
        request.render("payment/list", "page", find(request, request.page()).collect());
    }

    /** Every match, a page at a time, so that a slow download holds no connection. */
    private void export(ConsoleRequest request) {
        StreamedPage<PaymentView> page = find(request, new Page.Request(null, EXPORTED_PER_BATCH));
        // The search text is left out, since it may be a customer's and this record cannot be erased.
        request.record(
                Activity.Action.EXPORT,
                "payments",
                String.join(
                        " ",
                        request.text("status"),
                        request.text("provider"),
                        request.text("from"),
                        request.text("to")));
        Csv csv = Csv.downloadForExcel(
                Pages.protect(request.http()),
                "wasl-payments-" + request.today() + ".csv",
                "id",
                "order",
                "created_at",
                "status",
                "provider",
                "currency",
                "amount",
                "amount_paid",
                "amount_refunded",
                "transaction_id",
                "name",
                "email",
                "phone");
        Consumer<PaymentView> row =
                payment -> write(csv, payment, request.merchant().zone());
        page.data().forEachRemaining(row);
        while (page.next() != null) {
            page = find(request, new Page.Request(page.next(), EXPORTED_PER_BATCH));
            page.data().forEachRemaining(row);
        }
        csv.close();
    }

    private static void write(Csv csv, PaymentView payment, ZoneId zone) {
        Money amount = new Money(payment.amount(), payment.currency());
        csv.row(
                payment.id(),
                payment.order(),
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        payment.createdAt().truncatedTo(ChronoUnit.SECONDS).atZone(zone)),
                EnumNames.of(payment.status()),
                payment.provider(),
                payment.currency(),
                amount.major(),
                amount.withMinor(payment.amountPaid()).major(),
                amount.withMinor(payment.amountRefunded()).major(),
                payment.charges().stream()
                        .map(PaymentView.ChargeView::transactionId)
                        .collect(Collectors.joining(" ")),
                payment.customer().name(),
                payment.customer().email(),
                payment.customer().phone());
    }

    private StreamedPage<PaymentView> find(ConsoleRequest request, Page.Request page) {
        ZoneId zone = request.merchant().zone();
        PaymentSearch.Criteria criteria = new PaymentSearch.Criteria(
                request.text("q"),
                request.given("status")
                        .map(status -> EnumNames.parse(Payment.Status.class, "status", status))
                        .orElse(null),
                request.given("provider").orElse(null),
                request.date("from")
                        .map(day -> day.atStartOfDay(zone).toInstant())
                        .orElse(null),
                request.date("to")
                        .map(day -> day.plusDays(1).atStartOfDay(zone).toInstant())
                        .orElse(null));
        return search.find(request.merchantId(), criteria, page);
    }
}
