package dev.wasl.core.jobs;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.DaemonThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work that a job leaves for when something has happened, so that no thread waits for that. It is in memory only, so the
 * job must come due again and do without it.
 */
public final class Continuations {
    private static final Logger LOG = LoggerFactory.getLogger(Continuations.class);

    /** Each waits for a commit, so this many can share one. */
    private static final int THREADS = 128;

    private final ThreadPoolExecutor threads = new ThreadPoolExecutor(
            THREADS,
            THREADS,
            10,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            DaemonThreads.named("wasl-continuation"));
    private final AtomicInteger pending = new AtomicInteger();
    private final Runnable emptied;

    Continuations(Runnable emptied) {
        this.emptied = emptied;
        threads.allowCoreThreadTimeOut(true);
    }

    /** The future must complete, and within a time limit: a host that is stopping waits for it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Its last stage logs any failure.
    public void runWhenGiven(CompletableFuture<? extends Runnable> work) {
        pending.incrementAndGet();
        work.thenAcceptAsync(Runnable::run, threads).whenComplete((done, failure) -> {
            if (failure != null) {
                LOG.warn(
                        "Work that a job had left for later failed, so the job does without it: {}",
                        Database.describe(failure));
            }
            if (pending.decrementAndGet() == 0) {
                emptied.run();
            }
        });
    }

    public void run(Runnable work) {
        runWhenGiven(CompletableFuture.completedFuture(work));
    }

    boolean isEmpty() {
        return pending.get() == 0;
    }

    public void stop() {
        threads.shutdownNow();
    }
}
