package dev.wasl.core.payments;

import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.InvalidField;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import java.util.List;
import java.util.stream.Stream;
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

        String origin = EnumNames.of(refund.origin() == Refund.Origin.TOTAL ? Refund.Origin.GATEWAY : refund.origin());
        return new RefundView(
                refund.id().value(),
                refund.charge().payment().value(),
                order.value(),
                refund.charge().id(),
                refund.amount().minor(),
                refund.amount().currency(),
                statusOf(refund.status()),
                origin,
                refund.reason(),
                refund.status() == OperationState.Status.FAILED ? refund.state().problem() : null,
                refund.state().gatewayId(),
                refund.state().requestedAt());
    }

    private static String statusOf(OperationState.Status status) {
        return switch (status) {
            case QUEUED, SENT, ACCEPTED -> "pending";
            case UNKNOWN, SUCCEEDED, FAILED, SUPERSEDED -> EnumNames.of(status);
        };
    }

    /** The stored statuses that the API shows as this one. */
    static List<String> storedStatuses(String shown) {
        List<String> stored = Stream.of(OperationState.Status.values())
                .filter(status -> statusOf(status).equals(shown))
                .map(EnumNames::of)
                .toList();
        if (stored.isEmpty()) {
            throw new InvalidField(
                    "status",
                    "must be one of "
                            + Stream.of(OperationState.Status.values())
                                    .map(RefundView::statusOf)
                                    .distinct()
                                    .toList());
        }
        return stored;
    }
}
