package dev.wasl.core.outbox;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/**
 * In a rush of requests, paces the lanes whose work can wait, so that a backlog grows instead of the API's latency. The
 * pace is above any gateway's usual rate limit, and a lane with little to do never notices it.
 */
final class GiveWay {
    private static final long NANOS_PER_JOB = TimeUnit.MILLISECONDS.toNanos(5);
    private static final int AT_ONCE = 16;

    private final BooleanSupplier rushed;
    private final LongSupplier nanos;
    private final Map<Lane, Long> restingUntil = new HashMap<>();

    GiveWay(BooleanSupplier rushed, LongSupplier nanos) {
        this.rushed = rushed;
        this.nanos = nanos;
    }

    int mayStart(Lane lane) {
        if (!applies(lane)) {
            return Integer.MAX_VALUE;
        }
        long now = nanos.getAsLong();
        return restingUntil.getOrDefault(lane, now) - now > 0 ? 0 : AT_ONCE;
    }

    void started(Lane lane, int jobs) {
        if (applies(lane)) {
            restingUntil.put(lane, nanos.getAsLong() + jobs * NANOS_PER_JOB);
        }
    }

    private boolean applies(Lane lane) {
        return (lane.kind() == Lane.Kind.CHECKOUTS || lane.kind() == Lane.Kind.SWEEPS) && rushed.getAsBoolean();
    }
}
