package dev.wasl.core.order;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Money going back to the payer.
 *
 * @param at when it was requested, or once it succeeded or failed, when that was
 * @param permit without one, no request for it can leave
 */
public record Refund(
        String id,
        ChargeKey charge,
        Money amount,
        Origin origin,
        Status status,
        @Nullable String gatewayId,
        @Nullable String reason,
        Instant requestedAt,
        Instant at,
        @Nullable Permit permit,
        @Nullable String problem) {
    /**
     * Leave to send the refund. No request for it starts at or after {@code until}, however long its sender stalls.
     *
     * @param call names the one attempt that may send it first
     * @param repeatable whether the gateway deduplicates, so that any attempt may send it again
     */
    public record Permit(String call, Instant until, boolean repeatable) {}

    public enum Origin {
        /** The merchant asked. */
        MERCHANT,
        /** Wasl returns surplus, or a person decided a case. */
        WASL,
        /** The gateway told of it by its id, and Wasl had not asked. */
        GATEWAY,
        /** The part of a reported total that no other refund explains. */
        TOTAL,
        /** A person returned the money by other means. */
        OUTSIDE
    }

    public enum Status {
        /** Certainly not sent. */
        QUEUED,
        SENT,
        /** The gateway has it, and has not finished. */
        ACCEPTED,
        UNKNOWN,
        SUCCEEDED,
        FAILED,
        /** It turned out to be another refund of this list. */
        SUPERSEDED
    }

    public static Refund of(
            String id,
            ChargeKey charge,
            Money amount,
            Origin origin,
            Status status,
            @Nullable String reason,
            Instant now) {
        return new Refund(id, charge, amount, origin, status, null, reason, now, now, null, null);
    }

    /** It may have reached the gateway, and the result is not in. */
    public boolean inFlight() {
        return status == Status.SENT || status == Status.ACCEPTED || status == Status.UNKNOWN;
    }

    /** Its amount is reserved. */
    public boolean unsettled() {
        return status == Status.QUEUED || inFlight();
    }

    public boolean succeeded() {
        return status == Status.SUCCEEDED;
    }

    /** Whether that attempt was allowed to send it, and has not yet answered. */
    public boolean awaits(String call) {
        return status == Status.SENT && permit != null && permit.call().equals(call);
    }

    public boolean mayBeResent(Instant now) {
        return status == Status.UNKNOWN && permit != null && permit.repeatable() && now.isBefore(permit.until());
    }

    public Refund in(Status next, @Nullable String why) {
        return with(next, at, permit, why);
    }

    public Refund sentUnder(Permit granted) {
        return with(Status.SENT, at, granted, null);
    }

    /** Unknown, and never to be sent again. */
    public Refund doubted(String why) {
        return with(Status.UNKNOWN, at, null, why);
    }

    public Refund doneAt(Instant time) {
        return with(Status.SUCCEEDED, time, permit, null);
    }

    public Refund failedAt(Instant time, String why) {
        return with(Status.FAILED, status == Status.FAILED ? at : time, permit, why);
    }

    public Refund knownAs(@Nullable String newGatewayId) {
        return new Refund(id, charge, amount, origin, status, newGatewayId, reason, requestedAt, at, permit, problem);
    }

    private Refund with(Status next, Instant time, @Nullable Permit kept, @Nullable String why) {
        return new Refund(id, charge, amount, origin, next, gatewayId, reason, requestedAt, time, kept, why);
    }
}
