package dev.wasl.spi.simulator;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A payment, refund or dispute of a {@link Sale}. A dispute is pending while open, succeeded if the payer won, and
 * failed if the merchant did.
 *
 * @param requestId the idempotency key or reference that came with a refund, if any
 */
public record Transaction(
        long number,
        Kind kind,
        Status status,
        Money amount,
        Instant at,
        @Nullable String requestId) {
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
}
