package dev.wasl.core.support;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Bounds the threads that quick work can keep. While the work is only busy, callers take turns. Once one has waited in
 * vain the work is taken to hang, and the rest are refused at once until some of it ends.
 */
public final class Bulkhead {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final Semaphore inside;
    private final Semaphore waiting;
    private final String refusal;
    private volatile boolean jammed;

    public Bulkhead(int inside, int waiting, String refusal) {
        this.inside = new Semaphore(inside);
        this.waiting = new Semaphore(waiting);
        this.refusal = refusal;
    }

    /** @throws Rejection if there is no room; the work has not begun */
    public <T> T pass(Supplier<T> work) {
        if (!inside.tryAcquire() && !awaitTurn()) {
            throw new Rejection(Rejection.Code.OVERLOADED, refusal);
        }
        try {
            return work.get();
        } finally {
            inside.release();
            if (jammed) {
                jammed = false;
            }
        }
    }

    private boolean awaitTurn() {
        if (jammed || !waiting.tryAcquire()) {
            return false;
        }
        try {
            boolean entered = inside.tryAcquire(TIMEOUT.toNanos(), TimeUnit.NANOSECONDS);
            jammed = !entered;
            return entered;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            waiting.release();
        }
    }
}
