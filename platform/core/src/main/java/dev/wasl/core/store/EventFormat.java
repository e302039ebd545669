package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.chargeKey;
import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.payment;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.support.Codec;
import dev.wasl.spi.Json;
import java.util.Map;
import java.util.Optional;
import org.jooq.JSON;

/**
 * How events are stored. These names are the format, and the domain's classes may change without them. A change that an
 * older host must not overlook needs a new {@linkplain #version version}, with a reader for each one before it.
 */
public final class EventFormat {
    private EventFormat() {}

    /** The version that it is written in: the oldest whose readers do not mistake it. */
    static int version(Event event) {
        return termsOf(event).filter(terms -> terms.hold() || terms.save()).isPresent() ? 2 : 1;
    }

    /** A host that overlooked a hold would take the money at once, and one that overlooked saving would keep no card. */
    private static Optional<Terms> termsOf(Event event) {
        if (event instanceof Event.PaymentCreated created) {
            return Optional.of(created.spec().terms());
        }
        return event instanceof Event.OrderOpened opening
                ? Optional.of(opening.spec().terms())
                : Optional.empty();
    }

    private static int newestVersion(EventType type) {
        return type == EventType.PAYMENT_CREATED || type == EventType.ORDER_OPENED ? 2 : 1;
    }

    public static Event read(String code, int version, JSON data) {
        EventType type = EventType.named(code).orElseThrow(() -> UnreadableRecord.newer(code, version));
        return StoredForms.read(code, version, newestVersion(type), data, in -> read(type, in));
    }

