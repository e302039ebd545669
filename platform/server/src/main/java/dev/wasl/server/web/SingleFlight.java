package dev.wasl.server.web;

import dev.wasl.core.support.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A database check that callers share: only one runs at a time, and nobody waits long for one that hangs. */
public final class SingleFlight {
    private static final Duration TIMEOUT = Duration.ofSeconds(2);
    private static final ThreadFactory THREADS = DaemonThreads.named("wasl-check");

    private final Runnable check;
    private final Duration maxAge;
    private @Nullable CompletableFuture<Void> latest;
    private long startedAt;

    /** A result is reused until {@code maxAge} after its check began. */
    public SingleFlight(Runnable check, Duration maxAge) {
        this.check = check;
        this.maxAge = maxAge;
    }

    /** Fails as the check does, or with a {@code TimeoutException} after two seconds. */
    public synchronized CompletableFuture<Void> run() {
        if (latest == null || (latest.isDone() && System.nanoTime() - startedAt >= maxAge.toNanos())) {
            startedAt = System.nanoTime();
            latest = CompletableFuture.runAsync(
                    check, task -> THREADS.newThread(task).start());
        }
        return latest.copy().orTimeout(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
    }
}
