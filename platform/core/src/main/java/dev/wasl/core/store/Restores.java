package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.JOBS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** When the database last went back in time. Any payment from before then may have history that it no longer holds. */
public final class Restores {
    private static final Logger LOG = LoggerFactory.getLogger(Restores.class);

    private static final String OBSERVE = """
            select (select max(restored_at) from wasl.restores),
                   not exists (select from wasl.database_lineage known where known.identity = present.identity
                               and (present.backup_end is null or present.backup_end = known.backup_end)),
                   coalesce(present.wal_position, 0)
            from wasl.current_lineage() present""";

    /** Never before the newest job, whatever this machine's clock says: each unsettled refund has one. */
    private static final String RECORD = """
            insert into wasl.restores
            select greatest(?::timestamptz, (select max(created_at) from wasl.jobs),
                            (select max(restored_at) + interval '1 microsecond' from wasl.restores))
            returning restored_at""";

    private static final String ADOPT_LINEAGE = """
            insert into wasl.database_lineage (identity, backup_end) select identity, backup_end from wasl.current_lineage()
            on conflict (only_row) do update set identity = excluded.identity, backup_end = excluded.backup_end""";

    private final Database database;
    private final Clock clock;
    private volatile Observation last = new Observation(Instant.MIN, false, 0);

    /** @param restoredAt {@link Instant#MIN} if no restore is on record */
    private record Observation(Instant restoredAt, boolean isCopy, long walPosition) {
        static Observation of(DSLContext sql) {
            Record row = sql.fetchSingle(OBSERVE);
            return new Observation(
                    requireNonNullElse(row.get(0, Instant.class), Instant.MIN),
                    row.get(1, Boolean.class),
                    row.get(2, Long.class));
        }

        /** A restore that was recorded since the earlier look already accounts for a lower position. */
        boolean wentBackSince(Observation earlier) {
            return isCopy
                    || restoredAt.isBefore(earlier.restoredAt)
                    || (restoredAt.equals(earlier.restoredAt) && walPosition < earlier.walPosition);
        }
    }

    public Restores(Database database, Clock clock) {
        this.database = database;
        this.clock = clock;
    }

    /**
     * If PostgreSQL shows that it may have gone back in time, this first records a restore, once for all hosts. So the
     * answer holds for everything that the caller read before asking.
     */
    public Optional<Instant> latest() {
        Observation earlier = last;
        Observation now = database.read(Observation::of);
        if (now.wentBackSince(earlier)) {
            Instant known = now.restoredAt();
            now = database.write(sql -> recordUnlessAnotherHostHas(sql, known));
        }
        last = now;
        return Optional.of(now.restoredAt()).filter(Instant.MIN::isBefore);
    }

    private Observation recordUnlessAnotherHostHas(DSLContext sql, Instant known) {
        sql.execute("lock table wasl.database_lineage in exclusive mode");
        Observation locked = Observation.of(sql);
        if (!locked.isCopy() && locked.restoredAt().isAfter(known)) {
            return locked;
        }
        LOG.warn(
                "The database was restored, copied or promoted, and may lack recent commits. No refund that it holds will be sent again");
        record(sql, clock.instant());
        return Observation.of(sql);
    }

    /** From this commit on, no job repeats what may have been done. It works on the schema of any backup, and returns the time that it recorded. */
    public static Instant record(DSLContext sql, Instant now) {
        if (sql.fetchValue("select to_regclass('wasl.database_lineage')::text") != null) {
            sql.execute(ADOPT_LINEAGE);
        }
        // An attempt that is not known to be harmless makes a checkout go out under a new reference.
        sql.update(JOBS)
                .set(JOBS.ATTEMPTS, JOBS.ATTEMPTS.plus(1))
                .where(JOBS.KIND.eq(TaskFormat.OPEN_CHECKOUT))
                .execute();
        return sql.fetchSingle(RECORD, now.toString()).get(0, Instant.class);
    }
}
