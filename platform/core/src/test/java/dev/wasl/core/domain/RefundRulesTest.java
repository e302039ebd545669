package dev.wasl.core.domain;

import static dev.wasl.core.domain.InMemoryOrder.PRICE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The races of a refund in flight, which are hard to stage over HTTP. */
class RefundRulesTest {
    private final InMemoryOrder books = new InMemoryOrder();
    private final PaymentId payment = books.payment().create();

    @BeforeEach
    void payAndSendARefundOf3000() {
        books.hear(payment, new Fact.Charged("c", PRICE));
        books.take(new RefundRules.Request(payment, new OperationId("re"), 3_000L, null));
        books.take(new OperationCommands.GrantPermit(new OperationId("re"), "call 1", Duration.ZERO));
    }

    @Test
    void onlyOneCallIsEverAllowedToSendIt() {
        books.take(new OperationCommands.GrantPermit(new OperationId("re"), "call 2", Duration.ZERO));

        assertThat(refund().state().permit().attempt()).isEqualTo("call 1");
    }

    @Test
    void aRefusalOfTheResendingDoesNotMakeAnUnknownRefundFailed() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        answer("call 2", new Outcome.Refused<>("bad key"));
        answer("call 3", new Outcome.TryLater<>("busy", null));

        assertThat(refund().status()).isEqualTo(Status.UNKNOWN);
        assertThat(books.balances()).containsEntry("refunds_in_flight", -3_000L);
    }

    @Test
    void aTotalThatArrivesBeforeTheAnswerIsNotBookedAsASecondRefund() {
        books.hear(payment, new Fact.RefundedTotal("c", PRICE.withMinor(3_000)));
        answer("call 1", done(null));

        assertThat(books.balances()).containsEntry("gateway:1", 7_000L);
        assertThat(books.count(Event.PaymentRefunded.class)).isEqualTo(1);
    }

    @Test
    void aTotalThatMayOrMayNotIncludeAnUnknownRefundWaitsForAPerson() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        books.hear(payment, new Fact.RefundedTotal("c", PRICE.withMinor(5_000)));
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        assertThat(refund().status()).isEqualTo(Status.UNKNOWN);

        decide(Case.Action.FAILED);

        assertThat(books.balances()).isEqualTo(Map.of("gateway:1", 5_000L, "sales", -5_000L));
        assertThat(books.openCases()).isEmpty();
    }

    @Test
    void aNoticeThatDoesNotEchoOurIdTurnsOutToBeOurRefund() {
        books.hear(payment, new Fact.Refunded("g1", "c", PRICE.withMinor(3_000), RefundStatus.SUCCEEDED, null, null));
        answer("call 1", done("g1"));

        assertThat(books.order().refundsOf(refund().charge())).containsExactly(refund());
        assertThat(books.balances()).isEqualTo(Map.of("gateway:1", 7_000L, "sales", -7_000L));
        assertThat(books.count(Event.PaymentRefunded.class)).isEqualTo(1);
    }

    @Test
    void theGatewaysWordOverridesAPersonWhoSaidThatItFailed() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        decide(Case.Action.FAILED);

        books.hear(payment, new Fact.Refunded("g1", "c", PRICE.withMinor(3_000), RefundStatus.SUCCEEDED, "re", null));

        assertThat(refund().status()).isEqualTo(Status.SUCCEEDED);
        assertThat(books.balances()).containsEntry("gateway:1", 7_000L);
    }

    @Test
    void aQueuedRefundIsNotSentOnceTheGatewayHasReturnedTheMoney() {
        answer("call 1", new Outcome.TryLater<>("busy", null));
        books.hear(payment, new Fact.RefundedTotal("c", PRICE));

        books.take(new OperationCommands.GrantPermit(new OperationId("re"), "call 2", Duration.ZERO));

        assertThat(refund().status()).isEqualTo(Status.FAILED);
        assertThat(books.balances()).isEmpty();
    }

    @Test
    void nobodyIsAskedWhileASenderThatLostItsJobCouldStillSend() {
        Instant until = refund().state().permit().until();
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        books.take(new OperationCommands.MarkSenderLost(new OperationId("re")));

        books.pass(Duration.between(books.now(), until).plusSeconds(30));
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        assertThat(refund().status()).isEqualTo(Status.UNKNOWN);
        assertThat(books.openCases()).isEmpty();

        books.pass(Duration.ofSeconds(5));
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        assertThat(books.openCases()).containsExactly(Case.Kind.UNKNOWN_OUTCOME);
    }

    @Test
    void aRefundThatAPersonFailedStartsAgainWhenItProvesToBeAPendingOne() {
        answer("call 1", new Outcome.Unknown<>("timeout"));
        books.take(new OperationCommands.Escalate(new OperationId("re")));
        decide(Case.Action.FAILED);
        books.hear(payment, pending(null));

        books.hear(payment, pending("re"));

        assertThat(refund().status()).isEqualTo(Status.ACCEPTED);
        assertThat(books.events).last().isEqualTo(new Event.RefundStarted(refund()));
        assertThat(books.balances()).containsEntry("refunds_in_flight", -3_000L);
    }

    @Test
    void aPendingTwinDoesNotTakeBackASuccessThatTheMerchantHasHeardOf() {
        answer("call 1", done(null));
        books.hear(payment, pending(null));

        books.hear(payment, pending("re"));

        assertThat(refund().status()).isEqualTo(Status.SUCCEEDED);
        assertThat(books.balances()).isEqualTo(Map.of("gateway:1", 7_000L, "sales", -7_000L));
    }

    @Test
    void anEqualRefundThatWasAskedForEarlierDoesNotHideAFailedOne() {
        books.take(new RefundRules.Request(payment, new OperationId("second"), 3_000L, null));
        books.pass(Duration.ofSeconds(1));

        answer("call 1", new Outcome.Refused<>("no"));
        assertThat(books.openCases()).containsExactly(Case.Kind.REFUND_FAILED);

        books.take(new RefundRules.Request(payment, new OperationId("in its place"), 3_000L, null));
        assertThat(books.openCases()).isEmpty();
    }

    @Test
    void twoEqualRefundsThatFailAreBothOwed() {
        books.take(new RefundRules.Request(payment, new OperationId("second"), 3_000L, null));
        books.pass(Duration.ofSeconds(1));
        answer("call 1", new Outcome.Refused<>("no"));
        books.take(new OperationCommands.Abandon(new OperationId("second"), "no"));
        assertThat(books.openCases()).hasSize(2);

        decide(Case.Action.REFUND);
        assertThat(books.openCases()).hasSize(1);

        books.take(new RefundRules.Request(payment, new OperationId("in its place"), 3_000L, null));
        assertThat(books.openCases()).isEmpty();
    }

    private static Fact pending(String requestId) {
        return new Fact.Refunded("g1", "c", PRICE.withMinor(3_000), RefundStatus.PENDING, requestId, null);
    }

    private Refund refund() {
        return books.order().refund(new OperationId("re")).orElseThrow();
    }

    private static Outcome<Refunds.Receipt> done(String gatewayId) {
        return new Outcome.Done<>(new Refunds.Receipt(RefundStatus.SUCCEEDED, gatewayId));
    }

    private void answer(String call, Outcome<Refunds.Receipt> outcome) {
        books.take(new OperationCommands.RecordOutcome(
                new OperationId("re"),
                call,
                outcome.map(receipt ->
                        new OperationCommands.Answer(RefundRules.statusOf(receipt.status()), receipt.gatewayId()))));
    }

    private void decide(Case.Action action) {
        books.take(new CaseCommands.Resolve(
                books.order().cases().get(0).id(),
                new Case.Resolution("act", action, "api", "", InMemoryOrder.NOW),
                null));
    }

    @Test
    void aCashRefundDoesNotExplainOneAtTheGateway() {
        answer("call 1", new Outcome.Refused<>("cash cannot be refunded"));
        Case failed = books.order().cases().get(0);
        books.take(new CaseCommands.Resolve(
                failed.id(),
                new Case.Resolution("act", Case.Action.REFUNDED_OUTSIDE, "api", "", InMemoryOrder.NOW),
                null));

        books.hear(payment, new Fact.RefundedSome("c"));

        assertThat(books.openCases()).containsExactly(Case.Kind.UNEXPLAINED_REFUND);
    }
}
