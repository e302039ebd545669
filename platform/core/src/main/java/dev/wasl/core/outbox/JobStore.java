package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.Query;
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
    private static final List<Field<?>> CHANGED =
            List.of(JOBS.MERCHANT, JOBS.ID, JOBS.ATTEMPTS, JOBS.DUE, JOBS.HARMLESS);

    /** A probe for each row. A join could be planned while the table is empty, and then scan it when it is full. */
    private static final String FOUND = """
            , lateral (select ctid from wasl.jobs where merchant = k.merchant and id = k.id and attempts = k.attempts offset 0) found""";

    private static final String FINISH =
            "delete from wasl.jobs where ctid = any(array(select found.ctid from " + Writes.unnest(HELD) + FOUND + "))";
    private static final String POSTPONE = "update wasl.jobs t set due = k.due, harmless = k.harmless from "
            + Writes.unnest(CHANGED) + FOUND + " where t.ctid = found.ctid";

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
                order by due limit ? for update skip locked))""";

    private JobStore() {}

    static List<Lane> dueLanes(DSLContext sql, Instant now) {
        return sql.resultQuery(DUE_LANES, now.toString()).fetch(row -> Lane.named(row.get(0, String.class)));
    }

    /** A job that this host holds already is left out, even if its lease has run out. */
    static Query<JobsRecord> claim(Lane lane, int most, Collection<JobsRecord> held, Instant now, Instant leaseEnd) {
        String[] ids = held.stream().map(JobsRecord::getId).toArray(String[]::new);
        return Query.update(JOBS, CLAIM, leaseEnd.toString(), lane.name(), now.toString(), ids, most);
    }

    static void finish(Writes writes, List<JobsRecord> jobs) {
        writes.add(FINISH, HELD, jobs);
    }

    /** Stores their {@code due} and {@code harmless}. */
    static void postpone(Writes writes, List<JobsRecord> jobs) {
        writes.add(POSTPONE, CHANGED, jobs);
    }
}
