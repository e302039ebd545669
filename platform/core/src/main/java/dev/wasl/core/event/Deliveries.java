package dev.wasl.core.event;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.history.Story;
import dev.wasl.core.merchant.Endpoint;
import dev.wasl.core.merchant.Masker;
import dev.wasl.core.merchant.Subscription;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.JobLog;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Outbox;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.telemetry.Meters;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Excerpt;
import dev.wasl.core.text.Ids;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.view.EventView;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends events to endpoints, at least once, and logs each attempt with its answer. */
public final class Deliveries {
    private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);

    /** The waits between attempts that Standard Webhooks suggests: ten attempts in a little over three days. */
    private static final List<Duration> SCHEDULE = Stream.of(
                    "PT5S", "PT5M", "PT30M", "PT2H", "PT5H", "PT10H", "PT14H", "PT20H", "PT24H")
            .map(Duration::parse)
            .toList();
    /** Another host may have newer settings for a few minutes. */
    private static final int ATTEMPTS_WITHOUT_ENDPOINT = 3;

    /** A job that has waited longer for its turn reads again, since the customer's details may have been erased. */
    private static final Duration STORY_LASTS = Duration.ofSeconds(1);

    public enum Ending {
        DELIVERED,
        FAILED,
        /** It failed, and will not be tried again unless a person asks. */
        EXHAUSTED
    }

    /** @param last whether no later attempt could go better */
    private record Reply(
            boolean taken,
            String text,
            boolean last,
            @Nullable Duration retryAfter) {}

    private final Database database;
    private final Stories stories;
    private final Writer writer;
    private final Outbox outbox;
    private final Context context;
    private final Http http;
    private final Meters meters;

    public Deliveries(
            Database database,
            Stories stories,
            Writer writer,
            Outbox outbox,
            Context context,
            Http http,
            Meters meters) {
        this.database = database;
        this.stories = stories;
        this.writer = writer;
        this.outbox = outbox;
        this.context = context;
        this.http = http;
        this.meters = meters;
    }

    public Supplier<Verdict> deliver(Job<Task.Deliver> job) {
        Supplier<Story> story = stories.request(job.merchant(), job.task().stream());
        Instant stale = context.now().plus(STORY_LASTS);
        return () -> deliver(
                job, context.now().isBefore(stale) ? story.get() : stories.load(job.merchant(), job.task().stream()));
    }

    private Verdict deliver(Job<Task.Deliver> job, Story story) {
        Task.Deliver task = job.task();
        JobLog.about(story.history().at(task.sequence()).event().payment());
        EventView event = EventView.of(story, task.sequence(), context.urls());
        Optional<Endpoint> endpoint = endpointsOf(job.merchant())
                .filter(each -> each.id().equals(task.endpoint()))
                .findFirst();
        Subscription subscription = new Subscription(job.merchant(), task.endpoint(), event.type());
        boolean absent = endpoint.isEmpty()
                && context.merchants().get().absentSubscriptions(job.merchant()).contains(subscription);
        if (absent) {
            outbox.enqueue(List.of(new NewJob(
                    job.merchant(),
                    context.ids().next("job"),
                    Lane.missed(subscription),
                    task,
                    context.now(),
                    "missed/" + task.endpoint() + "/" + event.id())));
            // If it was failing and another endpoint wants the event, its URL may have been corrected. A case offers
            // that.
            if (job.attempt() == 1
                    || endpointsOf(job.merchant())
                            .noneMatch(other -> other.events().contains(event.type()))) {
                return Verdict.FINISHED;
            }
        }
        Reply reply = endpoint.map(each -> send(each, event))
                .orElseGet(() -> new Reply(
                        false,
                        "the endpoint is no longer configured",
                        absent || job.attempt() >= ATTEMPTS_WITHOUT_ENDPOINT,
                        null));
        Ending ending = reply.taken()
                ? Ending.DELIVERED
                : reply.last() || job.attempt() > SCHEDULE.size() ? Ending.EXHAUSTED : Ending.FAILED;
        meters.delivery(Names.of(ending));
        DeliveriesRecord attempt = new DeliveriesRecord(
                job.merchant(),
                context.ids().next("dlv"),
                event.id(),
                event.type(),
                task.stream(),
                task.sequence(),
                task.endpoint(),
                job.attempt(),
                Names.of(ending),
                reply.text(),
                context.now());
        if (ending == Ending.DELIVERED) {
            return new Verdict.Logged(Verdict.FINISHED, attempt);
        }
        String name = endpoint.map(Endpoint::toString).orElse("endpoint " + task.endpoint());
        if (ending == Ending.EXHAUSTED) {
            logAtOnce(attempt);
            String summary = name + " is not taking events, starting with " + event.type() + " " + event.id() + ": "
                    + reply.text();
            Batcher.await(
                    writer.raise(job.merchant(), new Incident(Case.Kind.DELIVERY_FAILED, task.endpoint(), summary)));
            return Verdict.FINISHED;
        }
        LOG.warn("{} did not take {} at attempt {}: {}", name, event.id(), job.attempt(), reply.text());
        Duration wait = SCHEDULE.get(job.attempt() - 1);
        Duration jittered = wait.plusMillis(ThreadLocalRandom.current().nextLong(wait.toMillis() / 10));
        return new Verdict.Logged(Verdict.again(Job.atLeast(jittered, reply.retryAfter())), attempt);
    }

    /** Before its case opens, whose retry looks for it. One at a time, so that a dead endpoint cannot take every connection. */
    private synchronized void logAtOnce(DeliveriesRecord attempt) {
        database.apply(writes -> writes.insert(DELIVERIES, List.of(attempt)));
    }

    private Reply send(Endpoint endpoint, EventView event) {
        Database.requireNoConnection();
        byte[] body = Codec.show(event);
        long timestamp = context.now().getEpochSecond();
        Map<String, String> headers = Map.of(
                "content-type", "application/json",
                "webhook-id", event.id(),
                "webhook-timestamp", Long.toString(timestamp),
                "webhook-signature", WebhookSignature.of(endpoint.secrets(), event.id(), timestamp, body));
        try {
            Http.Response response = http.send(new Http.Request("POST", endpoint.url(), headers, body));
            boolean taken = response.status() / 100 == 2;
            // An error page in debug mode can print the app's whole environment.
            String text = "HTTP " + response.status()
                    + (taken ? "" : " " + new Masker(endpoint.secrets()).excerpt(response.text()));
            return new Reply(taken, text.strip(), response.status() == 410, taken ? null : response.retryAfter());
        } catch (Http.NoAnswer e) {
            return new Reply(false, Excerpt.of(String.valueOf(e.getMessage())), false, null);
        }
    }

    /** If the endpoint's URL has been corrected since, its events go to the endpoints that want them now. */
    public Verdict redeliver(Job<Task.Redeliver> job) {
        String after = Ids.floor("dlv", job.task().since());
        String before = Ids.floor("dlv", job.createdAt().plusMillis(1));
        // An event has no first attempt in the log if a host died holding it.
        Condition wanted = job.task().takenToo()
                ? DELIVERIES.ATTEMPT.eq(1).or(DELIVERIES.OUTCOME.ne(Names.of(Ending.FAILED)))
                : DELIVERIES.OUTCOME.eq(Names.of(Ending.EXHAUSTED));
        while (true) {
            Condition range = DELIVERIES.ID.gt(after).and(DELIVERIES.ID.lt(before));
            List<DeliveriesRecord> attempts = database.read(sql -> sql.selectFrom(DELIVERIES)
                    .where(
                            DELIVERIES.MERCHANT.eq(job.merchant()),
                            range,
                            DELIVERIES.ENDPOINT.eq(job.task().endpoint()),
                            wanted)
                    .orderBy(DELIVERIES.ID)
                    .limit(1000)
                    .fetch());
            if (attempts.isEmpty()) {
                return Verdict.FINISHED;
            }
            outbox.enqueue(replay(attempts));
            after = attempts.get(attempts.size() - 1).getId();
        }
    }

    /** The job that has {@link #redeliver} do it in the background, since it may be millions of events. */
    public NewJob replaySince(String merchant, Task.Redeliver task) {
        return new NewJob(merchant, context.ids().next("job"), Lane.chores(merchant), task, context.now(), null);
    }

    /** The jobs that send the events of these attempts again, each with a fresh schedule. */
    public List<NewJob> replay(List<DeliveriesRecord> attempts) {
        List<NewJob> jobs = new ArrayList<>();
        for (DeliveriesRecord attempt : attempts) {
            String merchant = attempt.getMerchant();
            boolean remains =
                    endpointsOf(merchant).anyMatch(endpoint -> endpoint.id().equals(attempt.getEndpoint()));
            endpointsOf(merchant)
                    .filter(endpoint -> remains
                            ? endpoint.id().equals(attempt.getEndpoint())
                            : endpoint.events().contains(attempt.getEventType()))
                    .forEach(endpoint -> jobs.add(new NewJob(
                            merchant,
                            context.ids().next("job"),
                            Lane.deliveries(merchant, endpoint.id()),
                            new Task.Deliver(endpoint.id(), attempt.getStream(), attempt.getSequence()),
                            context.now(),
                            "replay/" + endpoint.id() + "/" + attempt.getEventId())));
        }
        return jobs;
    }

    private Stream<Endpoint> endpointsOf(String merchant) {
        return context.merchants().get().merchant(merchant).stream().flatMap(found -> found.endpoints().stream());
    }
}
