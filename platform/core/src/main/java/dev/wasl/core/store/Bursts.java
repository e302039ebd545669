package dev.wasl.core.store;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;

/** Tells which merchants are in a burst: from when many of a merchant's writes are waiting, until none is. */
final class Bursts {
    static final int THRESHOLD = 32;
    static final Duration LATELY = Duration.ofSeconds(1);

    private final LongSupplier nanos;
    private final Map<String, Integer> waiting = new HashMap<>();
    private final Set<String> bursting = new HashSet<>();
    private volatile long otherWroteAt;

    Bursts(LongSupplier nanos) {
        this.nanos = nanos;
        this.otherWroteAt = nanos.getAsLong() - LATELY.toNanos();
    }

    /** Counts a write that starts to wait, and returns whether it is part of a burst. */
    synchronized boolean add(String merchant) {
        if (waiting.merge(merchant, 1, Integer::sum) > THRESHOLD) {
            bursting.add(merchant);
        }
        boolean burst = bursting.contains(merchant);
        if (!burst && !bursting.isEmpty()) {
            otherWroteAt = nanos.getAsLong();
        }
        return burst;
    }

    synchronized void remove(String merchant) {
        if (waiting.computeIfPresent(merchant, (any, writes) -> writes == 1 ? null : writes - 1) == null) {
            bursting.remove(merchant);
        }
    }

    /** Whether a merchant that is in no burst has lately written during another's. */
    boolean othersAreWriting() {
        return nanos.getAsLong() - otherWroteAt < LATELY.toNanos();
    }
}
