package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationCommands.Abandon;
import dev.wasl.core.domain.OperationCommands.Escalate;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.MarkSenderLost;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The protocol that keeps a request from being made twice, shown on a refund of 30.00 EGP. */
class MoneyOperationTest extends InMemoryOrder {
    private static final Duration DAY = Duration.ofDays(1);

    private final PaymentId payment = paid();
    private final OperationId id = requestRefund(payment, 3_000L);

    @Test
    void aPermitLetsOneAttemptStartWithinTenSeconds() {
        assertThat(state(id).isPermittedTo("first")).isFalse();
        take(new GrantPermit(id, "first", Duration.ZERO));

        assertThat(state(id).permit()).isEqualTo(new OperationState.Permit("first", NOW.plusSeconds(10), false));
        assertThat(state(id).isPermittedTo("first")).isTrue();
        assertThat(state(id).isPermittedTo("second")).isFalse();
        assertIgnored(new RecordOutcome(id, "second", new Outcome.Refused<>("no")));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        # the gateway's window, seconds in the queue, seconds that the permit lasts, repeatable
        86400,     0, 3600, true
        86400, 85000, 1365, true
        86400, 86354,   11, true
        86400, 86355,   10, false
        """)
    void resendingEndsWithinAnHourAndBeforeTheGatewayForgetsTheKey(
            long window, long queued, long lasts, boolean repeatable) {
        pass(Duration.ofSeconds(queued));
        take(new GrantPermit(id, "first", Duration.ofSeconds(window)));

        assertThat(state(id).permit())
                .isEqualTo(new OperationState.Permit("first", now().plusSeconds(lasts), repeatable));
    }

    @Test
    void anUnknownOutcomeIsResentOnlyWhileThePermitLasts() {
        take(new GrantPermit(id, "first", DAY));
        assertThat(state(id).mayBeResent(NOW)).isFalse();
        take(new RecordOutcome(id, "first", new Outcome.Unknown<>("timeout")));

        assertThat(state(id).mayBeResent(NOW.plusSeconds(3599))).isTrue();
        assertThat(state(id).mayBeResent(NOW.plusSeconds(3600))).isFalse();
        assertThat(OperationCommands.escalationTime(state(id))).isEqualTo(NOW.plusSeconds(3635));
    }

    @Test
    void withoutDeduplicationAnUnknownOutcomeGoesStraightToAPerson() {
        send(id, new Outcome.Unknown<>("timeout"));
        assertThat(state(id).mayBeResent(NOW)).isFalse();
        take(new Escalate(id));

        assertCase(Kind.UNKNOWN_OUTCOME, egp(3_000), Action.SUCCEEDED, Action.FAILED);
        assertThat(openCase().summary())
                .isEqualTo(
                        "Wasl cannot tell whether a refund of 30.00 EGP was made. Look up transaction c at the gateway.");
        assertIgnored(new Escalate(id));
        assertIgnored(new Abandon(id, "too late"));
        assertIgnored(new GrantPermit(id, "second", DAY));
    }

    @Test
    void aLostSenderIsNotReplacedWithoutDeduplication() {
        assertIgnored(new MarkSenderLost(id));
        take(new GrantPermit(id, "first", Duration.ZERO));
        take(new MarkSenderLost(id));

        assertThat(state(id).status()).isEqualTo(Status.UNKNOWN);
        assertThat(state(id).mayBeResent(NOW)).isFalse();
    }

    @Test
    void aBusyGatewayPutsItBackInTheQueueWhereItCanBeAbandoned() {
        send(id, new Outcome.TryLater<>("busy", null));
        assertThat(state(id))
                .extracting(OperationState::status, OperationState::problem)
                .containsExactly(Status.QUEUED, "busy");
        pass(DAY);
        assertIgnored(new Escalate(id));

        take(new Abandon(id, "a day has passed"));
        assertThat(emitted()).containsExactly("refund.failed", "case.opened");
        assertThat(state(id).at()).isEqualTo(now());
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void refundsOfOneChargeTakeTurnsUnlessTheGatewayDeduplicates() {
        OperationId second = requestRefund(payment, 1_000L);
        take(new GrantPermit(id, "first", Duration.ZERO));
        assertIgnored(new GrantPermit(second, "first", Duration.ZERO));

        take(new GrantPermit(second, "first", DAY));
        assertThat(state(second).status()).isEqualTo(Status.SENT);
    }

    @ParameterizedTest
    @CsvSource({"7000, SENT", "7001, FAILED"})
    void itIsSentOnlyIfTheGatewayStillHoldsItsAmount(long takenBack, Status status) {
        hear(payment, disputed("c", takenBack, DisputeStatus.OPEN));
        take(new GrantPermit(id, "first", Duration.ZERO));

        assertThat(state(id).status()).isEqualTo(status);
    }

    @Test
    void oneThatStaysPendingGoesToAPersonAfterAWeekUntilTheGatewayEndsIt() {
        send(id, done(Status.ACCEPTED, "g"));
        pass(Duration.ofDays(7).minusSeconds(1));
        assertIgnored(new Escalate(id));
        pass(Duration.ofSeconds(1));
        take(new Escalate(id));
        assertThat(openCases()).containsExactly(Kind.UNKNOWN_OUTCOME);

        hear(payment, refunded("g", 3_000, RefundStatus.SUCCEEDED));
        assertThat(emitted()).containsExactly("refund.succeeded", "payment.refunded", "case.resolved");
        assertLedger("gateway:1=7000, sales=-7000");
    }

    @Test
    void theGatewaysWordOnlyMovesForward() {
        send(id, done(Status.SUCCEEDED, "g"));
        pass(DAY);
        assertIgnored(
                payment, refunded("g", 3_000, RefundStatus.PENDING), refunded("g", 3_000, RefundStatus.SUCCEEDED));

        hear(payment, refunded("g", 3_000, RefundStatus.FAILED));
        assertLedger("gateway:1=10000, sales=-10000");
        pass(DAY);
        assertIgnored(payment, refunded("g", 3_000, RefundStatus.SUCCEEDED), refunded("g", 3_000, RefundStatus.FAILED));
    }

    @Test
    void aPersonWhoFoundThatItSucceededIsToldWhenItFails() {
        send(id, new Outcome.Unknown<>("timeout"));
        take(new Escalate(id));
        resolve(Action.SUCCEEDED);
        assertLedger("gateway:1=7000, sales=-7000");

        hear(payment, new Fact.Refunded("g", "c", egp(3_000), RefundStatus.FAILED, id.value(), null));
        assertThat(openCases()).containsExactly(Kind.REFUND_FAILED);
    }

    @Test
    void aPersonWhoFoundThatItFailedIsNotAskedAgain() {
        send(id, new Outcome.Unknown<>("timeout"));
        take(new Escalate(id));
        resolve(Action.FAILED);

        assertThat(emitted()).containsExactly("case.resolved", "refund.failed");
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aNoticeWithOurIdAndAnotherAmountIsAnotherRefund() {
        hear(payment, new Fact.Refunded("g", "c", egp(2_000), RefundStatus.SUCCEEDED, id.value(), null));

        assertLedger("gateway:1=8000, refunds_in_flight=-3000, sales=-5000");
    }
}
