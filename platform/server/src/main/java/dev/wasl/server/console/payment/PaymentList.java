package dev.wasl.server.console.payment;

import dev.wasl.core.Core;
import dev.wasl.core.operator.Activity;
import dev.wasl.core.order.Payment;
import dev.wasl.core.payment.PaymentSearch;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.StreamedPage;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.PaymentView;
import dev.wasl.server.config.Operator;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Visit;
import dev.wasl.server.page.Pages;
import dev.wasl.server.web.Csv;
import dev.wasl.spi.Money;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.stream.Collectors;

public record PaymentList(Core core) {
    private static final int EXPORTED_AT_ONCE = 200;

    public void addTo(Desk desk) {
        desk.page("/payments", this::show);
        desk.page("/payments.csv", Operator.Role.ACCOUNTANT, this::export);
    }

    private void show(Visit visit) {
        visit.render("payment/list", "page", find(visit, visit.page()).collect());
    }

    /** Every match, a page at a time, so that a slow download holds no connection. */
    private void export(Visit visit) {
        StreamedPage<PaymentView> page = find(visit, new Page.Request(null, EXPORTED_AT_ONCE));
        // The search text is left out, since it may be a customer's and this record cannot be erased.
        visit.record(
                Activity.Action.EXPORT,
                "payments",
                String.join(" ", visit.text("status"), visit.text("provider"), visit.text("from"), visit.text("to")));
        Csv csv = Csv.downloadForExcel(
                Pages.protect(visit.http()),
                "wasl-payments-" + visit.today() + ".csv",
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
        page.data()
                .forEachRemaining(
                        payment -> write(csv, payment, visit.merchant().zone()));
        while (page.next() != null) {
            page = find(visit, new Page.Request(page.next(), EXPORTED_AT_ONCE));
            page.data()
                    .forEachRemaining(
                            payment -> write(csv, payment, visit.merchant().zone()));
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
                Names.of(payment.status()),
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

    private StreamedPage<PaymentView> find(Visit visit, Page.Request page) {
        ZoneId zone = visit.merchant().zone();
        PaymentSearch.Criteria criteria = new PaymentSearch.Criteria(
                visit.text("q"),
                visit.given("status")
                        .map(status -> Names.parse(Payment.Status.class, "status", status))
                        .orElse(null),
                visit.given("provider").orElse(null),
                visit.date("from")
                        .map(day -> day.atStartOfDay(zone).toInstant())
                        .orElse(null),
                visit.date("to")
                        .map(day -> day.plusDays(1).atStartOfDay(zone).toInstant())
                        .orElse(null));
        return new PaymentSearch(core.database(), core.paymentQueries()).find(visit.merchantId(), criteria, page);
    }
}
