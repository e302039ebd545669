package dev.wasl.core.outbox;

import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import java.time.Duration;

/** What becomes of a job after an attempt. */
public sealed interface Verdict {
    Verdict FINISHED = new Finished();

    record Finished() implements Verdict {}

    /** It is harmless only if this attempt certainly did nothing at the other end. */
    record Again(Duration after, boolean harmless) implements Verdict {}

    /** The attempt's line in the delivery log commits with what becomes of its job. */
    record Logged(Verdict verdict, DeliveriesRecord attempt) implements Verdict {}

    static Verdict again(Duration after) {
        return new Again(after, false);
    }
}
