package dev.wasl.core.jobs;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;

/** The outbox's SQL. A job is changed only by the attempt that holds it, which {@code attempts} names. */
public final class JobStore {
    private static final List<Field<?>> HELD = List.of(JOBS.MERCHANT, JOBS.ID, JOBS.ATTEMPTS);

    /** Steps from lane to lane in the index, so that the cost does not grow with a backlog. */
    private static final String DUE_LANES = """
            with recursive lanes as (
                (select lane, due from wasl.jobs order by lane, due limit 1)
                union all
                select next.* from lanes,
                    lateral (select lane, due from wasl.jobs where lane > lanes.lane order by lane, due limit 1) next)
            select lane from lanes where due <= ?::timestamptz""";

    private static final String CLAIM = """
            update wasl.jobs set due = ?::timestamptz, attempts = attempts + 1
            where ctid = any(array(
                select claimed.ctid from unnest(?::text[], ?::int4[]) room(lane, free), lateral (
                    select ctid from wasl.jobs
                    where lane = room.lane and due <= ?::timestamptz and id not in (select unnest(?::text[]))
                    order by due limit room.free for update skip locked) claimed))""";

    private JobStore() {}

    public static List<String> dueLanes(DSLContext sql, Instant now) {
        return sql.resultQuery(DUE_LANES, now.toString()).fetch(0, String.class);
    }

    /** A job that this host holds already is left out, even if its lease has run out. */
    static KeyedQuery<JobsRecord> claim(
            Map<String, Integer> room, Stream<JobsRecord> held, Instant now, Instant leaseEnd) {
        return KeyedQuery.update(
                JOBS,
                CLAIM,
                leaseEnd.toString(),
                room.keySet().toArray(String[]::new),
                room.values().toArray(Integer[]::new),
                now.toString(),
                held.map(JobsRecord::getId).toArray(String[]::new));
    }

    static void finish(Writes writes, List<JobsRecord> jobs) {
        writes.delete(JOBS, jobs, HELD);
    }

    /** Stores their {@code due} and {@code harmless}. */
    static void postpone(Writes writes, List<JobsRecord> jobs) {
        writes.update(JOBS, jobs, HELD, JOBS.DUE, JOBS.HARMLESS);
    }
}
