package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.testkit.Outcomes.done;
import static dev.wasl.testkit.SimulatedGateway.NOW;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.testkit.SimulatedGateway;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StripeSimulatorTest {
    private static final Checkouts.Purchase PURCHASE = StripeCheckoutsTest.purchase(PRICE, null);
    private final SimulatedGateway<StripeSettings> gateway = new SimulatedGateway<>(new Stripe());
    private final Till till = gateway.till();

    @Test
    void noticesAndInquiriesAgreeOnFailedRefundsAndDisputes() {
        SimulatedGateway.Opened opened = gateway.open(PURCHASE);
        String intent = "pi_" + opened.sale();
        till.attempt(opened.sale(), Transaction.Status.SUCCEEDED);
        for (int i = 0; i < 12; i++) {
            done(new StripeRefunds()
                    .refund(
                            gateway.account(),
                            new Refunds.Request("ref_" + i, intent, PRICE.withMinor(10), opened.key())));
        }
        Transaction refund = till.refund(opened.sale(), 100, null).orElseThrow();
        Transaction dispute = till.dispute(opened.sale(), 900).orElseThrow();
        till.settle(refund, Transaction.Status.FAILED);
        till.settle(dispute, Transaction.Status.FAILED);

        List<Fact> asked = gateway.ask(opened.key(), null).get(0).facts();

        assertThat(asked)
                .hasSize(15)
                .contains(
                        new Fact.Refunded(
                                "re_" + refund.number(), intent, refund.amount(), Fact.RefundStatus.FAILED, null, NOW),
                        new Fact.Disputed(
                                "du_" + dispute.number(), intent, dispute.amount(), Fact.DisputeStatus.WON, NOW));
        assertThat(gateway.heard()).flatMap(Finding::facts).containsAll(asked.subList(1, 15));
    }

    @Test
    void reportsInPagesWithFees() {
        for (int i = 0; i < 101; i++) {
            till.attempt(gateway.open(PURCHASE).sale(), Transaction.Status.SUCCEEDED);
        }
        Sale oldest = till.sales().get(0);
        String intent = "pi_" + oldest.number();

        Reports.Page first = page(null);

        assertThat(first.lines()).hasSize(100);
        assertThat(page(first.next()))
                .isEqualTo(new Reports.Page(
                        List.of(new Reports.Line(
                                Reports.Kind.CHARGE,
                                intent,
                                intent,
                                List.of(oldest.reference(), intent),
                                PRICE,
                                PRICE.withMinor(75),
                                NOW)),
                        null));
    }

    @Test
    void refusesAsStripeDoes() {
        Checkouts.Request request = gateway.request(PURCHASE);
        done(new StripeCheckouts().open(gateway.account(), request));
        Checkouts.Request later = new Checkouts.Request(
                request.reference(), PURCHASE, NOW.plusSeconds(7200), request.returnUrl(), request.noticeUrl());

        assertThat(new StripeCheckouts().open(gateway.account(), later).toString())
                .contains("idempotency_error");
        assertThat(new Api(gateway.account()).post("/v1/checkout/sessions").text())
                .contains("is required");
        Map<String, ?> price =
                Map.of("line_items[0][price_data][unit_amount]", 2500, "line_items[0][price_data][currency]", "usd");
        assertThat(new Api(gateway.account())
                        .post("/v1/checkout/sessions", "key", price)
                        .text())
                .contains("Managed Payments");
    }

    @Test
    void anAccountOutlivesItsKeys() {
        assertThat(accountOf("sk_test_one"))
                .startsWith("acct_")
                .isEqualTo(accountOf("rk_test_one_rotated"))
                .isNotEqualTo(accountOf("sk_test_two"));
    }

    private String accountOf(String key) {
        StripeSettings settings = Fixtures.settings(key, false);
        Http simulator = request -> new StripeSimulator().answer(settings, till, request);
        return done(new StripeInquiries()
                        .identify(new Account<>(
                                settings, simulator, gateway.account().clock())))
                .orElseThrow();
    }

    private Reports.Page page(String cursor) {
        return done(new StripeReports().page(gateway.account(), new Reports.Request(NOW, NOW.plusSeconds(1), cursor)));
    }
}
