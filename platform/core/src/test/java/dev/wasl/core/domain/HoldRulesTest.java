package dev.wasl.core.domain;

import static dev.wasl.spi.notice.Fact.HoldStatus.CAPTURED;
import static dev.wasl.spi.notice.Fact.HoldStatus.OPEN;
import static dev.wasl.spi.notice.Fact.HoldStatus.RELEASED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.HoldRules.CheckDeadline;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.PaymentCommands.Cancel;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class HoldRulesTest extends InMemoryOrder {
    private static final Instant DEADLINE = NOW.plus(Duration.ofDays(5));
    private final PaymentId payment = payment().holding().create();

    @Test
    void aHoldBooksNothingAndKeepsOtherPaymentsOut() {
        PaymentId other = payment().holding().at(2).create();
        hear(payment, hold(OPEN));

        assertThat(emitted()).containsExactly("payment.authorized", "payment.cancelled");
        assertThat(status(payment)).isEqualTo(Payment.Status.AUTHORIZED);
        assertThat(order().status()).isEqualTo(Order.Status.AUTHORIZED);
        assertThat(order().payment(other).cancelReason()).isEqualTo(Payment.CancelReason.ORDER_AUTHORIZED);
        assertThat(order().hasTransaction(payment, "h")).isTrue();
        assertLedger("");
        assertIgnored(payment, hold(OPEN), new Fact.Closed());
        assertRejected(
                Code.ORDER_AUTHORIZED,
                "capture or cancel",
                () -> payment().at(3).create());
    }

    @Test
    void aSecondHoldIsReleased() {
        PaymentId other = payment().holding().at(2).create();
        hear(payment, hold(OPEN));
        hear(payment, new Fact.Authorized("again", PRICE, OPEN));
        hear(other, hold(OPEN));

        assertThat(order().holds().operations())
                .allMatch(Release.class::isInstance)
                .extracting(HoldOperation::payment, HoldOperation::hold, HoldOperation::amount)
                .containsExactly(tuple(payment, "again", PRICE), tuple(other, "h", PRICE));
        hear(payment, new Fact.Authorized("again", PRICE, RELEASED));
        assertThat(status(payment)).isEqualTo(Payment.Status.AUTHORIZED);
        assertThat(order().holds().operations().get(0).succeeded()).isTrue();
    }

    @Test
    void aCaptureOfOneHoldIsNotCountedAgainstAnother() {
        hear(payment, hold(OPEN));
        hear(payment, new Fact.Authorized("again", PRICE, OPEN));
        send(latest().id(), new Outcome.Refused<>("no"));
        charge(payment, "c", 10_000);
        resolve(Action.RETRY);

        assertThat(latest())
                .extracting(HoldOperation::hold, HoldOperation::amount, HoldOperation::status)
                .containsExactly("again", PRICE, Status.QUEUED);
    }

    @Test
    void aHoldForAnotherAmountIsReleasedAndTold() {
        hear(payment, new Fact.Authorized("h", egp(100), OPEN));

        assertThat(status(payment)).isEqualTo(Payment.Status.FAILED);
        assertThat(latest())
                .isInstanceOf(Release.class)
                .extracting(HoldOperation::amount)
                .isEqualTo(egp(100));
        assertCase(Kind.UNCONFIRMED_APPROVAL, egp(100), Action.DISMISS);
        charge(payment, "c", 100);
        assertThat(status(payment)).isEqualTo(Payment.Status.MISMATCH);
    }

    @Test
    void aCapturePaysOnceAndForAtMostTheHold() {
        assertRejected(Code.INVALID_STATE, "pending cannot be captured", () -> capture(null));
        hear(payment, hold(OPEN));
        assertThatThrownBy(() -> capture(10_001L))
                .isInstanceOf(InvalidField.class)
                .hasMessageContaining("at most");
        OperationId id = capture(10_000L);
        assertIgnored(new HoldRules.RequestCapture(payment, id, null));
        assertRejected(Code.INVALID_STATE, "being captured", () -> capture(1L));
        send(id, done(Status.ACCEPTED, null));
        assertThat(state(id).status()).isEqualTo(Status.ACCEPTED);
        assertLedger("");
        charge(payment, "c", 10_000);

        assertThat(state(id).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(order().holds().all()).extracting(Hold::status).containsExactly(CAPTURED);
        assertThat(order().holds().operations()).hasSize(1);
        assertLedger("gateway:1=10000, sales=-10000");
        assertRejected(Code.INVALID_STATE, "paid cannot be captured", () -> capture(null));
    }

    @Test
    void whatAPartialCaptureLeavesIsReleased() {
        hear(payment, hold(OPEN));
        send(capture(6_000L), done(Status.ACCEPTED, null));
        charge(payment, "c", 6_000);

        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
        assertLedger("gateway:1=6000, sales=-6000");
        assertThat(latest())
                .isInstanceOf(Release.class)
                .extracting(HoldOperation::amount)
                .isEqualTo(egp(4_000));
        send(latest().id(), done(Status.SUCCEEDED, null));
        assertThat(order().holds().all()).extracting(Hold::status).containsExactly(CAPTURED);
    }

    @Test
    void aDashboardCaptureIsFollowedWhicheverIsHeardFirst() {
        charge(payment, "c", 6_000);
        assertThat(openCases()).containsExactly(Kind.MISMATCH);
        hear(payment, hold(CAPTURED));

        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
        assertThat(openCases()).isEmpty();
        assertLedger("gateway:1=6000, sales=-6000");
        assertIgnored(payment, hold(OPEN), hold(RELEASED));
    }

    @Test
    void moreThanTheHoldOrAnotherCurrencyIsAMismatch() {
        hear(payment, hold(OPEN));
        hear(payment, new Fact.Charged("c", egp(10_001)), new Fact.Charged("d", Money.of(100, "USD")));

        assertThat(order().charges()).extracting(Charge::state).containsOnly(Charge.State.MISMATCHED);
    }

    @Test
    void aDashboardCaptureOfAnotherAmountFailsOurs() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        hear(payment, hold(CAPTURED), new Fact.Charged("c", egp(6_000)));

        assertThat(emitted()).contains("payment.paid", "payment.capture_failed");
        assertThat(state(id).problem()).contains("another amount");
    }

    @Test
    void aQueuedCaptureIsNotSentOnceTheHoldWasCapturedFrom() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        charge(payment, "c", 6_000);
        take(new OperationCommands.GrantPermit(id, "first", Duration.ZERO));

        assertThat(state(id).problem()).contains("ended before this was sent");
        assertThat(latest()).isInstanceOf(Release.class);
    }

    @Test
    void whatTheDashboardLeavesIsReleasedThoughOurCaptureIsUnknown() {
        hear(payment, hold(OPEN));
        OperationId id = capture(3_000L);
        send(id, new Outcome.Unknown<>("timeout"));
        take(new OperationCommands.Escalate(id));
        charge(payment, "c", 6_000);
        send(latest().id(), done(Status.ACCEPTED, null));
        hear(payment, hold(CAPTURED));

        assertThat(order().holds().operations())
                .extracting(HoldOperation::amount, HoldOperation::status)
                .containsExactly(tuple(egp(3_000), Status.FAILED), tuple(egp(4_000), Status.SUCCEEDED));
        assertThat(openCases()).isEmpty();
    }

    @Test
    void aDashboardVoidCancelsThePaymentAndFailsItsCapture() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        hear(payment, hold(RELEASED));

        assertThat(order().payment(payment).cancelReason()).isEqualTo(Payment.CancelReason.HOLD_RELEASED);
        assertThat(state(id).problem()).contains("released");
        assertThat(order().status()).isEqualTo(Order.Status.OPEN);
    }

    @Test
    void aHoldThatWasVoidedBeforeItWasHeardOfEndsTheSameWay() {
        hear(payment, hold(RELEASED));

        assertThat(emitted()).containsExactly("hold.updated", "payment.cancelled");
        assertIgnored(payment, hold(OPEN));
    }

    @Test
    void aCaptureThatComesFirstStopsACancellationUntilItFails() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        assertRejected(Code.INVALID_STATE, "being captured", () -> take(new Cancel(payment)));
        assertRejected(Code.INVALID_STATE, "being captured", () -> take(new OrderCommands.Cancel()));
        send(id, new Outcome.Refused<>("no"));
        assertThat(emitted()).containsExactly("payment.capture_failed");
        take(new OrderCommands.Cancel());

        assertThat(emitted()).containsExactly("payment.cancelled", "order.cancelled", "hold.operation_started");
    }

    @Test
    void aCancellationThatComesFirstStopsACapture() {
        hear(payment, hold(OPEN));
        take(new Cancel(payment));

        assertThat(latest()).isInstanceOf(Release.class);
        assertRejected(Code.INVALID_STATE, "cancelled cannot be captured", () -> capture(null));
        hear(payment, hold(CAPTURED), new Fact.Charged("c", PRICE));
        assertThat(emitted()).contains("payment.surplus");
    }

    @Test
    void aPendingCaptureFailsOnlyWithItsOwnAttempt() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        send(id, done(Status.ACCEPTED, "c"));
        hear(payment, new Fact.Pending("c"), new Fact.Declined("earlier"));
        assertThat(state(id).status()).isEqualTo(Status.ACCEPTED);
        hear(payment, new Fact.Declined("c"));

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
        assertThat(status(payment)).isEqualTo(Payment.Status.AUTHORIZED);
    }

    @Test
    void capturesAreTriedTwentyTimesAtMost() {
        hear(payment, hold(OPEN));
        for (int i = 0; i < 20; i++) {
            send(capture(null), new Outcome.Refused<>("no"));
        }

        assertRejected(Code.INVALID_STATE, "at most 20", () -> capture(null));
    }

    @Test
    void aPersonCannotDeclareACaptureMade() {
        hear(payment, hold(OPEN));
        OperationId id = capture(null);
        send(id, new Outcome.Unknown<>("timeout"));
        take(new OperationCommands.Escalate(id));

        assertCase(Kind.UNKNOWN_OUTCOME, PRICE, Action.RETRY, Action.FAILED);
        assertThat(openCase().summary()).contains("a capture of 100.00 EGP", "transaction h");
    }

    @Test
    void theAppIsWarnedADayAheadAndToldOfTheLapse() {
        hear(payment, hold(OPEN));
        pass(Duration.ofDays(4).minusSeconds(1));
        assertIgnored(new CheckDeadline(payment));
        pass(Duration.ofSeconds(1));
        take(new CheckDeadline(payment));
        assertThat(emitted()).containsExactly("payment.hold_expiring");
        assertIgnored(new CheckDeadline(payment));
        pass(Duration.ofDays(1));
        assertRejected(Code.INVALID_STATE, "lapsed", () -> capture(null));
        take(new CheckDeadline(payment));

        assertThat(emitted()).containsExactly("hold.updated", "payment.expired", "hold.operation_started");
        send(latest().id(), new Outcome.Refused<>("it has expired"));
        assertThat(openCases()).isEmpty();
        charge(payment, "heard late", 6_000);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void aLapseWaitsForACapture() {
        hear(payment, hold(OPEN));
        capture(null);
        pass(Duration.ofDays(6));

        assertIgnored(new CheckDeadline(payment));
        assertRejected(Code.INVALID_STATE, "being captured", () -> take(new HoldRules.LapseNow(payment)));
    }

    @Test
    void aSimulatorCanPlayTheLapse() {
        hear(payment, hold(OPEN));
        take(new HoldRules.LapseNow(payment));

        assertThat(order().failure(order().payment(payment))).contains(Payment.Failure.EXPIRED);
    }

    @Test
    void aDeadlineIsAssumedUntilTheGatewaySaysAndARenewalIsWarnedOfAgain() {
        hear(payment, new Fact.Authorized("h", PRICE, OPEN));
        assertThat(order().activeHold()).map(Hold::captureBefore).contains(NOW.plus(Duration.ofDays(7)));
        pass(Duration.ofDays(6));
        take(new CheckDeadline(payment));
        hear(payment, new Fact.Authorized("h", PRICE, OPEN, null, now().plusSeconds(60)));
        assertIgnored(new CheckDeadline(payment));
        hear(payment, new Fact.Authorized("h", PRICE, OPEN, null, now().plusSeconds(120)));
        take(new CheckDeadline(payment));

        assertThat(emitted()).containsExactly("payment.hold_expiring");
    }

    @Test
    void anOrderOutlastsItsTimeOnlyWhileItHasAHold() {
        openOrder();
        hear(payment, hold(OPEN));
        pass(Duration.ofDays(1));
        assertIgnored(new OrderCommands.Expire());
        take(new Cancel(payment));

        assertThat(emitted()).containsExactly("payment.cancelled", "order.expired", "hold.operation_started");
    }

    @Test
    void aHoldThatIsPlacedAfterTheOrdersTimeIsReleased() {
        openOrder();
        pass(Duration.ofDays(1));
        hear(payment, new Fact.Authorized("h", PRICE, OPEN, now(), null));

        assertThat(emitted())
                .containsExactly("payment.cancelled", "order.expired", "hold.updated", "hold.operation_started");
    }

    @Test
    void aReleaseThatFailsGoesToAPersonUntilTheHoldIsGone() {
        hear(payment, hold(OPEN));
        take(new Cancel(payment));
        send(latest().id(), new Outcome.Refused<>("no"));
        assertCase(Kind.HOLD_NOT_RELEASED, PRICE, Action.RETRY, Action.DISMISS);
        resolve(Action.RETRY);
        send(latest().id(), new Outcome.Unknown<>("timeout"));
        take(new OperationCommands.Escalate(latest().id()));
        assertThat(openCase().summary()).contains("a release of");
        resolve(Action.FAILED);
        send(latest().id(), new Outcome.Refused<>("no"));
        assertThat(order().holds().operations()).hasSize(3);
        assertThat(openCases()).containsExactly(Kind.HOLD_NOT_RELEASED);
        hear(payment, hold(RELEASED));

        assertThat(openCases()).isEmpty();
    }

    @Test
    void afterARestoreACaptureIsWithheldOnceAndThenUntilTheCaseIsResolved() {
        hear(payment, hold(OPEN), new Fact.Pending("h"));
        OperationId plain = capture(null);
        assertIgnored(afterRestore(plain, true, false));
        hear(payment, new Fact.Pending("lost"));
        take(afterRestore(plain, true, true));
        assertThat(latest().problem()).contains("lost in a restore");
        take(afterRestore(capture(null), false, false));
        assertThat(latest().state().withheld()).isTrue();

        assertIgnored(afterRestore(capture(null), false, true));
    }

    @Test
    void afterARestoreAReleaseThatCouldUndoALostCaptureGoesToAPerson() {
        hear(payment, hold(OPEN));
        take(new Cancel(payment));
        assertIgnored(afterRestore(latest().id(), true, false));
        assertIgnored(afterRestore(latest().id(), false, true));

        take(afterRestore(latest().id(), false, false));
        assertThat(openCase().summary()).contains("lost in a restore");
        resolve(Action.RETRY);

        assertThat(latest().status()).isEqualTo(Status.QUEUED);
        assertIgnored(afterRestore(latest().id(), false, false));
    }

    @Test
    void afterARestoreWhatNoCaptureCouldTakeIsStillReleased() {
        hear(payment, hold(OPEN), new Fact.Authorized("again", PRICE, OPEN));
        assertIgnored(afterRestore(latest().id(), false, false));

        hear(payment, new Fact.Authorized("again", PRICE, RELEASED));
        charge(payment, "c", 6_000);
        assertThat(latest().amount()).isEqualTo(egp(4_000));
        assertIgnored(afterRestore(latest().id(), false, false));
    }

    @Test
    void aHoldThatIsCalledCapturedLacksItsChargeUntilThatComes() {
        hear(payment, hold(OPEN));
        assertThat(order().holds().all()).noneMatch(order()::lacksChargeOf);
        hear(payment, hold(CAPTURED));
        assertThat(order().holds().all()).allMatch(order()::lacksChargeOf);
        charge(payment, "c", 10_000);
        assertThat(order().holds().all()).noneMatch(order()::lacksChargeOf);
    }

    @Test
    void aHoldEndsTheConfirmationThatAskedForIt() {
        hear(payment, new Fact.Approved("a", PRICE));
        OperationId id = order().confirmations().get(0).id();
        send(id, new Outcome.Unknown<>("timeout"));
        hear(payment, hold(OPEN));

        assertThat(state(id).status()).isEqualTo(Status.SUCCEEDED);
    }

    @Test
    void aHoldThatWaslDidNotAskForIsOnlyAnAttempt() {
        PaymentId automatic = payment().create();
        assertThat(order().payment(payment).cancelReason()).isEqualTo(Payment.CancelReason.NEW_TERMS);
        hear(automatic, hold(OPEN));
        assertThat(order().payment(automatic).hasPendingAttempt()).isTrue();
        assertIgnored(automatic, hold(CAPTURED));
        hear(automatic, hold(RELEASED));

        assertThat(status(automatic)).isEqualTo(Payment.Status.FAILED);
        assertThat(order().holds().all()).isEmpty();
    }

    private void openOrder() {
        orderCustomers.put("opn_1", NOBODY);
        take(new OrderCommands.Open(
                new OrderSpec(
                        "opn_1",
                        new OrderName("A-1"),
                        new Terms(PRICE, null, true),
                        List.of(),
                        null,
                        null,
                        false,
                        "token",
                        NOW,
                        NOW.plusSeconds(3600)),
                NOBODY));
    }

    private static Fact hold(HoldStatus status) {
        return new Fact.Authorized("h", PRICE, status, NOW, DEADLINE);
    }

    private OperationId capture(Long minor) {
        OperationId id = new OperationId(newId("cap"));
        assertThat(take(new HoldRules.RequestCapture(payment, id, minor))).isEqualTo(payment.value());
        return id;
    }

    private HoldOperation latest() {
        List<HoldOperation> all = order().holds().operations();
        return all.get(all.size() - 1);
    }
}
