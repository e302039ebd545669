package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Something that happened. Events are stored for good, in the forms that {@code EventFormat} gives them. */
public sealed interface Event {
    /** The id of the payment that it concerns. An event of the whole order, a case or fees may have none. */
    @Nullable
    PaymentId payment();

    default EventType type() {
        return EventType.of(this);
    }

    sealed interface OfOrder extends Event {
        @Override
        default @Nullable PaymentId payment() {
            return null;
        }
    }

    /** For the first time, with new terms, or again after it closed. */
    record OrderOpened(OrderSpec spec) implements OfOrder {}

    record OrderCancelled() implements OfOrder {}

    record OrderExpired() implements OfOrder {}

    sealed interface OfPayment extends Event {
        @Override
        PaymentId payment();
    }

    /**
     * @param reference null for a payment from a wallet
     * @param byPayer whether the payer chose it on the order's page
     */
    record PaymentCreated(PaymentSpec spec, @Nullable String reference, boolean byPayer) implements OfPayment {
        @Override
        public PaymentId payment() {
            return spec.id();
        }
    }

    record CheckoutRenewed(PaymentId payment, String reference) implements OfPayment {}

    record CheckoutOpened(PaymentId payment, CheckoutKey checkout, Checkouts.Action action) implements OfPayment {}

    /** @param unavailable whether Wasl gave up on a gateway that never said no */
    record CheckoutRefused(PaymentId payment, String reason, boolean unavailable) implements OfPayment {}

    /** The checkout allowed one attempt, and that was declined. */
    record CheckoutDeclined(PaymentId payment, String attempt) implements OfPayment {}

    /** The payer asked for a new checkout in place of a declined one. */
    record CheckoutRetried(PaymentId payment, String reference) implements OfPayment {}

    record AttemptSeen(PaymentId payment, String attempt, boolean declined) implements OfPayment {}

    /** Announces a status that the events before it brought about. */
    record PaymentFailed(PaymentId payment) implements OfPayment {}

    record PaymentExpired(PaymentId payment) implements OfPayment {}

    record PaymentCancelled(PaymentId payment, Payment.CancelReason reason) implements OfPayment {}

    /** The customer's details were erased, so no gateway's copy of them may be kept either. */
    record DetailsErased(PaymentId payment) implements OfPayment {}

    /** The merchant vouches that money came without a gateway. Its charge follows. */
    record PaidOutside(PaymentId payment, @Nullable String note) implements OfPayment {}

    /** Announces a refund of the applied charge. */
    record PaymentRefunded(PaymentId payment, OperationId refund) implements OfPayment {}

    /** Carries the confirmation as it now is. */
    sealed interface OfConfirmation extends OfPayment {
        Confirmation confirmation();

        @Override
        default PaymentId payment() {
            return confirmation().payment();
        }
    }

    record ConfirmationStarted(Confirmation confirmation) implements OfConfirmation {}

    record ConfirmationUpdated(Confirmation confirmation) implements OfConfirmation {}

    /** Carries the charge of a saved card as it now is. */
    sealed interface OfCardCharge extends OfPayment {
        CardCharge cardCharge();

        @Override
        default PaymentId payment() {
            return cardCharge().payment();
        }
    }

    record CardChargeStarted(CardCharge cardCharge) implements OfCardCharge {}

    record CardChargeUpdated(CardCharge cardCharge) implements OfCardCharge {}

    /** @param method the saved card's id */
    record CardSaved(PaymentId payment, String method) implements OfPayment {}

    /** Carries the hold as it now is. */
    sealed interface OfHold extends OfPayment {
        Hold hold();

        @Override
        default PaymentId payment() {
            return hold().payment();
        }
    }

    record PaymentAuthorized(Hold hold) implements OfHold {}

    record HoldExpiring(Hold hold) implements OfHold {}

    record HoldUpdated(Hold hold) implements OfHold {}

    /** Carries the capture or release as it now is. */
    sealed interface OfHoldOperation extends OfPayment {
        HoldOperation operation();

        @Override
        default PaymentId payment() {
            return operation().payment();
        }
    }

    record HoldOperationStarted(HoldOperation operation) implements OfHoldOperation {}

    record HoldOperationUpdated(HoldOperation operation) implements OfHoldOperation {}

    record CaptureFailed(HoldOperation operation) implements OfHoldOperation {}

    /** Carries the reversal as it now is. */
    sealed interface OfReversal extends OfPayment {
        Reversal reversal();

        @Override
        default PaymentId payment() {
            return reversal().payment();
        }
    }

    record ReversalStarted(Reversal reversal) implements OfReversal {}

    record ReversalUpdated(Reversal reversal) implements OfReversal {}

    /** The gateway approved the reversal's original after all. That is not booked. */
    record ApprovedLate(Reversal reversal) implements OfReversal {}

    /** About a charge, which may not have been seen yet. */
    sealed interface AboutCharge extends OfPayment {
        ChargeKey key();

        @Override
        default PaymentId payment() {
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

    /** It is about a gateway account, and lies in a stream that is no order's. */
    sealed interface OfAccount extends Event {
        List<Posting> postings();

        @Override
        default @Nullable PaymentId payment() {
            return null;
        }
    }

    /** Fees come by the million and no rule depends on them, so many share one event, in a stream of its own. */
    record FeesBooked(int account, List<FeeChange> changes) implements OfAccount {
        @Override
        public List<Posting> postings() {
            return changes.stream().map(fee -> fee.posting(account)).toList();
        }
    }

    /** Carries the payout as it now is. */
    record PayoutChanged(Payout.Change change, Payout payout) implements OfAccount {
        @Override
        public List<Posting> postings() {
            return payout.postings(change);
        }
    }

    /** The merchant's own change to wallets, alone in its stream. */
    sealed interface OfWallets extends Event {
        /** In minor units by wallet; negative for money that leaves it. */
        Map<String, Long> changes();

        Currency currency();

        @Nullable
        String reason();

        Instant at();

        @Override
        default @Nullable PaymentId payment() {
            return null;
        }
    }

    record WalletTransferred(
            String from,
            String to,
            long amount,
            Currency currency,
            @Nullable String reason,
            Instant at) implements OfWallets {
        @Override
        public Map<String, Long> changes() {
            return Map.of(from, -amount, to, amount);
        }
    }

    record WalletAdjusted(String wallet, long amount, Currency currency, String reason, Instant at)
            implements OfWallets {
        @Override
        public Map<String, Long> changes() {
            return Map.of(wallet, amount);
        }
    }

    /** Carries the case as it now is. */
    sealed interface OfCase extends Event {
        Case supportCase();

        @Override
        default @Nullable PaymentId payment() {
            return supportCase().payment();
        }
    }

    record CaseOpened(Case supportCase) implements OfCase {}

    record CaseResolved(Case supportCase) implements OfCase {}
}
