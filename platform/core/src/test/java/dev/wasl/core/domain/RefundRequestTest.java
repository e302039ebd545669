package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import org.junit.jupiter.api.Test;

/** What may be refunded, and what a refund that failed leaves owing. */
class RefundRequestTest extends InMemoryOrder {

    @Test
    void aRefundReservesItsAmountOnce() {
        Command request = new RefundRules.Request(paid(), new OperationId("re"), 3_000L, "damaged");

        assertThat(take(request)).isEqualTo("re");
        assertThat(emitted()).containsExactly("refund.started");
        assertLedger("gateway:1=10000, refunds_in_flight=-3000, sales=-7000");
        assertIgnored(request);
    }

    @Test
    void refundsAndDisputesLimitWhatRemains() {
        PaymentId payment = paid();
        hear(payment, total("c", 1_000), disputed("c", 2_000, DisputeStatus.OPEN));
        requestRefund(payment, 3_000L);

        assertRejected(Code.REFUND_TOO_LARGE, "40.00 EGP remains", () -> requestRefund(payment, 4_001L));
        requestRefund(payment, null);
        assertThat(lastRefund().amount()).isEqualTo(egp(4_000));
        assertRejected(Code.REFUND_TOO_LARGE, "0.00 EGP remains", () -> requestRefund(payment, null));
    }

    @Test
    void onlyAPaidPaymentIsRefunded() {
        PaymentId payment = payment().create();
        assertRejected(Code.INVALID_STATE, "is pending", () -> requestRefund(payment, null));

        charge(payment, "c", 10_000);
        send(requestRefund(payment, null), done(Status.SUCCEEDED, "g"));
        assertThat(emitted()).containsExactly("refund.succeeded", "payment.refunded");
        assertRejected(Code.INVALID_STATE, "is refunded", () -> requestRefund(payment, 1L));
    }

    @Test
    void aTopUpIsRefundedOnlyAsFarAsItIsUnspent() {
        PaymentId payment = payment().toppingUp("u7").create();
        charge(payment, "c", 10_000);
        wallets.put("u7", -6_000L);

        assertRejected(Code.INSUFFICIENT_FUNDS, "holds 40.00 EGP", () -> requestRefund(payment, 4_001L));
        requestRefund(payment, 4_000L);
        assertLedger("gateway:1=10000, refunds_in_flight=-4000, wallet:u7=-6000");
    }

    @Test
    void aTopUpThatNeverReachedItsWalletTakesNothingFromIt() {
        charge(payment().toppingUp("u7").create(), "c", 9_000);
        resolve(Action.REFUND);

        assertLedger("gateway:1=9000, refunds_in_flight=-9000");
    }

    @Test
    void aWalletGetsItsRefundAtOnce() {
        wallets.put("u7", 10_000L);
        requestRefund(payment().from("u7").create(), 3_000L);

        assertThat(emitted()).containsExactly("refund.succeeded", "payment.refunded");
        assertLedger("sales=-7000, wallet:u7=7000");
    }

    @Test
    void aFailedRefundIsOwedUntilAPersonDecides() {
        send(requestRefund(paid(), 3_000L), new Outcome.Refused<>("card closed"));
        assertCase(Kind.REFUND_FAILED, egp(3_000), Action.REFUND, Action.REFUNDED_OUTSIDE, Action.DISMISS);
        assertThat(openCase().summary()).isEqualTo("A refund of 30.00 EGP failed: card closed");

        resolve(Action.DISMISS);
        assertThat(openCases()).isEmpty();
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aRefundOfAnotherAmountDoesNotReplaceItButLimitsWhatIsOwed() {
        PaymentId payment = paid();
        send(requestRefund(payment, 3_000L), new Outcome.Refused<>("no"));
        hear(payment, total("c", 8_000));
        resolve(Action.REFUNDED_OUTSIDE);

        assertThat(status(payment)).isEqualTo(Payment.Status.REFUNDED);
        assertLedger("gateway:1=2000, outside=-2000");
    }

    @Test
    void nothingIsOwedOnceTheWholeChargeHasGoneBack() {
        PaymentId payment = paid();
        send(requestRefund(payment, 3_000L), new Outcome.Refused<>("no"));
        hear(payment, total("c", 10_000));

        assertThat(openCases()).isEmpty();
    }
}
