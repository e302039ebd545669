package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.JOBS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.text.Codec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A job to enqueue. One without a topic is dropped if its id is taken.
 *
 * @param topic if a job with the same one is waiting for its first attempt, this one is dropped
 */
public record NewJob(
        String merchant,
        String id,
        Lane lane,
        Task task,
        Instant due,
        @Nullable String topic) {
    /** Hints that come before it starts are one inquiry. */
    public static NewJob inquiry(
            Order order, Intent payment, @Nullable String transaction, boolean hinted, String id, Instant now) {
        return new NewJob(
                order.merchant(),
                id,
                Lane.of(Lane.Kind.CALLS, payment.account()),
                new Task.Inquire(order.id(), payment.id(), transaction, hinted),
                now,
                (hinted ? "inquire/" : "ask/") + payment.id() + "/" + requireNonNullElse(transaction, ""));
    }

    /** It has a topic of its own, or a hint that came while it waited would wait with it. */
    public static NewJob laterInquiry(Order order, Intent payment, String id, Instant due) {
        NewJob prompt = inquiry(order, payment, null, false, id, due);
        return new NewJob(prompt.merchant, id, prompt.lane, prompt.task, due, "later/" + prompt.topic);
    }

    public static NewJob parkedReport(String merchant, int account, String id, Instant due) {
        return new NewJob(
                merchant, id, Lane.chores(merchant), new Task.ReportParked(account), due, "parked/" + account);
    }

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
        writes.insert(
                JOBS,
                byTopic.values(),
                " on conflict (merchant, topic) where topic is not null and attempts = 0 do update set due = jobs.due where false");
    }

    private JobsRecord toRow(Instant now) {
        return new JobsRecord(
                merchant, id, lane.name(), topic, task.getClass().getSimpleName(), Codec.store(task), due, 0, 0, now);
    }
}
