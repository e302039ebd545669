package dev.wasl.core.jobs;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A job to enqueue. One without a topic is dropped if its id is taken.
 *
 * @param topic if a job with the same one is waiting for its first attempt, this one is dropped
 */
public record NewJob(
        String merchant,
        String id,
        String lane,
        JobPayload task,
        Instant due,
        @Nullable String topic) {
    /** The update never happens, but it locks the row that is there. */
    private static final BatchStatement<JobsRecord> INSERT_UNLESS_WAITING = BatchStatement.insert(
            JOBS,
            insert -> insert.onConflict(JOBS.MERCHANT, JOBS.TOPIC)
                    .where(JOBS.TOPIC.isNotNull(), JOBS.ATTEMPTS.eq(0))
                    .doUpdate()
                    .set(JOBS.DUE, JOBS.DUE)
                    .where(DSL.falseCondition()));

    public static List<JobsRecord> insert(Writes writes, Collection<NewJob> jobs, Instant now) {
        return insert(writes, jobs, now, lane -> 0);
    }

    /**
     * Returns the rows. As many due jobs as each lane has room for are stored already claimed, which saves them a second
     * transaction; the caller must pass those to {@link Outbox#committed}, and their ids must be new.
     *
     * <p>A waiting job that stands in for one of these is locked until the commit. Otherwise it could start, and finish,
     * before what it is needed for can be seen. Hosts take topics in the same order, or two could wait for each other.
     */
    public static List<JobsRecord> insert(
            Writes writes, Collection<NewJob> jobs, Instant now, Function<String, Integer> roomIn) {
        List<JobsRecord> rows = new ArrayList<>();
        Map<String, JobsRecord> byTopic = new TreeMap<>();
        Map<String, Integer> room = new HashMap<>();
        for (NewJob job : jobs) {
            JobsRecord row = job.toRow(now);
            if (job.topic != null) {
                byTopic.putIfAbsent(job.merchant + " " + job.topic, row);
                continue;
            }
            if (!job.due.isAfter(now) && room.computeIfAbsent(job.lane, roomIn) > 0) {
                room.merge(job.lane, -1, Integer::sum);
                row.setAttempts(1).setDue(now.plus(Outbox.LEASE));
            }
            rows.add(row);
        }
        writes.insertNew(JOBS, rows);
        writes.add(INSERT_UNLESS_WAITING, byTopic.values());
        rows.addAll(byTopic.values());
        return rows;
    }

    private JobsRecord toRow(Instant now) {
        JobPayload.Encoded encoded = task.encode();
        return new JobsRecord()
                .setMerchant(merchant)
                .setId(id)
                .setLane(lane)
                .setTopic(topic)
                .setKind(encoded.kind())
                .setVersion(encoded.version())
                .setTask(encoded.data())
                .setDue(due)
                .setAttempts(0)
                .setHarmless(0)
                .setCreatedAt(now);
    }
}
