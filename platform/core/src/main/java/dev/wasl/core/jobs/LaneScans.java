package dev.wasl.core.jobs;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Knows when each lane's first job is due, as of the last scan. A scan visits every lane, and thousands of merchants
 * have thousands of lanes, so it is made less often the more there are.
 */
final class LaneScans {
    private static final long NANOS_PER_LANE = TimeUnit.MICROSECONDS.toNanos(250);
    private static final long MAX_NANOS = TimeUnit.SECONDS.toNanos(5);

    private Map<String, Instant> firstDue = Map.of();
    private long nextScan = System.nanoTime();

    boolean isStale() {
        return System.nanoTime() - nextScan >= 0;
    }

    void scanned(Map<String, Instant> found) {
        firstDue = found;
        nextScan = System.nanoTime() + Math.min(found.size() * NANOS_PER_LANE, MAX_NANOS);
    }

    /** Each lane is returned once for each scan. */
    List<String> takeDue(Instant now) {
        List<String> due = firstDue.entrySet().stream()
                .filter(lane -> !lane.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .toList();
        due.forEach(firstDue::remove);
        return due;
    }
}
