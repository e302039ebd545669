package dev.wasl.server.simulation;

import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.net.URI;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Posts a simulated gateway's notices over real HTTP, and like a gateway tries a few times. */
public final class NoticeSender {
    private static final Logger LOG = LoggerFactory.getLogger(NoticeSender.class);
    private static final int ATTEMPTS = 5;

    private final String webhook;
    private final Http http;
    private final ScheduledExecutorService threads;
    private final Set<CompletableFuture<Boolean>> prompt = ConcurrentHashMap.newKeySet();

    public NoticeSender(String webhook, Http http, ScheduledExecutorService threads) {
        this.webhook = webhook;
        this.http = http;
        this.threads = threads;
    }

    /** The request by which a gateway would deliver a notice. */
    public static Http.Request request(String webhook, Notice notice) {
        URI url = URI.create(notice.query().isEmpty() ? webhook : webhook + "?" + notice.query());
        return new Http.Request(notice.body().length == 0 ? "GET" : "POST", url, notice.headers(), notice.body());
    }

    /** Completes when each notice that was posted without a delay has had its first attempt. */
    public CompletableFuture<Void> whenPosted() {
        return CompletableFuture.allOf(prompt.toArray(CompletableFuture[]::new));
    }

    void post(Notice notice, Duration delay) {
        CompletableFuture<Boolean> tried = new CompletableFuture<>();
        if (delay.isZero()) {
            prompt.add(tried);
        }
        schedule(notice, delay, 1, tried);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A notice that is never taken is logged.
    private void schedule(Notice notice, Duration delay, int attempt, CompletableFuture<Boolean> tried) {
        threads.schedule(
                () -> {
                    boolean taken = deliver(notice);
                    tried.complete(taken);
                    prompt.removeIf(CompletableFuture::isDone);
                    if (!taken && attempt < ATTEMPTS) {
                        schedule(notice, Duration.ofSeconds(1L << attempt), attempt + 1, tried);
                    } else if (!taken) {
                        LOG.warn("A simulated notice was not taken at {}", webhook);
                    }
                },
                delay.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private boolean deliver(Notice notice) {
        try {
            return http.send(request(webhook, notice)).status() / 100 == 2;
        } catch (Http.NoAnswer e) {
            return false;
        }
    }
}
