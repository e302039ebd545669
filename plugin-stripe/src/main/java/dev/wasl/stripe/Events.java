package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Reads a snapshot event. Its signature covers the whole body. */
final class Events {
    private Events() {}

    static Reading read(Notice notice, boolean live) {
        Reading reading;
        try {
            reading = Reading.of(finding(notice.json(), live).stream().toList());
        } catch (Malformed unreadable) {
            throw redact(notice.body(), true).map(unreadable::storing).orElse(unreadable);
        }
        return redact(notice.body(), !ClientSecrets.isSpent(notice.json().get("data.object")))
                .map(reading::storing)
                .orElse(reading);
    }

    /** Empty if the body holds nothing that must not be stored. */
    static Optional<byte[]> redact(byte[] body, boolean mayBePaid) {
        Optional<byte[]> withoutCard = CardTokens.maskIfSaved(body);
        return mayBePaid ? ClientSecrets.mask(withoutCard.orElse(body)).or(() -> withoutCard) : withoutCard;
    }

    private static Optional<Finding> finding(Json event, boolean live) {
        if (event.get("object").is("v2.core.event")) {
            throw new Malformed("this is a thin event; register the URL as a snapshot endpoint");
        }
        boolean liveEvent =
                event.get("livemode").isPresent() ? event.get("livemode").flag() : live;
        if (liveEvent && !live) {
            throw new Malformed("a live event came to a test merchant; its webhook_secret is a live endpoint's");
        }
        // A connected account's money is not the merchant's, and its owner chooses the metadata.
        if (liveEvent != live || event.get("account").isPresent()) {
            return Optional.empty();
        }
        Json resource = event.get("data.object");
        if (resource.get("mode").is("subscription", "setup")) {
            return Optional.empty();
        }
        List<Fact> facts = facts(event, resource);
        return facts.isEmpty() ? Optional.empty() : Optional.of(Finding.of(Resources.references(resource), facts));
    }

    private static List<Fact> facts(Json event, Json resource) {
        Instant at = Resources.created(event);
        return switch (event.get("type").text()) {
            case "checkout.session.completed", "checkout.session.async_payment_succeeded" ->
                Resources.session(resource, at);
            case "checkout.session.expired" -> List.of(new Fact.Closed());
            case "checkout.session.async_payment_failed", "payment_intent.payment_failed" ->
                List.of(Resources.decline(resource));
            case "payment_intent.succeeded",
                    "payment_intent.processing",
                    "payment_intent.amount_capturable_updated",
                    "payment_intent.canceled" -> Resources.intent(resource, at);
            // Its amount_refunded counts pending refunds, and falls without a word when one fails.
            case "charge.refunded" -> List.of(new Fact.Hint(Resources.chargeId(resource)));
            case "refund.created", "refund.updated", "refund.failed", "charge.refund.updated" ->
                refund(event, resource);
            case "charge.dispute.created",
                    "charge.dispute.updated",
                    "charge.dispute.closed",
                    "charge.dispute.funds_withdrawn",
                    "charge.dispute.funds_reinstated" ->
                List.of(Resources.dispute(resource, Resources.chargeId(resource)));
            default -> List.of();
        };
    }

    private static List<Fact> refund(Json event, Json refund) {
        if (Releases.isRelease(refund)) {
            return List.of();
        }
        String charge = Resources.chargeId(refund);
        return List.of(Releases.isInDoubt(event) ? new Fact.Hint(charge) : Resources.refund(refund, charge));
    }
}
