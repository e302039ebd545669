package dev.wasl.core.domain;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a {@link MoneyOperation} has come.
 *
 * @param at when it was requested, or once it has succeeded or failed, when that was
 * @param permit without one, no request for it can leave
 * @param withheld whether it failed unsent because it may repeat one that was lost in a restore
 * @param trace what names its request at a gateway that reverses unanswered ones
 */
public record OperationState(
        Status status,
        @Nullable String gatewayId,
        Instant requestedAt,
        Instant at,
        @Nullable Permit permit,
        @Nullable String problem,
        boolean withheld,
        @Nullable String trace) {

    public enum Status {
        /** Certainly not sent. */
        QUEUED,
        /** A worker has a permit, and has not yet reported back. */
        SENT,
        /** The gateway has it, and has not finished. */
        ACCEPTED,
        UNKNOWN,
        SUCCEEDED,
        FAILED,
        /** It turned out to be another operation of the same order. */
        SUPERSEDED
    }

    /**
     * Committed before the call, so that a crash reads as unknown and never as unsent.
     *
     * @param attempt names the one job attempt that may send it first
     * @param until no request starts at or after this, however long its sender stalls
     * @param repeatable whether the gateway deduplicates, so that any attempt may send it again
     */
    public record Permit(String attempt, Instant until, boolean repeatable) {}

    static OperationState of(Status status, Instant now) {
        return new OperationState(status, null, now, now, null, null, false, null);
    }

    /** Whether that attempt was allowed to send it, and has not yet reported back. */
    public boolean isPermittedTo(String attempt) {
        return status == Status.SENT && permit != null && permit.attempt().equals(attempt);
    }

    /** Whether it is out, and will be reversed unless its answer comes. */
    public boolean awaitsAnswer() {
        return status == Status.SENT && trace != null && permit != null && !permit.repeatable();
    }

    public boolean mayBeResent(Instant now) {
        return status == Status.UNKNOWN && permit != null && permit.repeatable() && now.isBefore(permit.until());
    }

    /**
     * Takes the gateway's word: accepted, succeeded or failed. It never moves back along that list, except that it
     * replaces a person's guess that the operation failed.
     */
    OperationState reported(Status reported, @Nullable String id, Instant succeededAt, Instant now) {
        OperationState named = gatewayId == null ? knownAs(id) : this;
        if (reported == Status.FAILED || (status == Status.FAILED && gatewayId != null)) {
            return named.failed(now, "the gateway could not return the money");
        }
        if (status == Status.SUCCEEDED) {
            return named;
        }
        return reported == Status.SUCCEEDED ? named.succeeded(succeededAt) : named.in(Status.ACCEPTED, null);
    }

    OperationState in(Status next, @Nullable String why) {
        return with(next, at, permit, why);
    }

    OperationState sent(Permit granted, @Nullable String newTrace) {
        return new OperationState(Status.SENT, gatewayId, requestedAt, at, granted, null, false, newTrace);
    }

    /** Unknown, and never to be sent again. */
    OperationState unknown(String why) {
        return with(Status.UNKNOWN, at, null, why);
    }

    OperationState succeeded(Instant time) {
        return with(Status.SUCCEEDED, time, permit, null);
    }

    OperationState failed(Instant time, String why) {
        return with(Status.FAILED, status == Status.FAILED ? at : time, permit, why);
    }

    OperationState withheld(Instant time, String why) {
        return new OperationState(Status.FAILED, gatewayId, requestedAt, time, permit, why, true, trace);
    }

    OperationState knownAs(@Nullable String id) {
        return new OperationState(status, id, requestedAt, at, permit, problem, withheld, trace);
    }

    private OperationState with(Status next, Instant time, @Nullable Permit kept, @Nullable String why) {
        return new OperationState(next, gatewayId, requestedAt, time, kept, why, false, trace);
    }
}