    private static Event read(EventType type, Json in) {
        return switch (type) {
            case ORDER_OPENED -> new Event.OrderOpened(PaymentFormat.opening(in));
            case ORDER_CANCELLED -> new Event.OrderCancelled();
            case ORDER_EXPIRED -> new Event.OrderExpired();
            case PAYMENT_CREATED ->
                new Event.PaymentCreated(
                        PaymentFormat.spec(in.get("intent")),
                        in.get("reference").textOrNull(),
                        in.get("by_payer").is("true"));
            case CHECKOUT_RENEWED ->
                new Event.CheckoutRenewed(payment(in), in.get("reference").text());
            case CHECKOUT_OPENED ->
                new Event.CheckoutOpened(
                        payment(in),
                        PaymentFormat.checkout(in.get("checkout")),
                        PaymentFormat.action(in.get("action")));
            case CHECKOUT_REFUSED ->
                new Event.CheckoutRefused(
                        payment(in),
                        in.get("reason").text(),
                        in.get("unavailable").isPresent());
            case CHECKOUT_DECLINED ->
                new Event.CheckoutDeclined(payment(in), in.get("attempt").text());
            case CHECKOUT_RETRIED ->
                new Event.CheckoutRetried(payment(in), in.get("reference").text());
            case CONFIRMATION_STARTED -> new Event.ConfirmationStarted(OperationFormat.confirmation(in));
            case CONFIRMATION_UPDATED -> new Event.ConfirmationUpdated(OperationFormat.confirmation(in));
            case CARD_CHARGE_STARTED -> new Event.CardChargeStarted(OperationFormat.cardCharge(in));
            case CARD_CHARGE_UPDATED -> new Event.CardChargeUpdated(OperationFormat.cardCharge(in));
            case REVERSAL_STARTED -> new Event.ReversalStarted(OperationFormat.reversal(in));
            case REVERSAL_UPDATED -> new Event.ReversalUpdated(OperationFormat.reversal(in));
            case APPROVED_LATE -> new Event.ApprovedLate(OperationFormat.reversal(in));
            case CARD_SAVED -> new Event.CardSaved(payment(in), in.get("method").text());
            case PAYMENT_AUTHORIZED -> new Event.PaymentAuthorized(ChargeFormat.hold(in));
            case HOLD_EXPIRING -> new Event.HoldExpiring(ChargeFormat.hold(in));
            case HOLD_UPDATED -> new Event.HoldUpdated(ChargeFormat.hold(in));
            case HOLD_OPERATION_STARTED -> new Event.HoldOperationStarted(OperationFormat.holdOperation(in));
            case HOLD_OPERATION_UPDATED -> new Event.HoldOperationUpdated(OperationFormat.holdOperation(in));
            case CAPTURE_FAILED -> new Event.CaptureFailed(OperationFormat.holdOperation(in));
            case ATTEMPT_SEEN ->
                new Event.AttemptSeen(
                        payment(in),
                        in.get("attempt").text(),
                        in.get("declined").flag());
            case PAYMENT_FAILED -> new Event.PaymentFailed(payment(in));
            case PAYMENT_EXPIRED -> new Event.PaymentExpired(payment(in));
            case PAYMENT_CANCELLED ->
                new Event.PaymentCancelled(
                        payment(in),
                        in.get("reason").is("requested")
                                ? Payment.CancelReason.MERCHANT
                                : constant(in.get("reason"), Payment.CancelReason.class));
            case DETAILS_ERASED -> new Event.DetailsErased(payment(in));
            case PAID_OUTSIDE ->
                new Event.PaidOutside(payment(in), in.get("note").textOrNull());
            case WALLET_TRANSFERRED -> WalletFormat.transfer(in);
            case WALLET_ADJUSTED -> WalletFormat.adjustment(in);
            case PAYMENT_REFUNDED ->
                new Event.PaymentRefunded(
                        payment(in), new OperationId(in.get("refund").text()));
            case PAYMENT_PAID -> new Event.PaymentPaid(ChargeFormat.charge(in.get("charge")));
            case PAYMENT_MISMATCH -> new Event.PaymentMismatched(ChargeFormat.charge(in.get("charge")));
            case PAYMENT_SURPLUS -> new Event.SurplusReceived(ChargeFormat.charge(in.get("charge")));
            case CHARGE_UPDATED -> new Event.ChargeUpdated(ChargeFormat.charge(in.get("charge")));
            case CHARGE_REFUND_TOTAL -> new Event.RefundTotalReported(chargeKey(in.get("key")), money(in.get("total")));
            case CHARGE_PARTLY_REFUNDED -> new Event.PartialRefundReported(chargeKey(in.get("key")));
            case REFUND_STARTED -> new Event.RefundStarted(OperationFormat.refund(in.get("refund")));
            case REFUND_UPDATED -> new Event.RefundUpdated(OperationFormat.refund(in.get("refund")));
            case REFUND_SUCCEEDED -> new Event.RefundSucceeded(OperationFormat.refund(in.get("refund")));
            case REFUND_FAILED -> new Event.RefundFailed(OperationFormat.refund(in.get("refund")));
            case DISPUTE_OPENED -> new Event.DisputeOpened(ChargeFormat.dispute(in.get("dispute")));
            case DISPUTE_UPDATED -> new Event.DisputeUpdated(ChargeFormat.dispute(in.get("dispute")));
            case DISPUTE_CLOSED -> new Event.DisputeClosed(ChargeFormat.dispute(in.get("dispute")));
            case FEES_BOOKED ->
                new Event.FeesBooked(
                        (int) in.get("account").integer(),
                        in.get("changes").list().stream().map(ChargeFormat::fee).toList());
            case PAYOUT_CHANGED ->
                new Event.PayoutChanged(
                        constant(in.get("change"), Payout.Change.class), PayoutFormat.read(in.get("payout")));
            case CASE_OPENED -> new Event.CaseOpened(CaseFormat.read(in.get("matter")));
            case CASE_RESOLVED -> new Event.CaseResolved(CaseFormat.read(in.get("matter")));
        };
    }

    public static JSON write(Event event) {
        return Codec.store(fields(event));
    }

