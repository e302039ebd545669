package dev.wasl.core.domain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.PaymentCommands.Cancel;
import dev.wasl.core.domain.PaymentCommands.Expire;
import dev.wasl.core.domain.PaymentCommands.RecordCheckout;
import dev.wasl.core.domain.PaymentCommands.RecordRefusal;
import dev.wasl.core.domain.PaymentCommands.RenewCheckout;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A payment's checkout and the payer's attempts, until money arrives. */
class CheckoutRulesTest extends InMemoryOrder {
    private final PaymentId payment = payment().create();

    @Test
    void aCheckoutIsNeededUntilOneOpens() {
        assertThat(order().needsCheckout(current())).isTrue();
        take(opened("ref", "g1"));

        assertThat(current().checkouts()).containsExactly(new CheckoutKey("ref", false, "g1"));
        assertThat(order().needsCheckout(current())).isFalse();
        assertIgnored(opened("ref", "g1"));
        assertIgnored(new RenewCheckout(payment, "next"));
        assertIgnored(new RecordRefusal(payment, "late", false));
    }

    @Test
    void ofTwoCheckoutsThePayerKeepsTheFirstAndBothAreWatched() {
        take(new RenewCheckout(payment, "next"));
        assertIgnored(new RenewCheckout(payment, "next"));
        take(opened("next", "g2"));
        take(opened("ref", "g1"));
        charge(payment, "c", 10_000);

        assertThat(current().action()).isEqualTo(new Checkouts.Action.Code("code of g2"));
        assertThat(current().checkouts())
                .containsExactly(new CheckoutKey("ref", false, "g1"), new CheckoutKey("next", false, "g2"));
        assertThat(order().mayYetBePaid(current())).isTrue();
    }

    @Test
    void aSingleCheckoutIsWatchedUntilItIsCharged() {
        take(new Cancel(payment));
        assertThat(order().mayYetBePaid(current())).isTrue();
        assertThat(order().needsCheckout(current())).isFalse();

        charge(payment, "c", 10_000);
        assertThat(order().mayYetBePaid(current())).isFalse();
    }

    @Test
    void aRefusedCheckoutFailsThePaymentWithTheGatewaysReason() {
        take(new RecordRefusal(payment, "bad phone", false));

        assertThat(emitted()).containsExactly("checkout.refused", "payment.failed");
        assertThat(order().failure(current())).contains(Payment.Failure.GATEWAY_REFUSED);
        assertThat(current().refusal()).isEqualTo("bad phone");
        assertThat(order().mayYetBePaid(current())).isFalse();
        assertIgnored(new RecordRefusal(payment, "again", false));
    }

    @Test
    void aPaymentWhoseGatewayWasUnavailableIsStillWatchedAndCanBePaid() {
        take(new RecordRefusal(payment, "timed out", true));

        assertThat(emitted()).containsExactly("checkout.refused", "payment.failed");
        assertThat(order().failure(current())).contains(Payment.Failure.GATEWAY_UNAVAILABLE);
        assertThat(order().mayYetBePaid(current())).isTrue();
        charge(payment, "c", 10_000);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void aPaymentWithoutACheckoutIsAbandonedAndStillWatched() {
        take(new PaymentCommands.Abandon(payment));

        assertThat(current().cancelReason()).isEqualTo(Payment.CancelReason.FALLBACK);
        assertThat(order().mayYetBePaid(current())).isTrue();
        assertIgnored(new PaymentCommands.Abandon(payment));
    }

    @Test
    void aCheckoutThatAPayerMayHaveSeenIsNeverAbandoned() {
        take(opened("ref", "g1"));
        assertIgnored(new PaymentCommands.Abandon(payment));
    }

    @Test
    void aPaymentFailsOnlyWhenEveryAttemptIsDeclined() {
        hear(payment, new Fact.Pending("a"), new Fact.Declined("b"));
        assertThat(status(payment)).isEqualTo(Payment.Status.PENDING);

        hear(payment, new Fact.Declined("a"));
        assertThat(emitted()).containsExactly("attempt.seen", "payment.failed");
        assertThat(order().failure(current())).contains(Payment.Failure.DECLINED);
        assertIgnored(payment, new Fact.Pending("a"), new Fact.Declined("a"), new Fact.Hint("a"));

        hear(payment, new Fact.Pending("another"));
        assertThat(status(payment)).isEqualTo(Payment.Status.PENDING);
    }

    @Test
    void aPaymentExpiresOnceAndCanStillBePaid() {
        hear(payment, new Fact.Closed());
        assertThat(emitted()).containsExactly("payment.expired");
        assertThat(order().failure(current())).contains(Payment.Failure.EXPIRED);
        assertThat(order().needsCheckout(current())).isFalse();
        assertIgnored(new Expire(payment));

        charge(payment, "c", 10_000);
        assertThat(status(payment)).isEqualTo(Payment.Status.PAID);
    }

    @Test
    void aClosedCheckoutDoesNotExpireAnAttemptUnderWay() {
        hear(payment, new Fact.Closed(), new Fact.Pending("debit"));
        assertThat(status(payment)).isEqualTo(Payment.Status.PENDING);

        hear(payment, new Fact.Closed(), new Fact.Pending("debit"), new Fact.Declined("debit"));
        assertThat(emitted()).containsExactly("attempt.seen", "payment.expired");
    }

    @Test
    void aPaymentThatEndsPaidIsNotFirstAnnouncedAsFailed() {
        hear(payment, new Fact.Closed(), new Fact.Declined("c"), new Fact.Charged("c", PRICE));

        assertThat(emitted()).containsExactly("payment.paid");
    }

    private Payment current() {
        return order().payment(payment);
    }

    private Command opened(String reference, String gatewayId) {
        return new RecordCheckout(
                payment,
                reference,
                new Checkouts.Checkout(new Checkouts.Action.Code("code of " + gatewayId), gatewayId, List.of()));
    }
}
