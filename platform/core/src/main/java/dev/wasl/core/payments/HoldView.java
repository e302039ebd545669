package dev.wasl.core.payments;

import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.HoldOperation;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.spi.notice.Fact;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

public record HoldView(
        String transactionId,
        long amount,
        Currency currency,
        Status status,

        @Schema(description = "Why its latest capture or release failed.") @Nullable
        String failureReason,

        Instant authorizedAt) {

    public enum Status {
        OPEN,
        CAPTURING,
        RELEASING,
        CAPTURED,
        RELEASED,
        LAPSED
    }

    static HoldView of(Order order, Hold hold) {
        String failure = order.holds()
                .latest(HoldOperation.class, hold)
                .filter(latest -> latest.status() == OperationState.Status.FAILED)
                .map(HoldOperation::problem)
                .orElse(null);
        return new HoldView(
                hold.id(), hold.amount().minor(), hold.amount().currency(), statusOf(order, hold), failure, hold.at());
    }

    private static Status statusOf(Order order, Hold hold) {
        if (hold.status() == Fact.HoldStatus.CAPTURED) {
            return Status.CAPTURED;
        } else if (hold.role() == Hold.Role.LAPSED) {
            return Status.LAPSED;
        } else if (!hold.isOpen()) {
            return Status.RELEASED;
        } else if (!order.isActive(hold)) {
            return Status.RELEASING;
        }
        return order.holds().isBusy(hold) ? Status.CAPTURING : Status.OPEN;
    }
}
