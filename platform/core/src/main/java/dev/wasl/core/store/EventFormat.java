package dev.wasl.core.store;

import static dev.wasl.core.store.StoredForms.chargeKey;
import static dev.wasl.core.store.StoredForms.constant;
import static dev.wasl.core.store.StoredForms.money;
import static dev.wasl.core.store.StoredForms.optional;
import static dev.wasl.core.store.StoredForms.payment;
import static dev.wasl.core.store.StoredForms.time;

import dev.wasl.core.domain.CardCharge;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.Confirmation;
import dev.wasl.core.domain.Dispute;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.support.Codec;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.JSON;

/**
 * How events are stored. These names are the format, and the domain's classes may change without them. A change that an
 * older host must not overlook needs a new {@linkplain #version version}, with a reader for each one before it.
 */
public final class EventFormat {
    /** Version 1 has no flag for a withheld refund, and marks it by this text. */
    private static final String WITHHELD = "it was not sent, since it may repeat a refund that was lost in a restore";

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
            case ORDER_OPENED -> new Event.OrderOpened(opening(in));
            case ORDER_CANCELLED -> new Event.OrderCancelled();
            case ORDER_EXPIRED -> new Event.OrderExpired();
            case PAYMENT_CREATED ->
                new Event.PaymentCreated(
                        spec(in.get("intent")),
                        in.get("reference").textOrNull(),
                        in.get("by_payer").is("true"));
            case CHECKOUT_RENEWED ->
                new Event.CheckoutRenewed(payment(in), in.get("reference").text());
            case CHECKOUT_OPENED ->
                new Event.CheckoutOpened(payment(in), checkout(in.get("checkout")), action(in.get("action")));
            case CHECKOUT_REFUSED ->
                new Event.CheckoutRefused(
                        payment(in),
                        in.get("reason").text(),
                        in.get("unavailable").isPresent());
            case CHECKOUT_DECLINED ->
                new Event.CheckoutDeclined(payment(in), in.get("attempt").text());
            case CHECKOUT_RETRIED ->
                new Event.CheckoutRetried(payment(in), in.get("reference").text());
            case CONFIRMATION_STARTED -> new Event.ConfirmationStarted(confirmation(in));
            case CONFIRMATION_UPDATED -> new Event.ConfirmationUpdated(confirmation(in));
            case CARD_CHARGE_STARTED -> new Event.CardChargeStarted(cardCharge(in));
            case CARD_CHARGE_UPDATED -> new Event.CardChargeUpdated(cardCharge(in));
            case REVERSAL_STARTED -> new Event.ReversalStarted(ReversalFormat.read(in));
            case REVERSAL_UPDATED -> new Event.ReversalUpdated(ReversalFormat.read(in));
            case APPROVED_LATE -> new Event.ApprovedLate(ReversalFormat.read(in));
            case CARD_SAVED -> new Event.CardSaved(payment(in), in.get("method").text());
            case PAYMENT_AUTHORIZED -> new Event.PaymentAuthorized(HoldFormat.hold(in));
            case HOLD_EXPIRING -> new Event.HoldExpiring(HoldFormat.hold(in));
            case HOLD_UPDATED -> new Event.HoldUpdated(HoldFormat.hold(in));
            case HOLD_OPERATION_STARTED -> new Event.HoldOperationStarted(HoldFormat.operation(in));
            case HOLD_OPERATION_UPDATED -> new Event.HoldOperationUpdated(HoldFormat.operation(in));
            case CAPTURE_FAILED -> new Event.CaptureFailed(HoldFormat.operation(in));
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
            case PAYMENT_PAID -> new Event.PaymentPaid(charge(in.get("charge")));
            case PAYMENT_MISMATCH -> new Event.PaymentMismatched(charge(in.get("charge")));
            case PAYMENT_SURPLUS -> new Event.SurplusReceived(charge(in.get("charge")));
            case CHARGE_UPDATED -> new Event.ChargeUpdated(charge(in.get("charge")));
            case CHARGE_REFUND_TOTAL -> new Event.RefundTotalReported(chargeKey(in.get("key")), money(in.get("total")));
            case CHARGE_PARTLY_REFUNDED -> new Event.PartialRefundReported(chargeKey(in.get("key")));
            case REFUND_STARTED -> new Event.RefundStarted(refund(in.get("refund")));
            case REFUND_UPDATED -> new Event.RefundUpdated(refund(in.get("refund")));
            case REFUND_SUCCEEDED -> new Event.RefundSucceeded(refund(in.get("refund")));
            case REFUND_FAILED -> new Event.RefundFailed(refund(in.get("refund")));
            case DISPUTE_OPENED -> new Event.DisputeOpened(dispute(in.get("dispute")));
            case DISPUTE_UPDATED -> new Event.DisputeUpdated(dispute(in.get("dispute")));
            case DISPUTE_CLOSED -> new Event.DisputeClosed(dispute(in.get("dispute")));
            case FEES_BOOKED ->
                new Event.FeesBooked(
                        (int) in.get("account").integer(),
                        in.get("changes").list().stream().map(EventFormat::fee).toList());
            case PAYOUT_CHANGED ->
                new Event.PayoutChanged(
                        StoredForms.constant(in.get("change"), Payout.Change.class),
                        PayoutFormat.read(in.get("payout")));
            case CASE_OPENED -> new Event.CaseOpened(CaseFormat.read(in.get("matter")));
            case CASE_RESOLVED -> new Event.CaseResolved(CaseFormat.read(in.get("matter")));
        };
    }

    public static JSON write(Event event) {
        return Codec.store(fields(event));
    }

    private static Map<String, Object> fields(Event event) {
        if (event instanceof Event.OrderOpened opening) {
            return write(opening.spec());
        } else if (event instanceof Event.OrderCancelled || event instanceof Event.OrderExpired) {
            return Map.of();
        } else if (event instanceof Event.PaymentCreated created) {
            return Json.object(
                    "intent",
                    write(created.spec()),
                    "reference",
                    created.reference(),
                    "by_payer",
                    created.byPayer() ? true : null);
        } else if (event instanceof Event.CheckoutRenewed renewed) {
            return Json.object("payment", event.payment(), "reference", renewed.reference());
        } else if (event instanceof Event.CheckoutOpened opened) {
            return Json.object(
                    "payment", event.payment(), "checkout", write(opened.checkout()), "action", write(opened.action()));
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
            return write(changed.confirmation());
        } else if (event instanceof Event.OfCardCharge changed) {
            return write(changed.cardCharge());
        } else if (event instanceof Event.OfReversal changed) {
            return ReversalFormat.write(changed.reversal());
        } else if (event instanceof Event.CardSaved saved) {
            return Json.object("payment", event.payment(), "method", saved.method());
        } else if (event instanceof Event.OfHold changed) {
            return HoldFormat.write(changed.hold());
        } else if (event instanceof Event.OfHoldOperation changed) {
            return HoldFormat.write(changed.operation());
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
            return Json.object("charge", write(changed.charge()));
        } else if (event instanceof Event.RefundTotalReported reported) {
            return Json.object("key", StoredForms.write(reported.key()), "total", StoredForms.write(reported.total()));
        } else if (event instanceof Event.PartialRefundReported reported) {
            return Json.object("key", StoredForms.write(reported.key()));
        } else if (event instanceof Event.OfRefund changed) {
            return Json.object("refund", write(changed.refund()));
        } else if (event instanceof Event.OfDispute changed) {
            return Json.object("dispute", write(changed.dispute()));
        } else if (event instanceof Event.FeesBooked fees) {
            return Json.object(
                    "account",
                    fees.account(),
                    "changes",
                    fees.changes().stream().map(EventFormat::write).toList());
        } else if (event instanceof Event.PayoutChanged changed) {
            return Json.object("change", changed.change(), "payout", PayoutFormat.fields(changed.payout()));
        } else if (event instanceof Event.OfCase changed) {
            return Json.object("matter", CaseFormat.fields(changed.supportCase()));
        }
        throw new AssertionError(event);
    }

    private static Map<String, Object> write(OrderSpec spec) {
        return Json.object(
                "id",
                spec.id(),
                "order",
                spec.order(),
                "terms",
                write(spec.terms()),
                "providers",
                spec.providers(),
                "method",
                spec.method(),
                "locale",
                spec.locale(),
                "live",
                spec.live(),
                "token",
                spec.token(),
                "created_at",
                spec.createdAt(),
                "expires_at",
                spec.expiresAt());
    }

    private static OrderSpec opening(Json in) {
        return new OrderSpec(
                in.get("id").text(),
                new OrderName(in.get("order").text()),
                terms(in.get("terms")),
                in.get("providers").list().stream().map(Json::text).toList(),
                in.get("method").textOrNull(),
                in.get("locale").textOrNull(),
                in.get("live").flag(),
                in.get("token").text(),
                time(in.get("created_at")),
                time(in.get("expires_at")));
    }

    private static Map<String, Object> write(Terms terms) {
        return Json.object(
                "amount",
                StoredForms.write(terms.amount()),
                "wallet",
                terms.wallet(),
                "hold",
                terms.hold() ? true : null,
                "save",
                terms.save() ? true : null);
    }

    private static Terms terms(Json in) {
        return new Terms(
                money(in.get("amount")),
                in.get("wallet").textOrNull(),
                in.get("hold").is("true"),
                in.get("save").is("true"));
    }

    private static Map<String, Object> write(PaymentSpec spec) {
        return Json.object(
                "id",
                spec.id(),
                "order",
                spec.order(),
                "terms",
                write(spec.terms()),
                "provider",
                spec.provider(),
                "account",
                spec.account(),
                "live",
                spec.live(),
                "paying_wallet",
                spec.payingWallet(),
                "method",
                spec.method(),
                "gateway_reference",
                spec.gatewayReference(),
                "locale",
                spec.locale(),
                "token",
                spec.token(),
                "created_at",
                spec.createdAt(),
                "expires_at",
                spec.expiresAt());
    }

    private static PaymentSpec spec(Json in) {
        return new PaymentSpec(
                new PaymentId(in.get("id").text()),
                new OrderName(in.get("order").text()),
                terms(in.get("terms")),
                in.get("provider").text(),
                (int) in.get("account").integer(),
                in.get("live").flag(),
                in.get("paying_wallet").textOrNull(),
                in.get("method").textOrNull(),
                in.get("gateway_reference").textOrNull(),
                in.get("locale").textOrNull(),
                in.get("token").text(),
                time(in.get("created_at")),
                time(in.get("expires_at")));
    }

    private static Map<String, Object> write(CheckoutKey key) {
        return Json.object("reference", key.reference(), "tracked", key.tracked(), "gateway_id", key.gatewayId());
    }

    private static CheckoutKey checkout(Json in) {
        return new CheckoutKey(
                in.get("reference").text(),
                in.get("tracked").flag(),
                in.get("gateway_id").textOrNull());
    }

    private static Map<String, Object> write(Checkouts.Action action) {
        if (action instanceof Checkouts.Action.Redirect redirect) {
            return Json.object("type", "Redirect", "url", redirect.url());
        } else if (action instanceof Checkouts.Action.Code code) {
            return Json.object("type", "Code", "code", code.code());
        } else if (action instanceof Checkouts.Action.Launch launch) {
            return Json.object("type", "Launch", "url", launch.url());
        } else if (action instanceof Checkouts.Action.FormPost form) {
            return Json.object(
                    "type", "FormPost", "url", form.url(), "fields", pairs(form.fields()), "origins", form.origins());
        } else if (action instanceof Checkouts.Action.Widget widget) {
            return Json.object(
                    "type",
                    "Widget",
                    "script",
                    widget.script(),
                    "integrity",
                    widget.integrity(),
                    "attributes",
                    pairs(widget.attributes()),
                    "init_script",
                    widget.initScript(),
                    "origins",
                    widget.origins());
        }
        throw new AssertionError(action);
    }

    private static Checkouts.Action action(Json in) {
        return switch (in.get("type").text()) {
            case "Redirect" ->
                new Checkouts.Action.Redirect(URI.create(in.get("url").text()));
            case "Code" -> new Checkouts.Action.Code(in.get("code").text());
            case "Launch" ->
                new Checkouts.Action.Launch(URI.create(in.get("url").text()));
            case "FormPost" ->
                new Checkouts.Action.FormPost(URI.create(in.get("url").text()), pairs(in.get("fields")), origins(in));
            case "Widget" ->
                new Checkouts.Action.Widget(
                        URI.create(in.get("script").text()),
                        in.get("integrity").textOrNull(),
                        pairs(in.get("attributes")),
                        in.get("init_script").textOrNull(),
                        origins(in));
            default -> throw new Malformed("its action is unknown");
        };
    }

    /** A list, since their order matters and a JSON object has none. */
    private static List<List<String>> pairs(Map<String, String> values) {
        return values.entrySet().stream()
                .map(each -> List.of(each.getKey(), each.getValue()))
                .toList();
    }

    private static Map<String, String> pairs(Json in) {
        Map<String, String> values = new LinkedHashMap<>();
        in.list().stream()
                .map(Json::list)
                .forEach(pair -> values.put(
                        pair.get(0).text(), pair.get(1).optionalText().orElse("")));
        return values;
    }

    private static List<String> origins(Json in) {
        return in.get("origins").list().stream().map(Json::text).toList();
    }

    private static Map<String, Object> write(Charge charge) {
        return Json.object(
                "key",
                StoredForms.write(charge.key()),
                "amount",
                StoredForms.write(charge.amount()),
                "state",
                charge.state(),
                "at",
                charge.at(),
                "method",
                charge.method(),
                "last_four",
                charge.lastFour());
    }

    private static Charge charge(Json in) {
        return new Charge(
                chargeKey(in.get("key")),
                money(in.get("amount")),
                constant(in.get("state"), Charge.State.class),
                time(in.get("at")),
                in.get("method").textOrNull(),
                in.get("last_four").textOrNull());
    }

    private static Map<String, Object> write(Refund refund) {
        Map<String, Object> fields = Json.object(
                "id",
                refund.id(),
                "charge",
                StoredForms.write(refund.charge()),
                "amount",
                StoredForms.write(refund.amount()),
                "origin",
                refund.origin(),
                "reason",
                refund.reason());
        fields.putAll(write(refund.state()));
        return fields;
    }

    private static Refund refund(Json in) {
        return new Refund(
                new OperationId(in.get("id").text()),
                chargeKey(in.get("charge")),
                money(in.get("amount")),
                constant(in.get("origin"), Refund.Origin.class),
                in.get("reason").textOrNull(),
                state(in));
    }

    private static Map<String, Object> write(Confirmation confirmation) {
        return Json.object(
                "id",
                confirmation.id(),
                "payment",
                confirmation.payment(),
                "approval",
                confirmation.approval(),
                "amount",
                StoredForms.write(confirmation.amount()),
                "state",
                write(confirmation.state()));
    }

    private static Confirmation confirmation(Json in) {
        return new Confirmation(
                new OperationId(in.get("id").text()),
                payment(in),
                in.get("approval").text(),
                money(in.get("amount")),
                state(in.get("state")));
    }

    static Map<String, Object> write(OperationState state) {
        OperationState.Permit permit = state.permit();
        return Json.object(
                "status",
                state.status(),
                "gateway_id",
                state.gatewayId(),
                "requested_at",
                state.requestedAt(),
                "at",
                state.at(),
                "permit",
                permit == null
                        ? null
                        : Json.object(
                                "call", permit.attempt(), "until", permit.until(), "repeatable", permit.repeatable()),
                "problem",
                state.withheld() ? WITHHELD : state.problem(),
                "trace",
                state.trace());
    }

    static OperationState state(Json in) {
        return new OperationState(
                constant(in.get("status"), OperationState.Status.class),
                in.get("gateway_id").textOrNull(),
                time(in.get("requested_at")),
                time(in.get("at")),
                optional(
                        in.get("permit"),
                        permit -> new OperationState.Permit(
                                permit.get("call").text(),
                                time(permit.get("until")),
                                permit.get("repeatable").flag())),
                in.get("problem").textOrNull(),
                in.get("problem").is(WITHHELD),
                in.get("trace").textOrNull());
    }

    private static Map<String, Object> write(CardCharge charge) {
        return Json.object(
                "id",
                charge.id(),
                "payment",
                charge.payment(),
                "method",
                charge.method(),
                "amount",
                StoredForms.write(charge.amount()),
                "state",
                write(charge.state()),
                "advice",
                charge.advice(),
                "code",
                charge.code());
    }

    private static CardCharge cardCharge(Json in) {
        return new CardCharge(
                new OperationId(in.get("id").text()),
                payment(in),
                in.get("method").text(),
                money(in.get("amount")),
                state(in.get("state")),
                optional(in.get("advice"), advice -> constant(advice, Fact.Advice.class)),
                in.get("code").textOrNull());
    }

    private static Map<String, Object> write(Dispute dispute) {
        return Json.object(
                "id",
                dispute.id(),
                "charge",
                StoredForms.write(dispute.charge()),
                "amount",
                StoredForms.write(dispute.amount()),
                "status",
                dispute.status(),
                "at",
                dispute.at());
    }

    private static Dispute dispute(Json in) {
        return new Dispute(
                in.get("id").text(),
                chargeKey(in.get("charge")),
                money(in.get("amount")),
                constant(in.get("status"), Fact.DisputeStatus.class),
                time(in.get("at")));
    }

    /** An array, at half the size of an object, since a statement has a million. */
    private static List<Object> write(FeeChange fee) {
        List<Object> stored = new ArrayList<>(List.of(
                fee.payment() == null ? "" : fee.payment(),
                fee.transaction(),
                fee.id(),
                fee.amount(),
                fee.currency(),
                fee.at().toEpochMilli()));
        if (fee.purpose() != FeeChange.Purpose.FEE) {
            stored.add(fee.purpose());
        }
        return stored;
    }

    private static FeeChange fee(Json in) {
        List<Json> at = in.list();
        return new FeeChange(
                at.size() > 6 ? StoredForms.constant(at.get(6), FeeChange.Purpose.class) : FeeChange.Purpose.FEE,
                at.get(0)
                        .optionalText()
                        .filter(id -> !id.isEmpty())
                        .map(PaymentId::new)
                        .orElse(null),
                at.get(1).text(),
                at.get(2).text(),
                at.get(3).integer(),
                Currency.getInstance(at.get(4).text()),
                Instant.ofEpochMilli(at.get(5).integer()));
    }
}
