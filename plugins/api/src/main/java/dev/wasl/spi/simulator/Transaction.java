package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment, refund or dispute of a {@link Sale}. A dispute is pending while open, succeeded if the payer won, and
 * failed if the merchant did.
 *
 * @param requestId the idempotency key or reference that came with a refund or a confirmation, if any
 * @param stage for a payment, which of its steps the status speaks of
 */
public record Transaction(
        long number,
        Kind kind,
        Status status,
        Money amount,
        Instant at,
        @Nullable String requestId,
        Stage stage) {
    public Transaction(long number, Kind kind, Status status, Money amount, Instant at, @Nullable String requestId) {
        this(number, kind, status, amount, at, requestId, Stage.DIRECT);
    }

    public enum Stage {
        /** It has one step, as every refund and dispute has. */
        DIRECT,
        /** Pending while the money is only held, succeeded once it is captured, and failed if it is released. */
        AUTHORIZED,
        /** Pending while it waits for the merchant's confirmation, and failed if the approval was lost. */
        APPROVED,
        /** The merchant confirmed it, and the status is the result. */
        CONFIRMED
    }

    public enum Kind {
        PAYMENT,
        REFUND,
        DISPUTE
    }

    public enum Status {
        PENDING,
        SUCCEEDED,
        FAILED
    }

    public boolean movedMoney() {
        return status == Status.SUCCEEDED || (kind == Kind.DISPUTE && status == Status.PENDING);
    }

    Transaction with(Status nextStatus, Stage nextStage, @Nullable String nextRequestId) {
        return new Transaction(number, kind, nextStatus, amount, at, nextRequestId, nextStage);
    }
}
