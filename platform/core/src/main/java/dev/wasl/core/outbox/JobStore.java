package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;

/** The outbox's SQL. A job is changed only by the attempt that holds it, which {@code attempts} names. */
final class JobStore {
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
                select ctid from wasl.jobs where lane = ? and due <= ?::timestamptz and id <> all(?::text[])
                order by due limit ? for update skip locked))
            returning *""";

    private JobStore() {}

    static List<Lane> dueLanes(DSLContext sql, Instant now) {
        return sql.resultQuery(DUE_LANES, now.toString()).fetch(row -> Lane.named(row.get(0, String.class)));
    }

    static List<JobsRecord> claim(
            DSLContext sql, Lane lane, int most, Collection<String> running, Instant now, Instant leaseEnd) {
        return sql.resultQuery(
                        CLAIM, leaseEnd.toString(), lane.name(), now.toString(), running.toArray(String[]::new), most)
                .coerce(JOBS)
                .fetch();
    }

    /** Deletes the finished jobs, and stores the others' {@code due} and {@code harmless}. */
    static void settle(DSLContext sql, List<JobsRecord> finished, List<JobsRecord> postponed) {
        Writes writes = new Writes();
        writes.delete(JOBS, finished, HELD);
        writes.update(JOBS, postponed, HELD, JOBS.DUE, JOBS.HARMLESS);
        writes.execute(sql);
    }
}
