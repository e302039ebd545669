package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.DisputeStatus;
import dev.wasl.spi.notice.Fact.RefundStatus;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Stripe's objects, which look the same in events, in answers and in reports. */
final class Resources {
    static final String REFERENCE_KEY = "wasl_reference";
    static final String REFUND_KEY = "wasl_refund";
    static final String HOLD_KEY = "wasl_hold";

    private Resources() {}

    static boolean isIntent(String id) {
        return id.startsWith("pi_");
    }

    /** A link is an id, or the whole object if it was expanded. */
    static Optional<String> id(Json link) {
        return (link.isObject() ? link.get("id") : link).optionalText();
    }

    static @Nullable Instant created(Json resource) {
        Json seconds = resource.get("created");
        return seconds.isPresent() ? seconds.epochSeconds() : null;
    }

    /** Wasl's reference, then the session, then the PaymentIntent. */
    static List<String> references(Json resource) {
        List<String> references = new ArrayList<>();
        resource.get("metadata." + REFERENCE_KEY)
                .optionalText()
                .filter(CheckoutKey::isWaslReference)
                .ifPresent(references::add);
        if (resource.get("payment_status").isPresent() || resource.get("object").is("checkout.session")) {
            references.add(resource.get("id").text());
            id(resource.get("payment_intent")).ifPresent(references::add);
        } else {
            references.add(chargeId(resource));
        }
        return references;
    }

    /** The PaymentIntent's id. A charge made without one goes by its own, which matches no payment and so is parked. */
    static String chargeId(Json resource) {
        return id(resource.get("payment_intent"))
                .or(() -> id(resource.get("charge")))
                .orElseGet(() -> resource.get("id").text());
    }

    static List<Fact> session(Json session, @Nullable Instant at) {
        Json intent = session.get("payment_intent");
        Json status = session.get("status");
        Json payment = session.get("payment_status");
        boolean free =
                payment.is("no_payment_required") || session.get("amount_total").is("0");
        // A session does not say how much of its hold was captured.
        if (session.get("metadata." + HOLD_KEY).isPresent() && status.is("complete") && !free) {
            return List.of(new Fact.Hint(id(intent).orElse(null)));
        }
        if (payment.is("paid") && !free) {
            String id = id(intent).orElseThrow(() -> new Malformed("a paid session has no payment_intent"));
            return List.of(charged(id, Amounts.read(session, "amount_total"), intent.get("latest_charge"), at));
        }
        if (status.is("expired")) {
            return List.of(new Fact.Closed());
        }
        if (free && !status.is("open")) {
            return List.of(new Fact.NothingCharged());
        }
        boolean delayed = status.is("complete") && payment.is("unpaid");
        return delayed && intent.isPresent() ? List.of(new Fact.Pending(chargeId(session))) : List.of();
    }

    static List<Fact> intent(Json intent, @Nullable Instant at) {
        return Stream.concat(hold(intent, at), attempt(intent, at).stream()).toList();
    }

    /** Only its charge says when a hold lapses, and whether a cancelled PaymentIntent ever held. An event lacks the charge. */
    private static Stream<Fact> hold(Json intent, @Nullable Instant at) {
        String id = intent.get("id").text();
        Json charge = intent.get("latest_charge");
        Json status = intent.get("status");
        Stream<Fact> askForCharge = charge.isObject() ? Stream.empty() : Stream.of(new Fact.Hint(id));
        if (status.is("requires_capture")) {
            Json deadline = charge.get("payment_method_details.card.capture_before");
            Money held =
                    Amounts.read(intent, intent.get("amount_capturable").isPresent() ? "amount_capturable" : "amount");
            return Stream.concat(
                    Stream.of(new Fact.Authorized(
                            id,
                            held,
                            Fact.HoldStatus.OPEN,
                            at == null ? created(charge) : at,
                            deadline.isPresent() ? deadline.epochSeconds() : null)),
                    askForCharge);
        }
        if (!intent.get("capture_method").is("manual") || !status.is("succeeded", "canceled")) {
            return Stream.empty();
        }
        if (status.is("canceled") && (!charge.isObject() || charge.get("status").is("failed"))) {
            return charge.isPresent() ? askForCharge : Stream.empty();
        }
        return Stream.of(new Fact.Authorized(
                id,
                Amounts.read(intent, "amount"),
                status.is("succeeded") ? Fact.HoldStatus.CAPTURED : Fact.HoldStatus.RELEASED));
    }

