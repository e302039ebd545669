package dev.wasl.server.console.payment;

import dev.wasl.core.domain.Payment;
import dev.wasl.core.payments.PaymentProceeds;
import dev.wasl.core.payments.PaymentQueries;
import dev.wasl.core.payments.PaymentSearch;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.server.config.Operator;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.export.Spreadsheets;

public record PaymentList(PaymentSearch search, PaymentProceeds proceeds) {
    /** It is offered among the statuses, though a payment of any status may have a dispute. */
    private static final String DISPUTED = "disputed";

    public void addTo(ConsoleRouter router) {
        router.page("/payments", this::show);
        router.page("/payments.csv", Operator.Role.ACCOUNTANT, this::export);
    }

    private void show(ConsoleRequest request) {
        request.render("payment/list", "page", find(request, request.page()).collect());
    }

    /** Every match, a page at a time, so that a slow download holds no connection. */
    private void export(ConsoleRequest request) {
        request.export(
                "payments",
                Spreadsheets.payments(
                        StreamedPage.all(page -> proceeds.of(request.merchantId(), find(request, page))),
                        request.today(),
                        request.zone()));
    }

    private StreamedPage<PaymentView> find(ConsoleRequest request, Page.Request page) {
        boolean disputed = request.text("status").equals(DISPUTED);
        PaymentSearch.Criteria criteria = new PaymentSearch.Criteria(
                request.text("q"),
                disputed ? null : request.choice("status", Payment.Status.class).orElse(null),
                request.given("provider").orElse(null),
                request.startOfDays(),
                request.endOfDays(),
                request.choice("by", PaymentQueries.By.class).orElse(PaymentQueries.By.CREATED),
                disputed);
        return search.find(request.merchantId(), criteria, page);
    }
}
