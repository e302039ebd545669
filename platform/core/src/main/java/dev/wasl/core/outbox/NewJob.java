package dev.wasl.core.outbox;

import static dev.wasl.core.schema.Tables.JOBS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.text.Codec;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A job to enqueue. One whose id is taken is dropped.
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
    public static NewJob inquiry(Order order, Intent payment, @Nullable String transaction, String id, Instant now) {
        return new NewJob(
                order.merchant(),
                id,
                Lane.of(Lane.Kind.CALLS, payment.account()),
                new Task.Inquire(order.id(), payment.id(), transaction),
                now,
                "inquire/" + payment.id() + "/" + requireNonNullElse(transaction, ""));
    }

    /** It has a topic of its own, or a hint that came while it waited would wait with it. */
    public static NewJob laterInquiry(Order order, Intent payment, String id, Instant due) {
        NewJob prompt = inquiry(order, payment, null, id, due);
        return new NewJob(prompt.merchant, id, prompt.lane, prompt.task, due, "later/" + prompt.topic);
    }

    public static NewJob parkedReport(String merchant, int account, String id, Instant due) {
        return new NewJob(
                merchant, id, Lane.chores(merchant), new Task.ReportParked(account), due, "parked/" + account);
    }

    public static void insert(Writes writes, Collection<NewJob> jobs, Instant now) {
        writes.insertNew(
                JOBS,
                jobs.stream()
                        // Hosts take topics in the same order, or two could wait for each other.
                        .sorted(Comparator.comparing(job -> job.topic == null ? "" : job.merchant + job.topic))
                        .map(job -> new JobsRecord(
                                job.merchant,
                                job.id,
                                job.lane.name(),
                                job.topic,
                                job.task.getClass().getSimpleName(),
                                Codec.store(job.task),
                                job.due,
                                0,
                                0,
                                now))
                        .toList());
    }
}
