package dev.wasl.stripe;

import static dev.wasl.stripe.Answers.done;
import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.STRIPE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.settings;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StripeSimulatorTest {
    private static final URI HOME = URI.create("http://127.0.0.1:9/");
    private final StripeSimulator simulator = new StripeSimulator();
    private final Clock clock = Clock.fixed(NOW, ZoneOffset.UTC);
    private final List<Notice> notices = new ArrayList<>();
    private final Till till = new Till(
            clock, 1, HOME.toString(), (sale, cause) -> notices.addAll(simulator.notices(TEST, sale, cause, NOW)));
    private final Account<StripeSettings> account =
            new Account<>(TEST, request -> simulator.answer(TEST, till, request), clock);

    @Test
    void noticesAndInquiriesAgreeOnFailedRefundsAndDisputes() {
        CheckoutKey checkout = open(REFERENCE);
        till.attempt(1, Transaction.Status.SUCCEEDED);
        for (int i = 0; i < 12; i++) {
            done(new StripeRefunds()
                    .refund(account, new Refunds.Request("ref_" + i, "pi_1", PRICE.withMinor(10), checkout)));
        }
        till.settle(till.refund(1, 100, null).orElseThrow(), Transaction.Status.FAILED);
        till.settle(till.dispute(1, 900).orElseThrow(), Transaction.Status.FAILED);

        List<Fact> asked = done(new StripeInquiries().ask(account, new Inquiries.Question(checkout, null)))
                .findings()
                .get(0)
                .facts();

        assertThat(asked)
                .hasSize(15)
                .contains(
                        new Fact.Refunded("re_15", "pi_1", PRICE.withMinor(100), Fact.RefundStatus.FAILED, null, NOW),
                        new Fact.Disputed("du_16", "pi_1", PRICE.withMinor(900), Fact.DisputeStatus.WON, NOW));
        assertThat(notices)
                .allMatch(notice -> STRIPE.signature(notice)
                        .isMadeWith(TEST.webhookSecrets().get(0)));
        assertThat(notices)
                .flatMap(notice -> STRIPE.read(notice, TEST).findings())
                .flatMap(Finding::facts)
                .containsAll(asked.subList(1, 15));
    }

    @Test
    void reportsInPagesWithFees() {
        for (int i = 0; i < 101; i++) {
            open("W%026d".formatted(i));
        }
        till.sales().forEach(sale -> till.attempt(sale.number(), Transaction.Status.SUCCEEDED));

        Reports.Page first =
                done(new StripeReports().page(account, new Reports.Request(NOW, NOW.plusSeconds(1), null)));
        Reports.Page last =
                done(new StripeReports().page(account, new Reports.Request(NOW, NOW.plusSeconds(1), first.next())));

        assertThat(first.lines()).hasSize(100);
        assertThat(last)
                .isEqualTo(new Reports.Page(
                        List.of(new Reports.Line(
                                Reports.Kind.CHARGE,
                                "pi_1",
                                "pi_1",
                                List.of("W" + "0".repeat(26), "pi_1"),
                                PRICE,
                                PRICE.withMinor(75),
                                NOW)),
                        null));
    }

    @Test
    void refusesAsStripeDoes() {
        CheckoutKey checkout = open(REFERENCE);
        Account<StripeSettings> stranger = new Account<>(settings("sk_test_other", false), account.http(), clock);

        assertThat(new StripeInquiries().checkCredentials(account)).isInstanceOf(Outcome.Done.class);
        assertThat(new StripeInquiries().checkCredentials(stranger)).isInstanceOf(Outcome.Refused.class);
        assertThat(new StripeCancellations().cancel(account, checkout)).isInstanceOf(Outcome.Done.class);
        assertThat(new StripeCancellations().cancel(account, checkout)).isInstanceOf(Outcome.Refused.class);
        assertThat(new Api(account).post("/v1/checkout/sessions").status()).isEqualTo(400);
    }

    private CheckoutKey open(String reference) {
        Checkouts.Request request = new Checkouts.Request(
                reference, StripeCheckoutsTest.purchase(PRICE, null), NOW.plusSeconds(3600), HOME, HOME);
        return new CheckoutKey(
                reference,
                false,
                done(new StripeCheckouts().open(account, request)).gatewayId());
    }
}
