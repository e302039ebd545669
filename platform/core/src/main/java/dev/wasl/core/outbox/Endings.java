package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Attempts that have ended, until the database has been told. Telling it twice does no harm. */
final class Endings {
    record Ended(Lane lane, JobsRecord row, Verdict verdict) {}

    private final List<JobsRecord> finished = new ArrayList<>();
    private final List<JobsRecord> retries = new ArrayList<>();
    private final List<DeliveriesRecord> log = new ArrayList<>();

    /** Returns whether the job is finished. */
    boolean add(Ended job, Instant now) {
        JobsRecord row = job.row();
        Verdict verdict = job.verdict();
        if (verdict instanceof Verdict.Logged logged) {
            log.add(logged.attempt());
            verdict = logged.verdict();
        }
        if (verdict instanceof Verdict.Again again) {
            row.setDue(now.plus(again.after()));
            row.setHarmless(again.harmless() ? row.getAttempts() : row.getHarmless());
            retries.add(row);
            return false;
        }
        finished.add(row);
        return true;
    }

    boolean isEmpty() {
        return finished.isEmpty() && retries.isEmpty();
    }

    boolean hasRetries() {
        return !retries.isEmpty();
    }

    void write(Writes writes) {
        JobStore.finish(writes, finished);
        JobStore.postpone(writes, retries);
        writes.insertNew(DELIVERIES, log);
    }

    /** Returns how many there were. */
    int clear() {
        int count = finished.size() + retries.size();
        List.of(finished, retries, log).forEach(List::clear);
        return count;
    }
}
