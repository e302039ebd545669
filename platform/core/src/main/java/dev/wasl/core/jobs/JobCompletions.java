package dev.wasl.core.jobs;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Record;
import org.jooq.Table;

/** Attempts that have ended, until the database has been told. Telling it twice does no harm. */
final class JobCompletions {
    record Ended(JobsRecord row, JobResult result) {}

    private final List<JobsRecord> finished = new ArrayList<>();
    private final List<JobsRecord> retries = new ArrayList<>();
    private final Map<Table<?>, List<Record>> logs = new HashMap<>();

    void add(Ended job, Instant now) {
        JobsRecord row = job.row();
        JobResult result = job.result();
        if (result.log() != null) {
            logs.computeIfAbsent(result.log().getTable(), any -> new ArrayList<>())
                    .add(result.log());
        }
        if (result.retryAfter() != null) {
            row.setDue(now.plus(result.retryAfter()));
            row.setHarmless(result.hadNoEffect() ? row.getAttempts() : row.getHarmless());
            row.setRetryingSince(requireNonNullElse(row.getRetryingSince(), now));
            retries.add(row);
        } else {
            finished.add(row);
        }
    }

    boolean isEmpty() {
        return finished.isEmpty() && retries.isEmpty();
    }

    void write(Writes writes) {
        JobStore.finish(writes, finished);
        JobStore.postpone(writes, retries);
        logs.forEach(writes::insertNew);
    }

    /** Returns how many there were. */
    int clear() {
        int count = finished.size() + retries.size();
        finished.clear();
        retries.clear();
        logs.clear();
        return count;
    }
}
