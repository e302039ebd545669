package dev.wasl.core.support;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Runs plugin code on another thread. At the timeout it is interrupted, and abandoned if it does not stop. */
public final class TimeLimit {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(DaemonThreads.named("wasl-limited"));

    private final AtomicInteger abandoned = new AtomicInteger();
    private final AtomicInteger running = new AtomicInteger();
    private final AtomicBoolean used = new AtomicBoolean();
    private final int maxAbandoned;

    /** Nobody waits for the work any more, but it may still be running. */
    public static final class Abandoned extends RuntimeException {
        private Abandoned(String message) {
            super(message, null, false, false);
        }
    }

    public TimeLimit(int maxAbandoned) {
        this.maxAbandoned = maxAbandoned;
    }

    /**
     * Returns or throws what the work does.
     *
     * @throws Rejection if too much earlier work still hangs; this has not begun
     */
    public <T> T run(Duration limit, Supplier<T> work) {
        if (abandoned.get() >= maxAbandoned) {
            throw new Rejection(Rejection.Code.OVERLOADED, "too many of the plugin's earlier calls have never ended");
        }
        FutureTask<T> task = new FutureTask<>(work::get);
        running.incrementAndGet();
        CompletableFuture<?> ended = CompletableFuture.runAsync(task, THREADS);
        try {
            return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new CompletionException(e.getCause());
        } catch (TimeoutException e) {
            throw abandon(task, ended, "the plugin gave no answer in " + limit.toMillis() + " ms");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw abandon(task, ended, "the host is stopping");
        } finally {
            used.set(true);
            running.decrementAndGet();
        }
    }

    /** Whether a caller is waiting for work now, or has been since this was last asked. */
    public boolean pollActivity() {
        return running.get() > 0 || used.getAndSet(false);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Counting down cannot fail.
    private Abandoned abandon(FutureTask<?> task, CompletableFuture<?> ended, String why) {
        task.cancel(true);
        abandoned.incrementAndGet();
        ended.thenRun(abandoned::decrementAndGet);
        return new Abandoned(why);
    }
}
