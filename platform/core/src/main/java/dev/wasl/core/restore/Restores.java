package dev.wasl.core.restore;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RESTORES;

import dev.wasl.core.outbox.Task;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** When the database was last restored. Any payment from before then may have history that it no longer holds. */
public final class Restores {
    private Restores() {}

    /** Call it before any host runs on the restored data. From then on, no job repeats what may have been done. Returns the time that it recorded. */
    public static Instant record(DSLContext sql, Instant now) {
        // Never before the newest job, whatever this machine's clock says: each unsettled refund has one.
        sql.insertInto(RESTORES)
                .select(DSL.select(DSL.greatest(DSL.val(now, RESTORES.RESTORED_AT), DSL.max(JOBS.CREATED_AT)))
                        .from(JOBS))
                .onConflictDoNothing()
                .execute();
        // An attempt that is not known to be harmless makes a checkout go out under a new reference.
        sql.update(JOBS)
                .set(JOBS.ATTEMPTS, JOBS.ATTEMPTS.plus(1))
                .where(JOBS.KIND.eq(Task.OpenCheckout.class.getSimpleName()))
                .execute();
        return latest(sql).orElseThrow();
    }

    public static Optional<Instant> latest(DSLContext sql) {
        return Optional.ofNullable(
                sql.fetchValue(DSL.select(DSL.max(RESTORES.RESTORED_AT)).from(RESTORES)));
    }
}
