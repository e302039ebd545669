package dev.wasl.core.jobs;

import dev.wasl.core.schema.tables.records.JobsRecord;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The jobs of one lane that this host holds, and the threads that work through them. */
final class WorkerPool {
    private final Executor threads;
    private final Runnable runningLow;

    /** The dispatcher's own. */
    private final Map<String, JobsRecord> held = new HashMap<>();

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int working;

    /** @param runningLow called as a job ends, unless every thread has another waiting for it */
    WorkerPool(Executor threads, Runnable runningLow) {
        this.threads = threads;
        this.runningLow = runningLow;
    }

    Collection<JobsRecord> held() {
        return held.values();
    }

    synchronized int working() {
        return working;
    }

    /** The job must not throw. */
    void take(JobsRecord row, Runnable job, int concurrency) {
        held.put(row.getId(), row);
        synchronized (this) {
            if (working >= concurrency) {
                waiting.add(job);
                return;
            }
            working++;
        }
        threads.execute(() -> {
            for (Runnable next = job; next != null; next = next()) {
                next.run();
            }
        });
    }

    void release(JobsRecord row) {
        held.remove(row.getId());
    }

    private synchronized @Nullable Runnable next() {
        if (waiting.size() < working) {
            runningLow.run();
        }
        if (Thread.currentThread().isInterrupted()) {
            waiting.clear();
        }
        if (waiting.isEmpty()) {
            working--;
        }
        return waiting.poll();
    }
}
