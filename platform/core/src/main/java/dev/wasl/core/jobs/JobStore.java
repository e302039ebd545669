package dev.wasl.core.jobs;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.KeyedQuery.Argument;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Name;
import org.jooq.Param;
import org.jooq.Record2;
import org.jooq.RowId;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The outbox's SQL. A job is changed only by the attempt that holds it, which {@code attempts} names. */
public final class JobStore {
    private static final List<Field<?>> HELD = List.of(JOBS.MERCHANT, JOBS.ID, JOBS.ATTEMPTS);

    private static final Param<Instant> NOW = DSL.param("now", JOBS.DUE);
    private static final Param<Instant> LEASE_END = DSL.param("lease_end", JOBS.DUE);
    private static final Param<String[]> HELD_IDS =
            DSL.param("held_ids", JOBS.ID.getDataType().array());
    private static final Field<Integer> FREE = DSL.field(DSL.name("free"), Integer.class);
    private static final KeyedQuery<Map.Entry<String, Integer>, JobsRecord> CLAIM = claiming();

    private JobStore() {}

    public static List<String> dueLanes(DSLContext sql, Instant now) {
        return firstDue(sql).entrySet().stream()
                .filter(lane -> !lane.getValue().isAfter(now))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** When each lane's first job is due. It steps from lane to lane in the index, so that the cost does not grow with a backlog. */
    static Map<String, Instant> firstDue(DSLContext sql) {
        Name lanes = DSL.name("lanes");
        Field<String> lane = DSL.field(lanes.append(JOBS.LANE.getName()), String.class);
        Field<Instant> due = DSL.field(lanes.append(JOBS.DUE.getName()), JOBS.DUE.getDataType());
        Table<?> next = DSL.lateral(firstJob(JOBS.LANE.gt(lane)).asTable("next"));
        return sql.withRecursive(lanes.as(firstJob(DSL.noCondition())
                        .unionAll(DSL.select(next.field(JOBS.LANE), next.field(JOBS.DUE))
                                .from(DSL.table(lanes), next))))
                .select(lane, due)
                .from(lanes)
                .fetchMap(lane, due);
    }

    private static Select<Record2<String, Instant>> firstJob(Condition among) {
        return DSL.select(JOBS.LANE, JOBS.DUE)
                .from(JOBS)
                .where(among)
                .orderBy(JOBS.LANE, JOBS.DUE)
                .limit(DSL.inline(1));
    }

    /** A job that this host holds already is left out, even if its lease has run out. */
    static void claim(
            Pipeline pipeline,
            Map<String, Integer> room,
            Stream<JobsRecord> held,
            Instant now,
            Instant leaseEnd,
            Consumer<JobsRecord> claimed) {
        pipeline.read(
                CLAIM,
                room.entrySet(),
                claimed,
                new Argument<>(NOW, now),
                new Argument<>(LEASE_END, leaseEnd),
                new Argument<>(HELD_IDS, held.map(JobsRecord::getId).toArray(String[]::new)));
    }

    private static KeyedQuery<Map.Entry<String, Integer>, JobsRecord> claiming() {
        Columns<Map.Entry<String, Integer>> room =
                Columns.of(JOBS.LANE, Map.Entry<String, Integer>::getKey).and(FREE, Map.Entry::getValue);
        Field<RowId> address = JOBS.rowid().as("address");
        Table<?> oldest = Columns.forEachRow(DSL.select(address)
                .from(JOBS)
                .where(JOBS.LANE.eq(Columns.given(JOBS.LANE)), JOBS.DUE.le(NOW))
                .and(JOBS.ID.notIn(DSL.select(DSL.function("unnest", String.class, HELD_IDS))))
                .orderBy(JOBS.DUE)
                .limit(Columns.given(FREE))
                .forUpdate()
                .skipLocked());
        return KeyedQuery.of(
                JOBS,
                room,
                wanted -> DSL.update(JOBS)
                        .set(JOBS.DUE, LEASE_END)
                        .set(JOBS.ATTEMPTS, JOBS.ATTEMPTS.plus(1))
                        .where(JOBS.rowid()
                                .eq(DSL.any(DSL.array(
                                        DSL.select(Columns.found(address)).from(room.batch(), oldest)))))
                        .returning(wanted));
    }

    static void finish(Writes writes, List<JobsRecord> jobs) {
        writes.delete(JOBS, jobs, HELD);
    }

    /** Stores their {@code due}, {@code harmless} and {@code retrying_since}. */
    static void postpone(Writes writes, List<JobsRecord> jobs) {
        writes.update(JOBS, jobs, HELD, JOBS.DUE, JOBS.HARMLESS, JOBS.RETRYING_SINCE);
    }
}
