package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Rejection.Code;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.RefundStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where arriving money goes, and what a person may do with money that is held. */
class ChargeRulesTest extends InMemoryOrder {
    private final PaymentId payment = payment().create();

    @Test
    void theRightAmountPaysTheOrderOnceAndCancelsItsOtherPayments() {
        payment().at(2).create();
        charge(payment, "c", 10_000);

        assertThat(emitted()).containsExactly("payment.paid", "payment.cancelled");
        assertThat(order().payments())
                .extracting(Payment::cancelReason)
                .containsExactly(null, Payment.CancelReason.ORDER_PAID);
        assertThat(order().payments())
                .extracting(order()::status)
                .containsExactly(Payment.Status.PAID, Payment.Status.CANCELLED);
        assertLedger("gateway:1=10000, sales=-10000");
        assertIgnored(payment, new Fact.Charged("c", PRICE));
    }

    @ParameterizedTest
    @ValueSource(longs = {9_999, 10_001})
    void anyOtherAmountIsHeldForAPerson(long minor) {
        charge(payment, "c", minor);

        assertThat(emitted()).containsExactly("payment.mismatch", "case.opened");
        assertCase(Kind.MISMATCH, egp(minor), Action.ACCEPT, Action.REFUND);
        assertThat(openCase().summary()).isEqualTo(egp(minor) + " arrived where 100.00 EGP was asked, and is held.");
        assertLedger("gateway:1=" + minor + ", held=-" + minor);
    }

    @Test
    void anAcceptedMismatchPaysTheOrderWithWhatArrived() {
        charge(payment, "c", 9_000);
        resolve(Action.ACCEPT);

        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
        assertLedger("gateway:1=9000, sales=-9000");
    }

    @Test
    void anOverpaymentCanBeAcceptedAfterTheExcessWasRefundedAtTheGateway() {
        hear(payment, new Fact.Charged("c", egp(12_000)), total("c", 2_000));
        assertCase(Kind.MISMATCH, PRICE, Action.ACCEPT, Action.REFUND);

        resolve(Action.ACCEPT);
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aRefundedMismatchFailsThePayment() {
        charge(payment, "c", 9_000);
        resolve(Action.REFUND);
        assertLedger("gateway:1=9000, refunds_in_flight=-9000");

        send(lastRefund().id(), done(Status.SUCCEEDED, "g"));
        assertThat(emitted()).containsExactly("refund.succeeded", "payment.failed");
        assertThat(order().failure(order().payment(payment))).contains(Payment.Failure.RETURNED);
        assertLedger("");
    }

    @Test
    void aMismatchWhoseRefundFailsCannotBeDismissed() {
        charge(payment, "c", 9_000);
        resolve(Action.REFUND);
        send(lastRefund().id(), new Outcome.Refused<>("card closed"));
        resolve(Action.REFUND);
        send(lastRefund().id(), new Outcome.Refused<>("still closed"));

        assertCase(Kind.REFUND_FAILED, egp(9_000), Action.REFUND, Action.REFUNDED_OUTSIDE);
        assertThat(openCase().summary()).endsWith("Returning it failed: still closed");

        resolve(Action.REFUNDED_OUTSIDE);
        assertLedger("gateway:1=9000, outside=-9000");
    }

    @Test
    void anotherCurrencyCannotBeAccepted() {
        hear(payment, new Fact.Charged("c", Money.of(10_000, "USD")));

        assertRejected(Code.INVALID_STATE, "another currency", () -> resolve(Action.ACCEPT));
        assertLedger("gateway:1 USD=10000, held USD=-10000");
    }

    @Test
    void aMismatchCannotBeAcceptedOnceItsPaymentIsCancelled() {
        charge(payment, "c", 9_000);
        payment().of(egp(5_000)).create();

        assertRejected(Code.INVALID_STATE, "was cancelled", () -> resolve(Action.ACCEPT));
    }

    @Test
    void aMismatchCannotPayAnOrderASecondTime() {
        charge(payment, "short", 9_000);
        charge(payment, "c", 10_000);

        assertRejected(Code.ORDER_PAID, "was paid", () -> resolve(Action.ACCEPT));
    }

    @Test
    void aChargeThatArrivesWhollyRefundedPaysOnlyIfThatRefundFails() {
        hear(payment, new Fact.Charged("c", PRICE), refunded("g", 10_000, RefundStatus.SUCCEEDED));
        assertThat(emitted()).containsExactly("refund.succeeded", "charge.updated", "payment.failed");
        assertThat(order().mayYetBePaid(order().payment(payment))).isTrue();
        assertLedger("");

        hear(payment, refunded("g", 10_000, RefundStatus.FAILED));
        assertThat(emitted()).containsExactly("refund.failed", "payment.paid", "case.opened");
        assertLedger("gateway:1=10000, sales=-10000");
    }

    @Test
    void aChargeThatArrivesPartlyRefundedPaysAndAnnouncesTheRefund() {
        hear(payment, refunded("g", 3_000, RefundStatus.SUCCEEDED), refunded("h", 1_000, RefundStatus.PENDING));
        assertLedger("");

        charge(payment, "c", 10_000);
        assertThat(emitted()).containsExactly("payment.paid", "payment.refunded");
        assertLedger("gateway:1=7000, refunds_in_flight=-1000, sales=-6000");
    }
}
