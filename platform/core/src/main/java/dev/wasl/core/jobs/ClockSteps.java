package dev.wasl.core.jobs;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Undoes the schedule that a host made while its clock was wrongly ahead. Running a job early does no harm. */
public final class ClockSteps {
    private static final Logger LOG = LoggerFactory.getLogger(ClockSteps.class);
    /** More than hosts' clocks differ by. */
    private static final Duration TOLERANCE = Duration.ofMinutes(1);

    private final Database database;
    private final Clock clock;
    private final Runnable onStepBack;
    private @Nullable Instant lastSeen;

    public ClockSteps(Database database, Clock clock, Runnable onStepBack) {
        this.database = database;
        this.clock = clock;
        this.onStepBack = onStepBack;
    }

    /** The first call looks for a step that an earlier process left behind. */
    void check() {
        Instant now = clock.instant();
        Instant latest = lastSeen != null
                ? lastSeen
                : database.read(sql -> Optional.ofNullable(sql.fetchValue(
                                DSL.select(DSL.max(JOBS.CREATED_AT)).from(JOBS))))
                        .orElse(now);
        Duration step = Duration.between(now, latest);
        if (step.compareTo(TOLERANCE) > 0) {
            LOG.error(
                    "The clock has stepped back by {}. Waiting jobs are brought forward, and days that had not ended will be reconciled again",
                    step);
            onStepBack.run();
            database.write(sql -> sql.update(JOBS)
                    .set(
                            JOBS.DUE,
                            DSL.greatest(
                                    DSL.val(now, JOBS.DUE),
                                    DSL.field(
                                            "{0} - {1} * interval '1 second'",
                                            JOBS.DUE.getDataType(), JOBS.DUE, DSL.val(step.toSeconds()))))
                    .set(JOBS.CREATED_AT, DSL.least(JOBS.CREATED_AT, DSL.val(now, JOBS.CREATED_AT)))
                    .where(JOBS.DUE.gt(now.plus(TOLERANCE)))
                    .execute());
        }
        lastSeen = now;
    }
}
