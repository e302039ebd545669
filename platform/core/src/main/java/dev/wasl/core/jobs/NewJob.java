package dev.wasl.core.jobs;

import static dev.wasl.core.schema.Tables.JOBS;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

    /**
     * A waiting job that stands in for one of these is locked until the commit. Otherwise it could start, and finish,
     * before what it is needed for can be seen. Hosts take topics in the same order, or two could wait for each other.
     */
    public static void insert(Writes writes, Collection<NewJob> jobs, Instant now) {
        List<JobsRecord> plain = new ArrayList<>();
        Map<String, JobsRecord> byTopic = new TreeMap<>();
        for (NewJob job : jobs) {
            if (job.topic == null) {
                plain.add(job.toRow(now));
            } else {
                byTopic.putIfAbsent(job.merchant + " " + job.topic, job.toRow(now));
            }
        }
        writes.insertNew(JOBS, plain);
        writes.add(INSERT_UNLESS_WAITING, byTopic.values());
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
