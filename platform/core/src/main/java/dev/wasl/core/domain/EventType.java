package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Each kind of event: its name in storage and in the API, and whether merchants are told of it. */
public enum EventType {
    PAYMENT_CREATED("payment.created", Event.PaymentCreated.class, true),
    PAYMENT_AUTHORIZED("payment.authorized", Event.PaymentAuthorized.class, true),
    HOLD_EXPIRING("payment.hold_expiring", Event.HoldExpiring.class, true),
    CAPTURE_FAILED("payment.capture_failed", Event.CaptureFailed.class, true),
    PAYMENT_PAID("payment.paid", Event.PaymentPaid.class, true),
    PAYMENT_FAILED("payment.failed", Event.PaymentFailed.class, true),
    PAYMENT_EXPIRED("payment.expired", Event.PaymentExpired.class, true),
    PAYMENT_CANCELLED("payment.cancelled", Event.PaymentCancelled.class, true),
    PAYMENT_MISMATCH("payment.mismatch", Event.PaymentMismatched.class, true),
    PAYMENT_SURPLUS("payment.surplus", Event.SurplusReceived.class, true),
    PAYMENT_REFUNDED("payment.refunded", Event.PaymentRefunded.class, true),
    REFUND_SUCCEEDED("refund.succeeded", Event.RefundSucceeded.class, true),
    REFUND_FAILED("refund.failed", Event.RefundFailed.class, true),
    DISPUTE_OPENED("dispute.opened", Event.DisputeOpened.class, true),
    DISPUTE_CLOSED("dispute.closed", Event.DisputeClosed.class, true),
    CASE_OPENED("case.opened", Event.CaseOpened.class, true),
    CASE_RESOLVED("case.resolved", Event.CaseResolved.class, true),
    ORDER_CANCELLED("order.cancelled", Event.OrderCancelled.class, true),
    ORDER_EXPIRED("order.expired", Event.OrderExpired.class, true),
    CARD_SAVED("payment_method.saved", Event.CardSaved.class, true),
    CARD_CHARGE_STARTED("card_charge.started", Event.CardChargeStarted.class, false),
    CARD_CHARGE_UPDATED("card_charge.updated", Event.CardChargeUpdated.class, false),
    ORDER_OPENED("order.opened", Event.OrderOpened.class, false),
    CHECKOUT_RENEWED("checkout.renewed", Event.CheckoutRenewed.class, false),
    CHECKOUT_OPENED("checkout.opened", Event.CheckoutOpened.class, false),
    CHECKOUT_REFUSED("checkout.refused", Event.CheckoutRefused.class, false),
    CHECKOUT_DECLINED("checkout.declined", Event.CheckoutDeclined.class, false),
    CHECKOUT_RETRIED("checkout.retried", Event.CheckoutRetried.class, false),
    CONFIRMATION_STARTED("confirmation.started", Event.ConfirmationStarted.class, false),
    CONFIRMATION_UPDATED("confirmation.updated", Event.ConfirmationUpdated.class, false),
    HOLD_UPDATED("hold.updated", Event.HoldUpdated.class, false),
    HOLD_OPERATION_STARTED("hold.operation_started", Event.HoldOperationStarted.class, false),
    HOLD_OPERATION_UPDATED("hold.operation_updated", Event.HoldOperationUpdated.class, false),
    REVERSAL_STARTED("reversal.started", Event.ReversalStarted.class, false),
    REVERSAL_UPDATED("reversal.updated", Event.ReversalUpdated.class, false),
    APPROVED_LATE("reversal.approved_late", Event.ApprovedLate.class, false),
    ATTEMPT_SEEN("attempt.seen", Event.AttemptSeen.class, false),
    DETAILS_ERASED("details.erased", Event.DetailsErased.class, false),
    PAID_OUTSIDE("payment.outside", Event.PaidOutside.class, false),
    WALLET_TRANSFERRED("wallet.transferred", Event.WalletTransferred.class, false),
    WALLET_ADJUSTED("wallet.adjusted", Event.WalletAdjusted.class, false),
    CHARGE_UPDATED("charge.updated", Event.ChargeUpdated.class, false),
    CHARGE_REFUND_TOTAL("charge.refund_total", Event.RefundTotalReported.class, false),
    CHARGE_PARTLY_REFUNDED("charge.partly_refunded", Event.PartialRefundReported.class, false),
    FEES_BOOKED("fees.booked", Event.FeesBooked.class, false),
    PAYOUT_CHANGED("payout.changed", Event.PayoutChanged.class, false),
    REFUND_STARTED("refund.started", Event.RefundStarted.class, false),
    REFUND_UPDATED("refund.updated", Event.RefundUpdated.class, false),
    DISPUTE_UPDATED("dispute.updated", Event.DisputeUpdated.class, false);

    public static final List<String> PUBLISHED = Stream.of(values())
            .filter(EventType::published)
            .map(EventType::code)
            .toList();

    private static final Map<String, EventType> BY_CODE =
            Stream.of(values()).collect(Collectors.toMap(EventType::code, type -> type));
    private static final Map<Class<?>, EventType> BY_CLASS =
            Stream.of(values()).collect(Collectors.toMap(type -> type.variant, type -> type));

    private final String code;
    private final Class<? extends Event> variant;
    private final boolean published;

    EventType(String code, Class<? extends Event> variant, boolean published) {
        this.code = code;
        this.variant = variant;
        this.published = published;
    }

    static EventType of(Event event) {
        return requireNonNull(BY_CLASS.get(event.getClass()));
    }

    public static Optional<EventType> named(String code) {
        return Optional.ofNullable(BY_CODE.get(code));
    }

    public String code() {
        return code;
    }

    public boolean published() {
        return published;
    }
}
