package dev.wasl.core.support;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits the threads that short calls can occupy. Extra callers queue. Once one of them times out, the calls are
 * assumed to hang, and further callers are refused at once until a call ends.
 */
public final class Bulkhead {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Semaphore running;
    private final Semaphore waiting;
    private final String refusal;
    private volatile boolean stalled;

    public Bulkhead(int running, int waiting, String refusal) {
        this.running = new Semaphore(running);
        this.waiting = new Semaphore(waiting);
        this.refusal = refusal;
    }

    /** @throws Rejection if there is no room; the work has not begun */
    public <T> T call(Supplier<T> work) {
        if (!running.tryAcquire() && !awaitPermit()) {
            throw new Rejection(Rejection.Code.OVERLOADED, refusal);
        }
        try {
            return work.get();
        } finally {
            running.release();
            if (stalled) {
                stalled = false;
            }
        }
    }

    private boolean awaitPermit() {
        if (stalled || !waiting.tryAcquire()) {
            return false;
        }
        try {
            boolean entered = running.tryAcquire(TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
            stalled = !entered;
            return entered;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.release();
        }
    }
}
