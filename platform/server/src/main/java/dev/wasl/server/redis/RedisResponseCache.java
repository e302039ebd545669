package dev.wasl.server.redis;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.ResponseCache;
import dev.wasl.spi.Secret;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.util.JedisURIHelper;

/**
 * Commands run on threads of their own, so a request waits 100 ms at most, even while a connection is being made.
 * After a command fails, Redis is left alone for a while.
 */
public final class RedisResponseCache implements ResponseCache, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RedisResponseCache.class);
    private static final Duration TTL = Duration.ofMinutes(5);
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);
    private static final int LOOKUP_TIMEOUT_MILLIS = 100;
    private static final int CONNECT_TIMEOUT_MILLIS = 2000;
    private static final int THREADS = 8;

    private final Secret url;
    private final Clock clock;
    private final KeyNamespace namespace;
    private final Counter lookups;
    private final ExecutorService threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(1024),
            DaemonThreads.named("wasl-redis"),
            new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile Instant pausedUntil = Instant.MIN;
    private @Nullable RedisClient client;

    public RedisResponseCache(Secret url, Database database, Clock clock, PrometheusRegistry registry) {
        this.url = url;
        this.clock = clock;
        this.namespace = new KeyNamespace(database);
        this.lookups = Counter.builder()
                .name("wasl_redis_lookups_total")
                .help("Lookups of repeats in Redis.")
                .labelNames("result")
                .withoutExemplars()
                .register(registry);
    }

    @Override
    public Entry of(Supplier<String> identity) {
        if (isPaused()) {
            return Entry.NONE;
        }
        EncryptedEntry entry = new EncryptedEntry(namespace.name() + "\n" + identity.get());
        return new Entry() {
            @Override
            public Optional<byte[]> recall() {
                return lookUp(entry);
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // A key that is not written costs one trip to the database.
            public void remember(byte[] answer) {
                send(redis -> redis.set(
                        entry.key(),
                        entry.encrypt(answer),
                        SetParams.setParams().ex(TTL.toSeconds())));
            }
        };
    }

    private Optional<byte[]> lookUp(EncryptedEntry entry) {
        Database.requireNoConnection();
        try {
            Optional<byte[]> answer = send(redis -> redis.get(entry.key()))
                    .orTimeout(LOOKUP_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS)
                    .join()
                    .flatMap(entry::decrypt);
            lookups.labelValues(answer.isPresent() ? "hit" : "miss").inc();
            return answer;
        } catch (CompletionException e) {
            lookups.labelValues("failed").inc();
            return Optional.empty();
        }
    }

    private <T> CompletableFuture<Optional<T>> send(Function<RedisClient, @Nullable T> command) {
        return CompletableFuture.supplyAsync(() -> isPaused() ? Optional.empty() : run(command), threads);
    }

    private <T> Optional<T> run(Function<RedisClient, @Nullable T> command) {
        try {
            Optional<T> reply = Optional.ofNullable(command.apply(client()));
            if (failing.getAndSet(false)) {
                LOG.info("Redis answers again");
            }
            return reply;
        } catch (RuntimeException e) {
            pausedUntil = clock.instant().plus(PAUSE_AFTER_FAILURE);
            // After a restart of Redis, each idle connection would otherwise cost a pause of its own.
            disconnect();
            if (!failing.getAndSet(true)) {
                // Only the type, since the message may quote the URL and its password.
                LOG.warn(
                        "Repeats go to the database until Redis answers: {}",
                        e.getClass().getSimpleName());
            }
            throw e;
        }
    }

    private synchronized RedisClient client() {
        if (client == null) {
            URI uri = URI.create(url.reveal());
            client = RedisClient.builder()
                    .hostAndPort(JedisURIHelper.getHostAndPort(uri))
                    .clientConfig(DefaultJedisClientConfig.builder(uri)
                            .serverDefaultProtocol()
                            .connectionTimeoutMillis(CONNECT_TIMEOUT_MILLIS)
                            .socketTimeoutMillis(LOOKUP_TIMEOUT_MILLIS)
                            .build())
                    .build();
        }
        return client;
    }

    private synchronized void disconnect() {
        if (client != null) {
            client.close();
            client = null;
        }
    }

    private boolean isPaused() {
        return clock.instant().isBefore(pausedUntil);
    }

    @Override
    public void close() {
        namespace.close();
        threads.shutdownNow();
        disconnect();
    }
}
