package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.OperationCommands.Abandon;
import dev.wasl.core.domain.OperationCommands.Escalate;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.MarkSenderLost;
import dev.wasl.core.domain.OperationCommands.MarkUnknownAfterRestore;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.ReversalRules.RecordLateApproval;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ReversalRulesTest extends InMemoryOrder {
    private static final Outcome<OperationCommands.Answer> SILENCE = new Outcome.Unknown<>("no answer came");
    private static final Outcome<OperationCommands.Answer> REVERSED = done(Status.SUCCEEDED, "r");
    private static final Outcome<OperationCommands.Answer> NOTHING_FOUND = done(Status.SUCCEEDED, null);

    @Test
    void anUnansweredChargeFailsOnlyOnceItsReversalIsAcknowledged() {
        OperationId charge = unanswered();
        assertThat(emitted()).containsExactly("card_charge.updated", "reversal.started");
        assertThat(reversal())
                .extracting(Reversal::original, Reversal::amount, Reversal::approvedLate, Reversal::transaction)
                .containsExactly(charge, PRICE, false, null);
        assertThat(state(charge).trace()).isEqualTo("t1");

        reverse(SILENCE);
        assertRejected(Code.INVALID_STATE, "no other payment", () -> start("pm_2"));
        assertIgnored(new GrantPermit(charge, "second", Duration.ZERO, "t2"));
        assertThat(order().reversals()).as("a reversal is never reversed").hasSize(1);

        take(new RecordOutcome(reversal().id(), "again", REVERSED));
        assertThat(state(charge).problem()).isEqualTo("it was reversed, since no answer came");
        assertThat(emitted()).startsWith("reversal.updated").endsWith("payment.failed");
        assertIgnored(new RecordOutcome(reversal().id(), "again", NOTHING_FOUND));
        assertThat(state(permitted()).status()).isEqualTo(Status.SENT);
        assertLedger("");
    }

    @Test
    void onlyATracedRequestThatMustNotBeRepeatedIsReversed() {
        PaymentId payment = paid();
        send(requestRefund(payment, 100L), SILENCE);
        OperationId repeatable = requestRefund(payment, 200L);
        take(new GrantPermit(repeatable, "first", Duration.ofDays(1), "t"));
        assertThat(state(repeatable).awaitsAnswer()).isFalse();
        take(new RecordOutcome(repeatable, "first", SILENCE));

        assertThat(order().reversals()).isEmpty();
    }

    @Test
    void aReversedRefundFailsAndFreesItsAmount() {
        OperationId refund = requestRefund(paid(), 4_000L);
        take(new GrantPermit(refund, "first", Duration.ZERO, "t"));
        take(new RecordOutcome(refund, "first", SILENCE));
        assertThat(ReversalRules.isReversingDebit(order())).isFalse();

        reverse(REVERSED);

        assertThat(state(refund).status()).isEqualTo(Status.FAILED);
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aLostSendersRequestIsReversedOnlyOnceItCanNeitherLeaveNorBeAnswered() {
        OperationId charge = permitted();
        pass(Duration.ofMillis(44_999));
        assertIgnored(new MarkSenderLost(charge));

        pass(Duration.ofMillis(1));
        take(new MarkSenderLost(charge));

        assertThat(reversal().original()).isEqualTo(charge);
        assertIgnored(new MarkSenderLost(charge));
        assertIgnored(new RecordOutcome(charge, "first", SILENCE));
    }

    @Test
    void aLateApprovalIsRecordedOnceAndNeedsNothingMoreIfTheReversalFoundIt() {
        OperationId charge = unanswered();

        take(new RecordLateApproval(charge));
        assertThat(emitted()).containsExactly("reversal.approved_late");
        assertIgnored(new RecordLateApproval(charge));
        reverse(REVERSED);

        assertThat(order().reversals()).hasSize(1);
        assertThat(state(charge).status()).isEqualTo(Status.FAILED);
        assertLedger("");
    }

    @Test
    void aLateApprovalThatOvertakesTheTimeoutStartsTheReversalAndKeepsTheOrderWaitingForASecond() {
        OperationId charge = permitted();

        take(new RecordLateApproval(charge));
        assertThat(emitted()).containsExactly("card_charge.updated", "reversal.started", "reversal.approved_late");
        reverse(NOTHING_FOUND);
        assertThat(state(charge).status()).isEqualTo(Status.UNKNOWN);
        assertThat(reversal().approvedLate()).isTrue();
        reverse(NOTHING_FOUND);

        assertThat(order().reversals()).hasSize(2);
        assertThat(state(charge).status()).isEqualTo(Status.FAILED);
        assertIgnored(new RecordLateApproval(charge));
    }

    @Test
    void aLateApprovalAfterAReversalThatFoundNothingIsReversedBeforeTheNextChargeLeaves() {
        OperationId charge = unanswered();
        reverse(NOTHING_FOUND);
        OperationId next = start("pm_1");

        take(new RecordLateApproval(charge));
        assertThat(emitted()).containsExactly("reversal.approved_late", "reversal.started");
        assertIgnored(new GrantPermit(next, "first", Duration.ZERO, "t2"));

        reverse(REVERSED);
        take(new GrantPermit(next, "first", Duration.ZERO, "t2"));
        assertThat(state(next).awaitsAnswer()).isTrue();
    }

    @Test
    void aChargeThatWasBookedIsNeverReversed() {
        OperationId charge = permitted();
        charge(order().operation(charge).payment(), "c", 10_000);

        assertIgnored(new RecordOutcome(charge, "first", SILENCE));
        assertIgnored(new RecordLateApproval(charge));
    }

    @Test
    void aReversalIsNeverDroppedAndAfterAnHourAPersonIsTold() {
        OperationId charge = unanswered();
        assertIgnored(new Abandon(reversal().id(), "it waited a day"));
        reverse(new Outcome.Refused<>("no"));
        assertThat(reversal().status()).isEqualTo(Status.UNKNOWN);
        pass(Duration.ofMinutes(60).minusMillis(1));
        assertIgnored(new Escalate(reversal().id()));

        pass(Duration.ofMillis(1));
        assertIgnored(new Escalate(charge));
        take(new Escalate(reversal().id()));
        assertCase(Case.Kind.UNKNOWN_OUTCOME, PRICE, Case.Action.SUCCEEDED);
        assertThat(openCase().summary()).contains("the reversal of a charge of 100.00 EGP", "transaction t1");

        resolve(Case.Action.SUCCEEDED);
        assertThat(state(charge).status()).isEqualTo(Status.FAILED);
        assertIgnored(new Escalate(reversal().id()));
    }

    @Test
    void aRestoreStartsNoReversalAndStopsNone() {
        OperationId charge = unanswered();
        assertIgnored(new MarkUnknownAfterRestore(charge));
        assertThat(reversal().isHarmlessToRepeat()).isTrue();
        assertThat(reversal().mayLackHistory(order(), now())).isFalse();
        reverse(REVERSED);

        OperationId next = permitted();
        take(new MarkUnknownAfterRestore(next));
        take(new Escalate(next));

        assertThat(order().reversalsOf(next)).isEmpty();
        assertThat(openCase().summary()).contains("transaction t1");
    }

    private OperationId start(String method) {
        PaymentId payment =
                new PaymentId(take(new CardChargeRules.Start(payment().command(), method)));
        return order().cardChargeOf(payment).orElseThrow().id();
    }

    private OperationId permitted() {
        OperationId charge = start("pm_1");
        take(new GrantPermit(charge, "first", Duration.ZERO, "t1"));
        return charge;
    }

    private OperationId unanswered() {
        OperationId charge = permitted();
        take(new RecordOutcome(charge, "first", SILENCE));
        return charge;
    }

    private void reverse(Outcome<OperationCommands.Answer> outcome) {
        OperationId id = reversal().id();
        take(new GrantPermit(id, "first", Duration.ofDays(365), "its own"));
        take(new RecordOutcome(id, "first", outcome));
    }

    private Reversal reversal() {
        return order().reversals().get(order().reversals().size() - 1);
    }
}
