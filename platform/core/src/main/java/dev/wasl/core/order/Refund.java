package dev.wasl.core.order;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Money going back to the payer.
 *
 * @param at when it was requested, or once it succeeded, when that was
 * @param call names the one attempt that was allowed to send it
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
        @Nullable String call,
        @Nullable String problem) {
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

    public Refund in(Status next, @Nullable String why) {
        return new Refund(id, charge, amount, origin, next, gatewayId, reason, requestedAt, at, call, why);
    }

    public Refund sentBy(String newCall) {
        return new Refund(id, charge, amount, origin, Status.SENT, gatewayId, reason, requestedAt, at, newCall, null);
    }

    /** Unknown, with no attempt of its own to repeat. */
    public Refund doubted(String why) {
        return new Refund(id, charge, amount, origin, Status.UNKNOWN, gatewayId, reason, requestedAt, at, null, why);
    }

    public boolean isDoubted() {
        return status == Status.UNKNOWN && call == null;
    }

    public Refund knownAs(@Nullable String newGatewayId) {
        return new Refund(id, charge, amount, origin, status, newGatewayId, reason, requestedAt, at, call, problem);
    }

    public Refund doneAt(Instant time) {
        return new Refund(
                id, charge, amount, origin, Status.SUCCEEDED, gatewayId, reason, requestedAt, time, call, null);
    }
}
