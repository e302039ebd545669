package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has gone back of a capture. PayPal may show one loss both as a dispute and as a refund; it is given once. */
final class Losses {
    static final Duration REVERSAL_LEAD = Duration.ofHours(1);

    private Losses() {}

    static List<Fact> of(Json capture, Collection<Fact.Refunded> shown, List<Json> disputes) {
        String id = capture.get("id").text();
        List<Fact.Refunded> refunds = new ArrayList<>(
                shown.stream().filter(each -> each.charge().equals(id)).toList());
        List<Fact> facts = new ArrayList<>();
        boolean claimed = false;
        for (Json dispute : disputes) {
            Fact.Disputed fact = dispute(dispute, id);
            facts.add(fact);
            if (fact.status() != Fact.DisputeStatus.WARNING) {
                claimed = true;
                refunds.stream()
                        .filter(refund -> isReversalFor(fact, dispute, refund))
                        .reduce((earlier, later) -> later)
                        .ifPresent(refunds::remove);
            }
        }
        facts.addAll(refunds);
        // The capture's status tells of money that went back unlisted, as a reversal's may.
        if (!claimed && refunds.stream().noneMatch(refund -> refund.status() == Fact.RefundStatus.PENDING)) {
            Money amount = Api.money(capture.get("amount"));
            long listed = refunds.stream()
                    .filter(refund -> refund.status() == Fact.RefundStatus.SUCCEEDED)
                    .mapToLong(refund -> refund.amount().minor())
                    .sum();
            if (capture.get("status").is("REFUNDED") && listed < amount.minor()) {
                facts.add(new Fact.RefundedTotal(id, amount));
            } else if (capture.get("status").is("PARTIALLY_REFUNDED") && listed == 0) {
                facts.add(new Fact.RefundedSome(id));
            }
        }
        return facts;
    }

    /** An inquiry ends with the seller's own refund or with none. An outcome that is not known keeps the money held. */
    private static Fact.Disputed dispute(Json dispute, String capture) {
        Json outcome = dispute.get("dispute_outcome.outcome_code");
        Json amount = dispute.get("dispute_amount");
        Fact.DisputeStatus status = Fact.DisputeStatus.OPEN;
        if (dispute.get("dispute_life_cycle_stage").is("INQUIRY")) {
            status = Fact.DisputeStatus.WARNING;
        } else if (dispute.get("status").is("RESOLVED") && outcome.is("RESOLVED_BUYER_FAVOUR", "ACCEPTED")) {
            status = Fact.DisputeStatus.LOST;
            amount = dispute.first("dispute_outcome.amount_refunded", "dispute_amount");
        } else if (dispute.get("status").is("RESOLVED")
                && outcome.is("RESOLVED_SELLER_FAVOUR", "RESOLVED_WITH_PAYOUT", "CANCELED_BY_BUYER", "DENIED")) {
            status = Fact.DisputeStatus.WON;
        }
        Instant at = dispute.get("create_time").instantOrNull();
        return new Fact.Disputed(dispute.get("dispute_id").text(), capture, Api.money(amount), status, at);
    }

    /** No field links the two, so a reversal is known by its amount and by falling within the dispute's time. */
    private static boolean isReversalFor(Fact.Disputed fact, Json dispute, Fact.Refunded refund) {
        Instant won = fact.status() == Fact.DisputeStatus.WON
                ? dispute.get("update_time").instantOrNull()
                : null;
        return refund.requestId() == null
                && List.of(fact.amount(), Api.money(dispute.get("dispute_amount")))
                        .contains(refund.amount())
                && !isBefore(refund.at(), fact.at(), REVERSAL_LEAD)
                && !isBefore(won, refund.at(), Duration.ZERO);
    }

    private static boolean isBefore(@Nullable Instant first, @Nullable Instant second, Duration margin) {
        return first != null && second != null && first.plus(margin).isBefore(second);
    }
}
