package dev.wasl.server.redis;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.request.Repeats;
import dev.wasl.core.thread.Batcher;
import dev.wasl.spi.Secret;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.params.SetParams;

/** One thread sends all that is waiting down one connection. After any failure, Redis is left alone for a while. */
public final class RedisRepeats implements Repeats, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RedisRepeats.class);
    private static final Duration LIFETIME = Duration.ofMinutes(5);
    private static final int TIMEOUT_MILLIS = 100;
    private static final Duration REST = Duration.ofSeconds(5);

    /** Without an answer it is a lookup. */
    private record Exchange(Seal seal, byte @Nullable [] answer) {}

    private final Secret url;
    private final Clock clock;
    private final Epoch epoch;
    private final Counter lookups;
    private final Batcher<Exchange, Optional<byte[]>> line;
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile Instant restsUntil = Instant.MIN;
    private volatile @Nullable Jedis connection;

    public RedisRepeats(Secret url, Database database, Clock clock, PrometheusRegistry registry) {
        this.url = url;
        this.clock = clock;
        this.epoch = new Epoch(database);
        this.lookups = Counter.builder()
                .name("wasl_redis_lookups_total")
                .help("Lookups of repeats in Redis.")
                .labelNames("result")
                .withoutExemplars()
                .register(registry);
        this.line = new Batcher<>("wasl-redis", 4096, this::send);
    }

    @Override
    public Memo of(Supplier<String> identity) {
        if (rests()) {
            return Memo.NONE;
        }
        Seal seal = new Seal(epoch.name() + "\n" + identity.get());
        return new Memo() {
            @Override
            public Optional<byte[]> recall() {
                return lookUp(seal);
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // A key that is not written costs one trip to the database.
            public void remember(byte[] answer) {
                line.submit(new Exchange(seal, answer));
            }
        };
    }

    private Optional<byte[]> lookUp(Seal seal) {
        Database.requireNoConnection();
        try {
            Optional<byte[]> answer = line.submit(new Exchange(seal, null))
                    .orTimeout(TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .join()
                    .flatMap(seal::open);
            lookups.labelValues(answer.isPresent() ? "hit" : "miss").inc();
            return answer;
        } catch (CompletionException e) {
            lookups.labelValues("failed").inc();
            rest(requireNonNullElse(e.getCause(), e));
            return Optional.empty();
        }
    }

    private void send(List<Batcher.Item<Exchange, Optional<byte[]>>> batch) {
        try {
            if (!rests()) {
                exchange(batch);
                if (failing.getAndSet(false)) {
                    LOG.info("Redis answers again");
                }
            }
        } catch (RuntimeException e) {
            rest(e);
            disconnect();
            throw e;
        }
        batch.forEach(item -> item.result().complete(Optional.empty()));
    }

    private void exchange(List<Batcher.Item<Exchange, Optional<byte[]>>> batch) {
        Jedis redis = connection;
        if (redis == null) {
            redis = new Jedis(URI.create(url.reveal()), TIMEOUT_MILLIS);
            connection = redis;
        }
        Map<CompletableFuture<Optional<byte[]>>, Response<byte[]>> asked = new HashMap<>();
        try (Pipeline pipeline = redis.pipelined()) {
            for (Batcher.Item<Exchange, Optional<byte[]>> item : batch) {
                Seal seal = item.input().seal();
                byte[] answer = item.input().answer();
                if (answer == null) {
                    asked.put(item.result(), pipeline.get(seal.name()));
                } else {
                    pipeline.set(
                            seal.name(),
                            seal.close(answer),
                            SetParams.setParams().ex(LIFETIME.toSeconds()));
                }
            }
        }
        asked.forEach((result, value) -> result.complete(Optional.ofNullable(value.get())));
    }

    private boolean rests() {
        return clock.instant().isBefore(restsUntil);
    }

    /** Only the failure's type is logged, since its message may quote the URL and its password. */
    private void rest(Throwable failure) {
        restsUntil = clock.instant().plus(REST);
        if (!failing.getAndSet(true)) {
            LOG.warn(
                    "Repeats go to the database until Redis answers: {}",
                    failure.getClass().getSimpleName());
        }
    }

    private void disconnect() {
        Jedis last = connection;
        connection = null;
        if (last != null) {
            last.close();
        }
    }

    @Override
    public void close() {
        epoch.close();
        line.close();
        disconnect();
    }
}
