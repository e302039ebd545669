package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.merchants.Endpoint;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.HttpClients;
import dev.wasl.core.merchants.Masker;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Subscription;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Meters;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Sends events to endpoints, at least once, and logs each attempt with its answer. */
public record Deliveries(
        Database database,
        OrderReader orderReader,
        Writer writer,
        Outbox outbox,
        Environment environment,
        HttpClients http,
        Meters meters) {
    private static final Logger LOG = LoggerFactory.getLogger(Deliveries.class);

    /** The waits between attempts that Standard Webhooks suggests: ten attempts in a little over three days. */
    private static final List<Duration> SCHEDULE = Stream.of(
                    "PT5S", "PT5M", "PT30M", "PT2H", "PT5H", "PT10H", "PT14H", "PT20H", "PT24H")
            .map(Duration::parse)
            .toList();
    /** Another host may have newer settings for a few minutes. */
    private static final int ATTEMPTS_WITHOUT_ENDPOINT = 3;

    /** A job that has waited longer for its turn reads again, since the customer's details may have been erased. */
    private static final Duration MAX_READ_AGE = Duration.ofSeconds(1);

    public enum Status {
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

    public Supplier<JobResult> deliver(Job<Task.Deliver> job) {
        Supplier<StoredOrder> storedOrder = orderReader.request(job.merchant(), job.task().stream());
        Instant stale = environment.now().plus(MAX_READ_AGE);
        return () -> deliver(
                job,
                environment.now().isBefore(stale)
                        ? storedOrder.get()
                        : orderReader.load(job.merchant(), job.task().stream()));
    }

    private JobResult deliver(Job<Task.Deliver> job, StoredOrder storedOrder) {
        Task.Deliver task = job.task();
        MDC.put(
                "payment",
                Objects.toString(
                        storedOrder.history().at(task.sequence()).event().payment(), ""));
        EventView event = EventView.of(storedOrder, task.sequence(), environment.urls());
        Optional<Endpoint> endpoint = environment.merchants().get().endpoint(job.merchant(), task.endpoint());
        Subscription subscription = Subscription.of(job.merchant(), task.endpoint(), event.type());
        boolean absent = endpoint.isEmpty()
                && environment
                        .merchants()
                        .get()
                        .absentSubscriptions(subscription.subscriber())
                        .contains(subscription);
        if (absent) {
            outbox.enqueue(List.of(new NewJob(
                    job.merchant(),
                    environment.ids().next("job"),
                    Lane.missed(subscription).name(),
                    task,
                    environment.now(),
                    "missed/" + task.endpoint() + "/" + event.id())));
            // If it was failing and another endpoint wants the event, its URL may have been corrected. A case offers
            // that.
            if (job.attempt() == 1
                    || environment.merchants().get().endpointsOf(subscription.subscriber()).stream()
                            .noneMatch(other -> other.events().contains(event.type()))) {
                return JobResult.FINISHED;
            }
        }
        Reply reply = endpoint.map(each -> send(each, event.id(), Codec.show(event)))
                .orElseGet(() -> new Reply(
                        false,
                        "the endpoint is no longer configured",
                        absent || job.attempt() >= ATTEMPTS_WITHOUT_ENDPOINT,
                        null));
        Status status = reply.taken()
                ? Status.DELIVERED
                : reply.last() || job.attempt() > SCHEDULE.size() ? Status.EXHAUSTED : Status.FAILED;
        meters.delivery(EnumNames.of(status));
        DeliveriesRecord attempt = new DeliveriesRecord()
                .setMerchant(job.merchant())
                .setId(environment.ids().next("dlv"))
                .setEventId(event.id())
                .setEventType(event.type())
                .setStream(task.stream().value())
                .setSequence(task.sequence())
                .setEndpoint(task.endpoint())
                .setAttempt(job.attempt())
                .setOutcome(EnumNames.of(status))
                .setAnswer(reply.text())
                .setAttemptedAt(environment.now());
        if (status == Status.DELIVERED) {
            return JobResult.FINISHED.logging(attempt);
        }
        String name = endpoint.map(Endpoint::toString).orElse("endpoint " + task.endpoint());
        if (status == Status.EXHAUSTED) {
            logAtOnce(attempt);
            Message summary = Message.of(
                    "delivery_failed",
                    "{0} is not taking events, starting with {1} {2}: {3}",
                    name,
                    event.type(),
                    event.id(),
                    reply.text());
            writer.openCase(job.merchant(), new NewCase(Case.Kind.DELIVERY_FAILED, task.endpoint(), summary));
            return JobResult.FINISHED;
        }
        LOG.warn("{} did not take {} at attempt {}: {}", name, event.id(), job.attempt(), reply.text());
        Duration wait = SCHEDULE.get(job.attempt() - 1);
        Duration jittered = wait.plusMillis(ThreadLocalRandom.current().nextLong(wait.toMillis() / 10));
        return JobResult.again(Job.atLeast(jittered, reply.retryAfter())).logging(attempt);
    }

    /** Before its case opens, whose retry looks for it. One at a time, so that a dead endpoint cannot take every connection. */
    private synchronized void logAtOnce(DeliveriesRecord attempt) {
        database.apply(writes -> writes.insert(DELIVERIES, List.of(attempt)));
    }

    /** @param detail the endpoint's answer, or why there was none */
    public record EndpointCheck(boolean delivered, String detail) {}

    /** Sends one signed event of the type {@code endpoint.test}, and waits for the answer. Nothing is stored. */
    public EndpointCheck sendTest(Merchant merchant, Endpoint endpoint) {
        String id = environment.ids().next("evt");
        Reply reply = send(
                endpoint,
                id,
                Codec.show(Json.object(
                        "id",
                        id,
                        "type",
                        "endpoint.test",
                        "merchant",
                        merchant.id(),
                        "timestamp",
                        environment.now(),
                        "data",
                        Map.of("endpoint", endpoint.id()))));
        return new EndpointCheck(reply.taken(), reply.text());
    }

    private Reply send(Endpoint endpoint, String id, byte[] body) {
        Database.requireNoConnection();
        long timestamp = environment.now().getEpochSecond();
        Map<String, String> headers = Map.of(
                "content-type",
                "application/json",
                "webhook-id",
                id,
                "webhook-timestamp",
                Long.toString(timestamp),
                "webhook-signature",
                WebhookSignature.of(endpoint.secretsAt(environment.now()), id, timestamp, body));
        try {
            Http.Response response =
                    http.of(endpoint.stored()).send(new Http.Request("POST", endpoint.url(), headers, body));
            boolean taken = response.status() / 100 == 2;
            // An error page in debug mode can print the app's whole environment. A partner's is not for its merchants
            // to read.
            boolean quoted = !taken && Endpoint.partnerOf(endpoint.id()).isEmpty();
            String text = "HTTP " + response.status()
                    + (quoted ? " " + new Masker(endpoint.secrets()).excerpt(response.text()) : "");
            return new Reply(taken, text.strip(), response.status() == 410, taken ? null : response.retryAfter());
        } catch (Http.NoAnswer e) {
            return new Reply(false, Excerpt.of(String.valueOf(e.getMessage())), false, null);
        }
    }
}
