package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.Refund.Origin;
import dev.wasl.spi.Money;
import java.util.List;
import java.util.Optional;

/**
 * For gateways that report a running total. What no known refund explains becomes a refund of its own, so that the sum
 * of a charge's refunds is always the larger of the total and the refunds known by name.
 */
final class RefundTotals {
    private RefundTotals() {}

    static void applyFact(Decision decision, ChargeKey charge, Money total) {
        Money known = decision.order().reportedTotals().get(charge);
        if (total.minor() > (known == null ? 0 : known.minor())) {
            decision.emit(new Event.RefundTotalReported(charge, total));
            book(decision, charge, total);
        }
    }

    static void bookAll(Decision decision) {
        decision.order().reportedTotals().forEach((charge, total) -> book(decision, charge, total));
    }

    /**
     * A gap of exactly the refund in flight is that refund, unless its answer is still to come. A larger one may or may
     * not include it, so it waits until that refund is settled.
     */
    private static void book(Decision decision, ChargeKey charge, Money total) {
        List<Refund> refunds = decision.order().refundsOf(charge);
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
            ours.get().update(decision, ours.get().state().succeeded(decision.now()));
        } else if (ours.isEmpty() && gap > 0) {
            RefundRules.record(decision, unnamed(decision, charge, total.withMinor(gap)));
        }
    }

    /** A refund that the gateway now names may be one that its total already counted. */
    static void makeRoomFor(Decision decision, Refund named) {
        long needed = named.amount().minor();
        for (Refund counted : decision.order().refundsOf(named.charge())) {
            if (needed > 0 && counted.origin() == Origin.TOTAL) {
                counted.update(decision, counted.state().in(Status.SUPERSEDED, null));
                needed -= counted.amount().minor();
            }
        }
        if (needed < 0) {
            decision.emit(new Event.RefundUpdated(
                    unnamed(decision, named.charge(), named.amount().withMinor(-needed))));
        }
    }

    static Refund unnamed(Decision decision, ChargeKey charge, Money amount) {
        return new Refund(
                RefundRules.newId(decision),
                charge,
                amount,
                Origin.TOTAL,
                null,
                OperationState.of(Status.SUCCEEDED, decision.now()));
    }
}