    private static Map<String, Object> fields(Event event) {
        if (event instanceof Event.OrderOpened opening) {
            return PaymentFormat.write(opening.spec());
        } else if (event instanceof Event.OrderCancelled || event instanceof Event.OrderExpired) {
            return Map.of();
        } else if (event instanceof Event.PaymentCreated created) {
            return Json.object(
                    "intent",
                    PaymentFormat.write(created.spec()),
                    "reference",
                    created.reference(),
                    "by_payer",
                    created.byPayer() ? true : null);
        } else if (event instanceof Event.CheckoutRenewed renewed) {
            return Json.object("payment", event.payment(), "reference", renewed.reference());
        } else if (event instanceof Event.CheckoutOpened opened) {
            return Json.object(
                    "payment",
                    event.payment(),
                    "checkout",
                    PaymentFormat.write(opened.checkout()),
                    "action",
                    PaymentFormat.write(opened.action()));
        } else if (event instanceof Event.CheckoutRefused refused) {
            return Json.object(
                    "payment",
                    event.payment(),
                    "reason",
                    refused.reason(),
                    "unavailable",
                    refused.unavailable() ? true : null);
        } else if (event instanceof Event.CheckoutDeclined declined) {
            return Json.object("payment", event.payment(), "attempt", declined.attempt());
        } else if (event instanceof Event.CheckoutRetried retried) {
            return Json.object("payment", event.payment(), "reference", retried.reference());
        } else if (event instanceof Event.OfConfirmation changed) {
            return OperationFormat.write(changed.confirmation());
        } else if (event instanceof Event.OfCardCharge changed) {
            return OperationFormat.write(changed.cardCharge());
        } else if (event instanceof Event.OfReversal changed) {
            return OperationFormat.write(changed.reversal());
        } else if (event instanceof Event.CardSaved saved) {
            return Json.object("payment", event.payment(), "method", saved.method());
        } else if (event instanceof Event.OfHold changed) {
            return ChargeFormat.write(changed.hold());
        } else if (event instanceof Event.OfHoldOperation changed) {
            return OperationFormat.write(changed.operation());
        } else if (event instanceof Event.AttemptSeen seen) {
            return Json.object("payment", event.payment(), "attempt", seen.attempt(), "declined", seen.declined());
        } else if (event instanceof Event.PaymentFailed
                || event instanceof Event.PaymentExpired
                || event instanceof Event.DetailsErased) {
            return Json.object("payment", event.payment());
        } else if (event instanceof Event.PaymentCancelled cancelled) {
            return Json.object(
                    "payment",
                    event.payment(),
                    "reason",
                    cancelled.reason() == Payment.CancelReason.MERCHANT ? "requested" : cancelled.reason());
        } else if (event instanceof Event.PaidOutside outside) {
            return Json.object("payment", event.payment(), "note", outside.note());
        } else if (event instanceof Event.WalletTransferred transfer) {
            return WalletFormat.fields(transfer);
        } else if (event instanceof Event.WalletAdjusted adjustment) {
            return WalletFormat.fields(adjustment);
        } else if (event instanceof Event.PaymentRefunded refunded) {
            return Json.object("payment", event.payment(), "refund", refunded.refund());
        } else if (event instanceof Event.OfCharge changed) {
            return Json.object("charge", ChargeFormat.write(changed.charge()));
        } else if (event instanceof Event.RefundTotalReported reported) {
            return Json.object("key", StoredForms.write(reported.key()), "total", StoredForms.write(reported.total()));
        } else if (event instanceof Event.PartialRefundReported reported) {
            return Json.object("key", StoredForms.write(reported.key()));
        } else if (event instanceof Event.OfRefund changed) {
            return Json.object("refund", OperationFormat.write(changed.refund()));
        } else if (event instanceof Event.OfDispute changed) {
            return Json.object("dispute", ChargeFormat.write(changed.dispute()));
        } else if (event instanceof Event.FeesBooked fees) {
            return Json.object(
                    "account",
                    fees.account(),
                    "changes",
                    fees.changes().stream().map(ChargeFormat::write).toList());
        } else if (event instanceof Event.PayoutChanged changed) {
            return Json.object("change", changed.change(), "payout", PayoutFormat.fields(changed.payout()));
        } else if (event instanceof Event.OfCase changed) {
            return Json.object("matter", CaseFormat.fields(changed.supportCase()));
        }
        throw new AssertionError(event);
    }
}
