package dev.wasl.core.jobs;

import java.time.Duration;
import org.jooq.TableRecord;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of a job after an attempt.
 *
 * @param retryAfter null if the job is finished
 * @param hadNoEffect whether the attempt certainly did nothing at the other end
 * @param log a row that commits together with this result
 */
public record JobResult(
        @Nullable Duration retryAfter,
        boolean hadNoEffect,
        @Nullable TableRecord<?> log) {
    public static final JobResult FINISHED = new JobResult(null, false, null);

    public static JobResult again(Duration after) {
        return new JobResult(after, false, null);
    }

    public JobResult logging(TableRecord<?> row) {
        return new JobResult(retryAfter, hadNoEffect, row);
    }
}
