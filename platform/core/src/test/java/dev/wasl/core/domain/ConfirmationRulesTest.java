package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.ConfirmationRules.Approve;
import dev.wasl.core.domain.OperationCommands.GrantPermit;
import dev.wasl.core.domain.OperationCommands.RecordOutcome;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ConfirmationRulesTest extends InMemoryOrder {
    private static final Fact.Approved APPROVED = new Fact.Approved("a", PRICE);
    private static final Outcome<OperationCommands.Answer> LOST = new Outcome.Unknown<>("no answer");

    private final PaymentId payment = payment().create();

    @Test
    void anApprovalIsConfirmedOnceAndOnlyItsChargePays() {
        OperationId id = approve(payment);
        assertIgnored(payment, APPROVED);
        send(id, done(Status.ACCEPTED, null));
        assertIgnored(new Approve(payment, APPROVED, now()));
        assertThat(state(id).status()).isEqualTo(Status.ACCEPTED);
        assertLedger("");

        charge(payment, "c", PRICE.minor());
        assertIgnored(new RecordOutcome(id, "first", done(Status.ACCEPTED, null)));

        assertThat(state(id).status()).isEqualTo(Status.SUCCEEDED);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void anApprovalOfACancelledExpiredOrOutpaidPaymentLapses() {
        PaymentId expired = payment().at(2).create();
        PaymentId outpaid = payment().at(3).create();
        take(new PaymentCommands.Cancel(payment));
        take(new PaymentCommands.Expire(expired));
        assertIgnored(payment, APPROVED);
        assertIgnored(expired, APPROVED);

        charge(expired, "c", PRICE.minor());

        assertIgnored(outpaid, APPROVED);
        assertIgnored(expired, APPROVED);
    }

    @Test
    void oneThatIsCancelledWhileQueuedIsNeverPermitted() {
        OperationId id = approve(payment);
        take(new PaymentCommands.Cancel(payment));

        take(new GrantPermit(id, "first", Duration.ZERO));

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
        assertThat(emitted()).containsExactly("confirmation.updated");
    }

    @Test
    void ofTwoApprovalsForOneOrderTheSecondWaitsAndThenLapses() {
        OperationId first = approve(payment);
        OperationId second = approve(payment().at(2).create());
        send(first, LOST);
        assertIgnored(new GrantPermit(second, "first", Duration.ofHours(6)));

        charge(payment, "c", PRICE.minor());
        take(new GrantPermit(second, "first", Duration.ofHours(6)));

        assertThat(state(second).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void whileItsAnswerIsMissingThePaymentCannotBeCancelledReplacedOrExpired() {
        send(approve(payment), LOST);

        assertRejected(
                Rejection.Code.INVALID_STATE,
                "may be taking the money",
                () -> take(new PaymentCommands.Cancel(payment)));
        assertRejected(
                Rejection.Code.INVALID_STATE,
                "may be taking the money",
                () -> payment().of(egp(1)).create());
        assertIgnored(new PaymentCommands.Expire(payment));
    }

    @Test
    void anUnknownOneIsNotWantedOnceTheOrderIsPaidAnotherWay() {
        OperationId id = approve(payment);
        send(id, LOST);
        assertThat(order().operation(id).isWanted(order(), now())).isTrue();

        charge(payment().at(2).create(), "c", PRICE.minor());

        assertThat(order().operation(id).isWanted(order(), now())).isFalse();
        assertThat(state(id).status()).isEqualTo(Status.UNKNOWN);
    }

    @Test
    void aPersonCanFailAnUnknownOneButNotInventItsCharge() {
        OperationId id = approve(payment);
        send(id, LOST);
        hear(payment, new Fact.Declined("an earlier attempt"));
        take(new OperationCommands.Escalate(id));
        assertCase(Case.Kind.UNKNOWN_OUTCOME, PRICE, Case.Action.RETRY, Case.Action.FAILED);

        resolve(Case.Action.FAILED);

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void aPendingAttemptAndThenItsDeclineSettleAnUnknownOneForGood() {
        OperationId id = approve(payment);
        send(id, LOST);

        hear(payment, new Fact.Pending("capture"), APPROVED);
        assertThat(state(id).status()).isEqualTo(Status.ACCEPTED);
        hear(payment, new Fact.Declined("capture"));

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
        assertIgnored(new Approve(payment, APPROVED, now()));
    }

    @Test
    void aLostApprovalCountsAgainOnlyAfterThePayerHasActedAndAtMostTenTimes() {
        Instant before = now();
        pass(Duration.ofSeconds(1));
        send(approve(payment), done(Status.FAILED, null));
        assertThat(emitted()).containsExactly("confirmation.updated", "attempt.seen", "payment.failed");
        assertIgnored(payment, APPROVED);
        assertIgnored(new Approve(payment, APPROVED, before));

        for (int i = 0; i < 12; i++) {
            take(new Approve(payment, APPROVED, now()));
            send(latest(), done(Status.FAILED, null));
        }

        assertThat(order().confirmations()).hasSize(10);
    }

    @Test
    void aDeclinedApprovalIsSpentAndAnotherIsNot() {
        send(approve(payment), done(Status.FAILED, "a"));

        assertIgnored(new Approve(payment, APPROVED, now()));
        hear(payment, new Fact.Approved("b", PRICE));

        assertThat(emitted()).containsExactly("confirmation.started");
    }

    @Test
    void anotherAmountIsNeverConfirmedAndAPersonIsTold() {
        hear(payment, new Fact.Approved("a", egp(1)));

        assertThat(order().confirmations()).isEmpty();
        assertCase(Case.Kind.UNCONFIRMED_APPROVAL, egp(1), Case.Action.RETRY, Case.Action.DISMISS);
    }

    @Test
    void aRefusalIsACaseUntilTheOrderIsPaid() {
        send(approve(payment), new Outcome.Refused<>("not enabled"));
        assertThat(openCase().summary()).contains("not enabled");

        charge(payment, "c", PRICE.minor());

        assertThat(openCases()).isEmpty();
    }

    @Test
    void aFinalDeclineFailsThePaymentAndItNeverExpires() {
        OperationId id = approve(payment);
        send(id, LOST);

        hear(payment, new Fact.Closed(), new Fact.Pending("t"), new Fact.FinalDecline("t"));

        assertThat(emitted()).containsExactly("checkout.declined", "confirmation.updated", "payment.failed");
        assertThat(order().failure(order().payment(payment))).contains(Payment.Failure.DECLINED);
        assertThat(state(id).status()).isEqualTo(Status.FAILED);
        assertIgnored(new PaymentCommands.Expire(payment));
    }

    @Test
    void tryingAgainOpensACheckoutThatTheOldDeclineLeavesOpen() {
        assertIgnored(new PaymentCommands.RetryCheckout(payment, "too soon"));
        hear(payment, new Fact.Declined("t"));
        hear(payment, new Fact.FinalDecline("t"));

        take(new PaymentCommands.RetryCheckout(payment, "second"));

        assertIgnored(payment, new Fact.FinalDecline("t"));
        assertIgnored(new PaymentCommands.RetryCheckout(payment, "a double click"));
        assertThat(order().needsCheckout(order().payment(payment))).isTrue();
        assertThat(order().payment(payment).latestCheckout().reference()).isEqualTo("second");
    }

    @Test
    void triesEndAtTenCheckoutsAndAtTheExpiry() {
        for (int i = 0; i < 12; i++) {
            hear(payment, new Fact.FinalDecline("t" + i));
            take(new PaymentCommands.RetryCheckout(payment, "r" + i));
        }
        assertThat(order().payment(payment).checkouts()).hasSize(10);

        PaymentId late = payment().at(2).create();
        hear(late, new Fact.FinalDecline("t"));
        pass(Duration.ofHours(1));
        assertIgnored(new PaymentCommands.RetryCheckout(late, "r"));
    }

    @Test
    void theDeclineOfAnAttemptFromBeforeItWasSentDoesNotFreeTheOrderForASecond() {
        hear(payment, new Fact.Pending("earlier"));
        OperationId first = approve(payment);
        OperationId second = approve(payment().at(2).create());
        send(first, LOST);

        hear(payment, new Fact.Declined("earlier"));

        assertThat(state(first).status()).isEqualTo(Status.UNKNOWN);
        assertIgnored(new GrantPermit(second, "first", Duration.ZERO));
    }

    @Test
    void anAcceptedOneFailsOnlyWithItsLastPendingAttempt() {
        hear(payment, new Fact.Pending("earlier"));
        OperationId id = approve(payment);
        send(id, LOST);
        hear(payment, new Fact.Pending("capture"));

        hear(payment, new Fact.Declined("earlier"));
        assertThat(state(id).status()).isEqualTo(Status.ACCEPTED);
        hear(payment, new Fact.Declined("capture"));

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void theDeclineOfTheApprovalItselfSettlesAnUnknownOne() {
        hear(payment, new Fact.Pending(APPROVED.id()));
        OperationId id = approve(payment);
        send(id, LOST);

        hear(payment, new Fact.Declined(APPROVED.id()));

        assertThat(state(id).status()).isEqualTo(Status.FAILED);
    }

    @Test
    void oneOfACancelledPaymentDoesNotHoldUpTheNext() {
        send(approve(payment), done(Status.ACCEPTED, null));
        take(new PaymentCommands.Cancel(payment));
        OperationId second = approve(payment().at(2).create());

        take(new GrantPermit(second, "first", Duration.ZERO));

        assertThat(state(second).status()).isEqualTo(Status.SENT);
    }

    @Test
    void aRetryThatIsRefusedAgainIsACaseAgain() {
        send(approve(payment), new Outcome.Refused<>("not enabled"));
        resolve(Case.Action.RETRY);

        take(new Approve(payment, APPROVED, now()));
        send(latest(), new Outcome.Refused<>("still not enabled"));

        assertThat(openCase().summary()).contains("still not enabled");
    }

    @Test
    void anApprovalBesideAnAttemptUnderWayIsNotOfferedForAnotherConfirmation() {
        Fact pending = new Fact.Pending("capture");

        assertThat(new ApplyFacts(payment, List.of(APPROVED, pending)).usableApprovals())
                .isEmpty();
        assertThat(new ApplyFacts(payment, List.of(APPROVED, pending, new Fact.Declined("capture"))).usableApprovals())
                .containsExactly(APPROVED);
    }

    private OperationId approve(PaymentId approved) {
        hear(approved, APPROVED);
        return latest();
    }

    private OperationId latest() {
        return order().confirmations().get(order().confirmations().size() - 1).id();
    }
}
