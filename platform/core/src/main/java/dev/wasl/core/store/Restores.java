package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.DATABASE_LINEAGE;
import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RESTORES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.SharedRead;
import dev.wasl.core.schema.Wasl;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.TableField;
import org.jooq.impl.DSL;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** When the database last went back in time. Any payment from before then may have history that it no longer holds. */
public final class Restores {
    private static final Logger LOG = LoggerFactory.getLogger(Restores.class);

    /** What the function {@code current_lineage} returns. */
    private static final Table<?> PRESENT = DSL.table("{0}.current_lineage() present", Wasl.WASL);

    private static final Field<String> IDENTITY = DSL.field(DSL.name("present", "identity"), String.class);
    private static final Field<Long> BACKUP_END = DSL.field(DSL.name("present", "backup_end"), Long.class);
    private static final Field<Long> WAL_POSITION = DSL.field(DSL.name("present", "wal_position"), Long.class);

    private final Database database;
    private final Clock clock;
    private volatile Observation last = new Observation(Instant.MIN, false, 0);

    private final SharedRead<Restores, Instant> looks =
            new SharedRead<>(any -> look().map(at -> Map.of(this, at)).orElse(Map.of()));

    /** @param restoredAt {@link Instant#MIN} if no restore is on record */
    private record Observation(Instant restoredAt, boolean isCopy, long walPosition) {
        static Observation of(DSLContext sql) {
            Condition known = DSL.exists(DSL.selectOne()
                    .from(DATABASE_LINEAGE)
                    .where(DATABASE_LINEAGE.IDENTITY.eq(IDENTITY))
                    .and(BACKUP_END.isNull().or(BACKUP_END.eq(DATABASE_LINEAGE.BACKUP_END))));
            return sql.select(latestOf(RESTORES.RESTORED_AT), known, DSL.coalesce(WAL_POSITION, 0L))
                    .from(PRESENT)
                    .fetchSingle(row -> new Observation(
                            requireNonNullElse(row.value1(), Instant.MIN), !row.value2(), row.value3()));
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
        return looks.find(this);
    }

    /** As of this host's last look, which a running host takes every second. */
    Optional<Instant> lastSeen() {
        return Optional.of(last.restoredAt()).filter(Instant.MIN::isBefore);
    }

    private Optional<Instant> look() {
        Observation earlier = last;
        Observation now = database.read(Observation::of);
        if (now.wentBackSince(earlier)) {
            Instant known = now.restoredAt();
            now = database.write(sql -> recordUnlessAnotherHostHas(sql, known));
        }
        last = now;
        return lastSeen();
    }

    private Observation recordUnlessAnotherHostHas(DSLContext sql, Instant known) {
        sql.execute("lock table {0} in exclusive mode", DATABASE_LINEAGE);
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
        if (Database.exists(sql, DATABASE_LINEAGE)) {
            sql.insertInto(DATABASE_LINEAGE, DATABASE_LINEAGE.IDENTITY, DATABASE_LINEAGE.BACKUP_END)
                    .select(DSL.select(IDENTITY, BACKUP_END).from(PRESENT))
                    .onConflict(DATABASE_LINEAGE.ONLY_ROW)
                    .doUpdate()
                    .set(DATABASE_LINEAGE.IDENTITY, DSL.excluded(DATABASE_LINEAGE.IDENTITY))
                    .set(DATABASE_LINEAGE.BACKUP_END, DSL.excluded(DATABASE_LINEAGE.BACKUP_END))
                    .execute();
        }
        // An attempt that is not known to be harmless makes a checkout go out under a new reference.
        sql.update(JOBS)
                .set(JOBS.ATTEMPTS, JOBS.ATTEMPTS.plus(1))
                .where(JOBS.KIND.eq(TaskFormat.OPEN_CHECKOUT))
                .execute();
        // Never before the newest job, whatever this machine's clock says: each unsettled refund has one.
        Field<Instant> afterLast = DSL.field(
                "{0} + interval '1 microsecond'", RESTORES.RESTORED_AT.getDataType(), latestOf(RESTORES.RESTORED_AT));
        return sql.insertInto(RESTORES)
                .set(RESTORES.RESTORED_AT, DSL.greatest(DSL.val(now), latestOf(JOBS.CREATED_AT), afterLast))
                .returning()
                .fetchSingle()
                .getRestoredAt();
    }

    private static Field<Instant> latestOf(TableField<?, Instant> column) {
        return DSL.field(DSL.select(DSL.max(column)).from(column.getTable()));
    }
}
