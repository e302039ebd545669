package dev.wasl.core.view;

import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.text.Names;
import java.time.Instant;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

public record RefundView(
        String id,
        String payment,
        String order,
        String transactionId,
        long amount,
        Currency currency,
        String status,
        String origin,
        @Nullable String reason,
        @Nullable String failureReason,
        @Nullable String gatewayId,
        Instant createdAt) {
    public static RefundView of(Order order, String id) {
        return of(order.name(), order.refund(id).orElseThrow());
    }

    static RefundView of(String order, Refund refund) {
        String status = switch (refund.status()) {
            case QUEUED, SENT, ACCEPTED -> "pending";
            case UNKNOWN, SUCCEEDED, FAILED, SUPERSEDED -> Names.of(refund.status());
        };
        String origin = Names.of(refund.origin() == Refund.Origin.TOTAL ? Refund.Origin.GATEWAY : refund.origin());
        return new RefundView(
                refund.id(),
                refund.charge().payment(),
                order,
                refund.charge().id(),
                refund.amount().minor(),
                refund.amount().currency(),
                status,
                origin,
                refund.reason(),
                refund.status() == Refund.Status.FAILED ? refund.problem() : null,
                refund.gatewayId(),
                refund.requestedAt());
    }
}