    private static List<Fact> attempt(Json intent, @Nullable Instant at) {
        String id = intent.get("id").text();
        Json charge = intent.get("latest_charge");
        boolean attempted =
                charge.isPresent() || intent.get("last_payment_error").isPresent();
        return switch (intent.get("status").text()) {
            case "succeeded" -> List.of(charged(id, Amounts.read(intent, "amount_received"), charge, at));
            case "processing" -> List.of(new Fact.Pending(id));
            case "requires_action" -> awaitsMoney(intent) ? List.of(new Fact.Pending(id)) : List.of();
            case "requires_payment_method" -> attempted ? List.of(decline(intent)) : List.of();
            case "canceled" ->
                attempted ? List.of(new Fact.Declined(id), new Fact.Closed()) : List.of(new Fact.Closed());
            default -> List.of();
        };
    }

    /** Of a session or a PaymentIntent. */
    static Fact decline(Json resource) {
        return resource.get("metadata." + StripeSavedCards.OFF_SESSION_KEY).isPresent()
                ? StripeSavedCards.decline(chargeId(resource), resource.get("last_payment_error"))
                : new Fact.Declined(chargeId(resource));
    }

    /** A voucher, a transfer or a bank account's check takes days. A 3-D Secure page may simply have been left. */
    private static boolean awaitsMoney(Json intent) {
        Json action = intent.get("next_action.type");
        return action.is("verify_with_microdeposits", "display_bank_transfer_instructions")
                || action.optionalText().orElse("").endsWith("_display_details");
    }

    static Fact refund(Json refund, String charge) {
        return new Fact.Refunded(
                refund.get("id").text(),
                charge,
                Amounts.read(refund, "amount"),
                refundStatus(refund),
                refund.get("metadata." + REFUND_KEY).textOrNull(),
                created(refund));
    }

    static RefundStatus refundStatus(Json refund) {
        return switch (refund.get("status").text()) {
            case "pending", "requires_action" -> RefundStatus.PENDING;
            case "succeeded" -> RefundStatus.SUCCEEDED;
            case "failed", "canceled" -> RefundStatus.FAILED;
            default -> throw new Malformed("a refund has a status that this plugin does not know");
        };
    }

    static Fact dispute(Json dispute, String charge) {
        // Stripe adds statuses, so for the rest the money decides.
        boolean withdrawn = dispute.get("balance_transactions").list().stream()
                        .mapToLong(movement -> movement.get("amount").integer())
                        .sum()
                < 0;
        DisputeStatus status = switch (dispute.get("status").text()) {
            case "won" -> DisputeStatus.WON;
            case "lost" -> DisputeStatus.LOST;
            case "needs_response", "under_review", "appeal_needs_response", "appeal_under_review" -> DisputeStatus.OPEN;
            case "warning_needs_response", "warning_under_review", "warning_closed" -> DisputeStatus.WARNING;
            case "prevented" -> withdrawn ? DisputeStatus.LOST : DisputeStatus.WARNING;
            default -> withdrawn ? DisputeStatus.OPEN : DisputeStatus.WARNING;
        };
        return new Fact.Disputed(
                dispute.get("id").text(), charge, Amounts.read(dispute, "amount"), status, created(dispute));
    }

    private static Fact charged(String id, Money amount, Json charge, @Nullable Instant at) {
        return new Fact.Charged(
                id,
                amount,
                at == null ? created(charge) : at,
                charge.get("payment_method_details.type").textOrNull(),
                charge.get("payment_method_details.card.last4").textOrNull());
    }
}
