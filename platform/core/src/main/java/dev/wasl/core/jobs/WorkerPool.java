package dev.wasl.core.jobs;

import dev.wasl.core.schema.tables.records.JobsRecord;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The jobs of one lane that this host holds, and the threads that work through them. */
final class WorkerPool {
    private final Executor threads;
    private final Runnable runningLow;

    /** Guarded by {@link Workers}. A job whose lease ran out can be here twice, once for each attempt. */
    private final Set<JobsRecord> held = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private int working;

    /** @param runningLow called as a job ends, unless every thread has another waiting for it */
    WorkerPool(Executor threads, Runnable runningLow) {
        this.threads = threads;
        this.runningLow = runningLow;
    }

    Collection<JobsRecord> held() {
        return held;
    }

    synchronized int unfinished() {
        return working + waiting.size();
    }

    /** The job must not throw. If no thread can be started, this throws what the executor did, and holds nothing more. */
    synchronized void take(JobsRecord row, Runnable job, int concurrency) {
        if (working >= concurrency) {
            waiting.add(job);
        } else {
            threads.execute(() -> {
                for (Runnable next = job; next != null; next = next()) {
                    next.run();
                }
            });
            working++;
        }
        held.add(row);
    }

    void release(JobsRecord row) {
        held.remove(row);
    }

    private synchronized @Nullable Runnable next() {
        if (waiting.size() < working) {
            runningLow.run();
        }
        if (waiting.isEmpty()) {
            working--;
        }
        return waiting.poll();
    }
}
