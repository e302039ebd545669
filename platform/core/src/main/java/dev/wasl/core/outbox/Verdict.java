package dev.wasl.core.outbox;

import java.time.Duration;

/** What becomes of a job after an attempt. */
public sealed interface Verdict {
    Verdict FINISHED = new Finished();

    record Finished() implements Verdict {}

    /** It is harmless only if this attempt certainly did nothing at the other end. */
    record Again(Duration after, boolean harmless) implements Verdict {}

    static Verdict again(Duration after) {
        return new Again(after, false);
    }
}
