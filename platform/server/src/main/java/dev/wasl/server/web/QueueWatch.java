package dev.wasl.server.web;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;

/**
 * Tells when requests wait too long for a thread, by putting a task of its own in the same queue. A count would not
 * do: a thousand quick requests are no trouble, and a thousand that wait for the database are.
 */
final class QueueWatch {
    static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Executor threads;
    private final LongSupplier nanos;
    private final AtomicBoolean queued = new AtomicBoolean();
    private volatile long queuedAt;

    QueueWatch(Executor threads, LongSupplier nanos) {
        this.threads = threads;
        this.nanos = nanos;
        this.queuedAt = nanos.getAsLong() - PAUSE_NANOS;
    }

    boolean isBehind() {
        long now = nanos.getAsLong();
        if (queued.get()) {
            return now - queuedAt > PATIENCE.toNanos();
        }
        if (now - queuedAt >= PAUSE_NANOS) {
            queuedAt = now;
            queued.set(true);
            threads.execute(() -> queued.set(false));
        }
        return false;
    }
}
