package dev.wasl.core.outbox;

import java.util.HashMap;
import java.util.Map;

/**
 * How many jobs a lane may claim before it has threads for them: as many as it has lately finished. So a quick endpoint
 * gets large batches, and a slow one leaves its backlog to other hosts. Only deliveries do this, because a claimed job
 * is in doubt once its host dies.
 */
final class Lookahead {
    private static final int MOST = 256;

    private Map<Lane, Integer> earlier = Map.of();
    private Map<Lane, Integer> lately = new HashMap<>();

    void finished(Lane lane) {
        if (lane.kind() == Lane.Kind.DELIVERIES) {
            lately.merge(lane, 1, Integer::sum);
        }
    }

    /** Forgets what was finished before the last call. */
    void age() {
        earlier = lately;
        lately = new HashMap<>();
    }

    int of(Lane lane) {
        return Math.min(MOST, Math.max(earlier.getOrDefault(lane, 0), lately.getOrDefault(lane, 0)));
    }
}
