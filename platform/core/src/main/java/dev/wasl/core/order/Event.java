package dev.wasl.core.order;

import dev.wasl.core.cases.Case;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that happened. Events are stored for good, under the names in {@link EventType}. */
public sealed interface Event {
    /** The id of the payment that it concerns; only a case or fees can have none. */
    @Nullable
    String payment();

    sealed interface OfPayment extends Event {
        @Override
        String payment();
    }

    /** The reference is null for a payment from a wallet. */
    record PaymentCreated(Intent intent, @Nullable String reference) implements OfPayment {
        @Override
        public String payment() {
            return intent.id();
        }
    }

    record CheckoutRenewed(String payment, String reference) implements OfPayment {}

    record CheckoutOpened(String payment, CheckoutKey checkout, Checkouts.Action action) implements OfPayment {}

    record CheckoutRefused(String payment, String reason) implements OfPayment {}

    record AttemptSeen(String payment, String attempt, boolean declined) implements OfPayment {}

    /** Announces a status that the events before it brought about. */
    record PaymentFailed(String payment) implements OfPayment {}

    record PaymentExpired(String payment) implements OfPayment {}

    record PaymentCancelled(String payment, String reason) implements OfPayment {}

    /** The customer's details were erased, so no gateway's copy of them may be kept either. */
    record DetailsErased(String payment) implements OfPayment {}

    /** Announces a refund of the applied charge. */
    record PaymentRefunded(String payment, String refund) implements OfPayment {}

    /** About a charge, which may not have been seen yet. */
    sealed interface AboutCharge extends OfPayment {
        ChargeKey key();

        @Override
        default String payment() {
            return key().payment();
        }
    }

    /** Carries the charge as it now is. */
    sealed interface OfCharge extends AboutCharge {
        Charge charge();

        @Override
        default ChargeKey key() {
            return charge().key();
        }
    }

    record PaymentPaid(Charge charge) implements OfCharge {}

    record PaymentMismatched(Charge charge) implements OfCharge {}

    record SurplusReceived(Charge charge) implements OfCharge {}

    record ChargeUpdated(Charge charge) implements OfCharge {}

    record RefundTotalReported(ChargeKey key, Money total) implements AboutCharge {}

    record PartialRefundReported(ChargeKey key) implements AboutCharge {}

    /** Carries the refund as it now is. */
    sealed interface OfRefund extends AboutCharge {
        Refund refund();

        @Override
        default ChargeKey key() {
            return refund().charge();
        }
    }

    record RefundStarted(Refund refund) implements OfRefund {}

    record RefundUpdated(Refund refund) implements OfRefund {}

    record RefundSucceeded(Refund refund) implements OfRefund {}

    record RefundFailed(Refund refund) implements OfRefund {}

    /** Carries the dispute as it now is. */
    sealed interface OfDispute extends AboutCharge {
        Dispute dispute();

        @Override
        default ChargeKey key() {
            return dispute().charge();
        }
    }

    record DisputeOpened(Dispute dispute) implements OfDispute {}

    record DisputeUpdated(Dispute dispute) implements OfDispute {}

    record DisputeClosed(Dispute dispute) implements OfDispute {}

    /** Fees come by the million and no rule depends on them, so many share one event, in a stream of its own. */
    record FeesBooked(int account, List<FeeChange> changes) implements Event {
        @Override
        public @Nullable String payment() {
            return null;
        }
    }

    /** Carries the case as it now is. */
    sealed interface OfCase extends Event {
        Case matter();

        @Override
        default @Nullable String payment() {
            return matter().payment();
        }
    }

    record CaseOpened(Case matter) implements OfCase {}

    record CaseResolved(Case matter) implements OfCase {}
}
