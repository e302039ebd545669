package dev.wasl.core.jobs;

import java.util.HashMap;
import java.util.Map;

/**
 * How many jobs a lane may claim before it has threads for them: as many as it has lately finished. So a quick gateway
 * or endpoint gets large batches, and a slow one leaves its backlog to other hosts.
 */
final class PrefetchLimits {
    private static final int MAX = 256;

    private Map<String, Integer> earlier = Map.of();
    private Map<String, Integer> lately = new HashMap<>();

    void finished(String lane) {
        lately.merge(lane, 1, Integer::sum);
    }

    /** Forgets what was finished before the last call. */
    void age() {
        earlier = lately;
        lately = new HashMap<>();
    }

    int of(String lane) {
        return Math.min(MAX, Math.max(earlier.getOrDefault(lane, 0), lately.getOrDefault(lane, 0)));
    }
}
