package dev.wasl.core.rules;

import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Refund.Origin;
import dev.wasl.core.order.Refund.Status;
import dev.wasl.spi.Money;
import java.util.List;
import java.util.Optional;

/**
 * For gateways that report a running total. What no known refund explains becomes a refund of its own, so that the sum
 * of a charge's refunds is always the larger of the total and the refunds known by name.
 */
final class RefundTotals {
    private RefundTotals() {}

    static void observe(Draft draft, ChargeKey charge, Money total) {
        Money known = draft.order().reportedTotals().get(charge);
        if (total.minor() > (known == null ? 0 : known.minor())) {
            draft.emit(new Event.RefundTotalReported(charge, total));
            square(draft, charge, total);
        }
    }

    static void square(Draft draft) {
        draft.order().reportedTotals().forEach((charge, total) -> square(draft, charge, total));
    }

    /**
     * A gap of exactly the refund in flight is that refund, unless its answer is still to come. A larger one may or may
     * not include it, so it waits until that refund is settled.
     */
    private static void square(Draft draft, ChargeKey charge, Money total) {
        List<Refund> refunds = draft.order().refundsOf(charge);
        long gap = total.minor()
                - refunds.stream()
                        .filter(refund -> refund.succeeded() && refund.origin() != Origin.OUTSIDE)
                        .mapToLong(refund -> refund.amount().minor())
                        .sum();
        Optional<Refund> ours = refunds.stream()
                .filter(refund -> refund.inFlight()
                        && refund.origin() != Origin.GATEWAY
                        && refund.amount().minor() <= gap)
                .findFirst();
        if (ours.isPresent() && ours.get().amount().minor() == gap && ours.get().status() != Status.SENT) {
            RefundRules.change(draft, ours.get().doneAt(draft.now()));
        } else if (ours.isEmpty() && gap > 0) {
            RefundRules.change(draft, unnamed(draft, charge, total.withMinor(gap)));
        }
    }

    /** A refund that the gateway now names may be one that its total already counted. */
    static void makeRoomFor(Draft draft, Refund named) {
        long needed = named.amount().minor();
        for (Refund counted : draft.order().refundsOf(named.charge())) {
            if (needed > 0 && counted.origin() == Origin.TOTAL) {
                RefundRules.change(draft, counted.in(Status.SUPERSEDED, null));
                needed -= counted.amount().minor();
            }
        }
        if (needed < 0) {
            draft.emit(new Event.RefundUpdated(
                    unnamed(draft, named.charge(), named.amount().withMinor(-needed))));
        }
    }

    static Refund unnamed(Draft draft, ChargeKey charge, Money amount) {
        return Refund.of(
                draft.circumstances().newId("re"), charge, amount, Origin.TOTAL, Status.SUCCEEDED, null, draft.now());
    }
}
