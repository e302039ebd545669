package dev.wasl.server.console.payment;

import dev.wasl.core.Core;
import dev.wasl.core.order.Payment;
import dev.wasl.core.payment.PaymentSearch;
import dev.wasl.core.request.Page;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.PaymentView;
import dev.wasl.server.console.desk.Desk;
import dev.wasl.server.console.desk.Visit;
import java.time.ZoneId;

public record PaymentList(Core core) {
    public void addTo(Desk desk) {
        desk.page("/payments", this::show);
    }

    private void show(Visit visit) {
        visit.render("payment/list", "page", find(visit, visit.page()));
    }

    private Page<PaymentView> find(Visit visit, Page.Request page) {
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
