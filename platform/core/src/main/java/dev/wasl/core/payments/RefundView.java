package dev.wasl.core.payments;

import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.support.EnumNames;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

public record RefundView(
        String id,
        String payment,
        String order,
        @Schema(description = "The charge that it returns.") String transactionId,
        long amount,
        Currency currency,

        @Schema(allowableValues = {"pending", "succeeded", "failed", "unknown", "superseded"})
        String status,

        @Schema(allowableValues = {"merchant", "wasl", "gateway", "outside"})
        String origin,

        @Nullable String reason,
        @Nullable String failureReason,
        @Nullable String gatewayId,
        Instant createdAt) {
    public static RefundView of(Order order, OperationId id) {
        return of(order.name(), order.refund(id).orElseThrow());
    }

    public static RefundView of(OrderName order, Refund refund) {
        String status = switch (refund.status()) {
            case QUEUED, SENT, ACCEPTED -> "pending";
            case UNKNOWN, SUCCEEDED, FAILED, SUPERSEDED -> EnumNames.of(refund.status());
        };
        String origin = EnumNames.of(refund.origin() == Refund.Origin.TOTAL ? Refund.Origin.GATEWAY : refund.origin());
        return new RefundView(
                refund.id().value(),
                refund.charge().payment().value(),
                order.value(),
                refund.charge().id(),
                refund.amount().minor(),
                refund.amount().currency(),
                status,
                origin,
                refund.reason(),
                refund.status() == OperationState.Status.FAILED ? refund.state().problem() : null,
                refund.state().gatewayId(),
                refund.state().requestedAt());
    }
}
