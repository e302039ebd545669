package dev.wasl.core.rules;

import static dev.wasl.core.rules.Books.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.cases.Case;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Refund.Status;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The races of a refund in flight, which are hard to stage over HTTP. */
class RefundRulesTest {
    private final Books books = new Books();
    private final String payment = books.create(PRICE, null, 1);

    @BeforeEach
    void payAndSendARefundOf3000() {
        books.hear(payment, new Fact.Charged("c", PRICE));
        books.take(new Command.RequestRefund(payment, "re", 3_000L, null));
        books.take(new Command.SendRefund("re", "call 1", true));
    }

    @Test
    void onlyOneCallIsEverAllowedToSendIt() {
        books.take(new Command.SendRefund("re", "call 2", true));

        assertThat(refund().call()).isEqualTo("call 1");
    }

    @Test
    void aRefusalOfTheResendingDoesNotMakeAnUnknownRefundFailed() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        answer("call 2", new Outcome.Refused<>("bad key"));
        answer("call 3", new Outcome.TryLater<>("busy", null));

        assertThat(refund().status()).isEqualTo(Status.UNKNOWN);
        assertThat(books.balances()).containsEntry("refunds_in_flight EGP", -3_000L);
    }

    @Test
    void aTotalThatArrivesBeforeTheAnswerIsNotBookedAsASecondRefund() {
        books.hear(payment, new Fact.RefundedTotal("c", PRICE.withMinor(3_000)));
        answer("call 1", done(null));

        assertThat(books.balances()).containsEntry("gateway:1 EGP", 7_000L);
        assertThat(books.count(Event.PaymentRefunded.class)).isEqualTo(1);
    }

    @Test
    void aTotalThatMayOrMayNotIncludeAnUnknownRefundWaitsForAPerson() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        books.hear(payment, new Fact.RefundedTotal("c", PRICE.withMinor(5_000)));
        books.take(new Command.EscalateRefund("re"));
        assertThat(refund().status()).isEqualTo(Status.UNKNOWN);

        decide(Case.Action.FAILED);

        assertThat(books.balances()).isEqualTo(Map.of("gateway:1 EGP", 5_000L, "sales EGP", -5_000L));
        assertThat(books.openCases()).isEmpty();
    }

    @Test
    void aNoticeThatDoesNotEchoOurIdTurnsOutToBeOurRefund() {
        books.hear(payment, new Fact.Refunded("g1", "c", PRICE.withMinor(3_000), RefundStatus.SUCCEEDED, null, null));
        answer("call 1", done("g1"));

        assertThat(books.order().refundsOf(refund().charge())).containsExactly(refund());
        assertThat(books.balances()).isEqualTo(Map.of("gateway:1 EGP", 7_000L, "sales EGP", -7_000L));
        assertThat(books.count(Event.PaymentRefunded.class)).isEqualTo(1);
    }

    @Test
    void theGatewaysWordOverridesAPersonWhoSaidThatItFailed() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        books.take(new Command.EscalateRefund("re"));
        decide(Case.Action.FAILED);

        books.hear(payment, new Fact.Refunded("g1", "c", PRICE.withMinor(3_000), RefundStatus.SUCCEEDED, "re", null));

        assertThat(refund().status()).isEqualTo(Status.SUCCEEDED);
        assertThat(books.balances()).containsEntry("gateway:1 EGP", 7_000L);
    }

    @Test
    void aQueuedRefundIsNotSentOnceTheGatewayHasReturnedTheMoney() {
        answer("call 1", new Outcome.TryLater<>("busy", null));
        books.hear(payment, new Fact.RefundedTotal("c", PRICE));

        books.take(new Command.SendRefund("re", "call 2", true));

        assertThat(refund().status()).isEqualTo(Status.FAILED);
        assertThat(books.balances()).isEmpty();
    }

    private Refund refund() {
        return books.order().refund("re").orElseThrow();
    }

    private static Outcome<Refunds.Receipt> done(String gatewayId) {
        return new Outcome.Done<>(new Refunds.Receipt(RefundStatus.SUCCEEDED, gatewayId));
    }

    private void answer(String call, Outcome<Refunds.Receipt> outcome) {
        books.take(new Command.RefundAnswered("re", call, outcome));
    }

    private void decide(Case.Action action) {
        books.take(new Command.Resolve(
                books.order().cases().get(0).id(), new Case.Resolution("act", action, "api", "", Books.NOW), null));
    }
}
