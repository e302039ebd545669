package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Subscription;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.IdGenerator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Has events sent again that an endpoint missed, or that a person wants repeated. */
public record Replays(Database database, Outbox outbox, Environment environment) {
    /** How many events {@link #redeliver} would send now. */
    public int countReplayable(String merchant, Task.Redeliver task) {
        return database.read(sql -> sql.select(DSL.countDistinct(DELIVERIES.EVENT_ID))
                .from(DELIVERIES)
                .where(replayable(merchant, task))
                .fetchSingle()
                .value1());
    }

    /** An endpoint's id follows from its URL, so attempts at one that is gone count too: the URL may have been corrected. */
    private Condition replayable(String merchant, Task.Redeliver task) {
        Condition gone = Endpoint.partnerOf(task.endpoint())
                .map(partner -> DELIVERIES.ENDPOINT.startsWith(partner + ":"))
                .orElseGet(() -> DELIVERIES.ENDPOINT.notContains(":"))
                .and(DELIVERIES.ENDPOINT.notIn(endpointsOf(Subscription.subscriber(merchant, task.endpoint()))
                        .map(Endpoint::id)
                        .toList()));
        Condition atEndpoint = endpointOf(merchant, task.endpoint())
                .map(endpoint ->
                        DELIVERIES.ENDPOINT.eq(endpoint.id()).or(gone.and(DELIVERIES.EVENT_TYPE.in(endpoint.events()))))
                .orElseGet(() -> DELIVERIES.ENDPOINT.eq(task.endpoint()));
        var taken = DELIVERIES.as("taken");
        // An event has no first attempt in the log if a host died holding it.
        Condition wanted = task.takenToo()
                ? DELIVERIES.ATTEMPT.eq(1).or(DELIVERIES.OUTCOME.ne(EnumNames.of(Deliveries.Status.FAILED)))
                : DELIVERIES
                        .OUTCOME
                        .eq(EnumNames.of(Deliveries.Status.EXHAUSTED))
                        .andNotExists(DSL.selectOne()
                                .from(taken)
                                .where(
                                        taken.STREAM.eq(DELIVERIES.STREAM),
                                        taken.MERCHANT.eq(merchant),
                                        taken.EVENT_ID.eq(DELIVERIES.EVENT_ID),
                                        taken.ENDPOINT.eq(task.endpoint()),
                                        taken.OUTCOME.eq(EnumNames.of(Deliveries.Status.DELIVERED))));
        return DSL.and(
                DELIVERIES.MERCHANT.eq(merchant),
                DELIVERIES.ID.gt(IdGenerator.floor("dlv", task.since())),
                atEndpoint,
                wanted);
    }

    /** If the task's endpoint is gone, its events go to the endpoints that want them now. */
    public JobResult redeliver(Job<Task.Redeliver> job) {
        String after = "";
        String before = IdGenerator.floor("dlv", job.createdAt().plusMillis(1));
        while (true) {
            Condition range = DELIVERIES.ID.gt(after).and(DELIVERIES.ID.lt(before));
            List<DeliveryLog.Attempt> attempts = database.read(sql -> sql.selectFrom(DELIVERIES)
                    .where(replayable(job.merchant(), job.task()), range)
                    .orderBy(DELIVERIES.ID)
                    .limit(1000)
                    .fetch(DeliveryLog.Attempt::of));
            if (attempts.isEmpty()) {
                return JobResult.FINISHED;
            }
            outbox.enqueue(attempts.stream()
                    .flatMap(attempt -> replay(attempt, job.task().endpoint()).stream())
                    .toList());
            after = attempts.get(attempts.size() - 1).id();
        }
    }

    /** The job that has {@link #redeliver} do it in the background, since it may be millions of events. */
    public NewJob replaySince(String merchant, Task.Redeliver task) {
        return new NewJob(
                merchant, environment.ids().next("job"), Lane.chores(merchant).name(), task, environment.now(), null);
    }

    /** The jobs that send an attempt's event again, each with a fresh schedule. */
    public List<NewJob> replay(DeliveryLog.Attempt attempt, String endpoint) {
        return targetsOf(attempt, endpoint).stream()
                .map(target -> new NewJob(
                        attempt.merchant(),
                        environment.ids().next("job"),
                        Lane.deliveries(attempt.merchant(), target.id()).name(),
                        new Task.Deliver(target.id(), attempt.stream(), attempt.sequence()),
                        environment.now(),
                        "replay/" + target.id() + "/" + attempt.eventId()))
                .toList();
    }

    /** The endpoint, or if it is gone those that want the attempt's event now. */
    public List<Endpoint> targetsOf(DeliveryLog.Attempt attempt, String endpoint) {
        return endpointOf(attempt.merchant(), endpoint)
                .map(List::of)
                .orElseGet(() -> endpointsOf(Subscription.subscriber(attempt.merchant(), endpoint))
                        .filter(other -> other.events().contains(attempt.eventType()))
                        .toList());
    }

    public Optional<Endpoint> endpointOf(String merchant, String id) {
        return environment.merchants().get().endpoint(merchant, id);
    }

    private Stream<Endpoint> endpointsOf(String subscriber) {
        return environment.merchants().get().endpointsOf(subscriber).stream();
    }
}
