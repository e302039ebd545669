package dev.wasl.core.domain;

import java.util.List;
import java.util.function.Predicate;

/** A charge with what has been taken back from it. Sums are in the charge's minor units. */
public record ChargeBalance(Charge charge, List<Refund> refunds, List<Dispute> disputes) {
    public long refunded() {
        return sum(Refund::succeeded);
    }

    public long reserved() {
        return sum(Refund::unsettled);
    }

    public long disputed() {
        return disputes.stream()
                .filter(Dispute::holdsMoney)
                .mapToLong(dispute -> dispute.amount().minor())
                .sum();
    }

    /** What could still be refunded. It is negative if the gateway took back more than that. */
    public long available() {
        return charge.amount().minor() - refunded() - reserved() - disputed();
    }

    public boolean whollyRefunded() {
        return refunded() >= charge.amount().minor();
    }

    public long sum(Predicate<Refund> counted) {
        return refunds.stream()
                .filter(counted)
                .mapToLong(refund -> refund.amount().minor())
                .sum();
    }
}
