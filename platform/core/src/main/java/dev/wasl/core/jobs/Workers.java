package dev.wasl.core.jobs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.support.DaemonThreads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the jobs that this host has claimed, and says how many more each lane may take. */
public final class Workers {
    private static final Logger LOG = LoggerFactory.getLogger(Workers.class);

    /** Past this many threads a lane gets one, so that a gateway that hangs for a thousand merchants cannot use up the memory. */
    private static final int MAX_THREADS = 4096;

    private final LanePolicy lanes;
    private final JobHandlers handlers;
    private final ExecutorService threads;
    private final AtomicInteger busyThreads = new AtomicInteger();
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Queue<JobCompletions.Ended> ended = new ConcurrentLinkedQueue<>();
    private final Map<String, WorkerPool> pools = new HashMap<>();
    private final PrefetchLimits prefetchLimits = new PrefetchLimits();

    /** The lanes that had more jobs due than room for them. */
    private final Set<String> backlogged = ConcurrentHashMap.newKeySet();

    private volatile Runnable wantWork = () -> {};
    private volatile boolean takesNew;

    public Workers(LanePolicy lanes, JobHandlers handlers) {
        this(lanes, handlers, DaemonThreads.named("wasl-worker"));
    }

    Workers(LanePolicy lanes, JobHandlers handlers, ThreadFactory newThreads) {
        this.threads = Executors.newCachedThreadPool(newThreads);
        this.lanes = lanes;
        this.handlers = handlers;
    }

    /** The listener is told when a backlogged lane is running out of jobs, and when the last job of all ends. */
    void onWantingWork(Runnable listener) {
        wantWork = listener;
    }

    /** Only while something renews their leases and settles them. */
    void takeNewJobs(boolean allowed) {
        takesNew = allowed;
    }

    /**
     * How many of the lane's new jobs a transaction may claim as it adds them. None may overtake a backlog. Nothing is
     * reserved, so transactions that overlap can each take this room; the extra jobs only wait for a thread.
     */
    public int roomForNew(String lane) {
        return takesNew && lanes.prefetches(lane) && !backlogged.contains(lane) ? room(lane, 0) : 0;
    }

    /** How many jobs to claim in each of these lanes, which have some due. */
    synchronized Map<String, Integer> roomIn(Set<String> ready) {
        backlogged.retainAll(ready);
        Map<String, Integer> room = new HashMap<>();
        int promisedThreads = 0;
        for (String lane : ready) {
            int concurrency = lanes.concurrency(lane);
            int free = room(lane, promisedThreads);
            if (free > 0 && unfinishedIn(lane) <= 2 * concurrency) {
                room.put(lane, free);
                promisedThreads += Math.min(free, concurrency);
            } else {
                markBacklogged(lane);
            }
        }
        return room;
    }

    /** The lane may have drained since it was looked at, and then no job is left to ask for more. */
    void markBacklogged(String lane) {
        if (backlogged.add(lane)) {
            wantWork.run();
        }
    }

    void markCaughtUp(String lane) {
        backlogged.remove(lane);
    }

    private synchronized int room(String lane, int promisedThreads) {
        int concurrency = lanes.concurrency(lane);
        if (concurrency == 0) {
            return 0;
        }
        int allowed = busyThreads.get() + promisedThreads < MAX_THREADS ? concurrency + prefetchLimits.of(lane) : 1;
        return Math.max(0, allowed - unfinishedIn(lane));
    }

    private int unfinishedIn(String lane) {
        WorkerPool pool = pools.get(lane);
        return pool == null ? 0 : pool.unfinished();
    }

    /** Whether this host leaves the lane's jobs alone just now. */
    boolean isPaused(String lane) {
        return lanes.concurrency(lane) == 0;
    }

    /** Takes claimed jobs. It neither blocks nor throws. */
    void run(List<JobsRecord> jobs) {
        List<Supplier<JobResult>> begun = jobs.stream().map(handlers::begin).toList();
        for (int i = 0; i < jobs.size(); i++) {
            take(jobs.get(i), begun.get(i));
        }
    }

    private synchronized void take(JobsRecord row, Supplier<JobResult> rest) {
        WorkerPool pool = requireNonNullElseGet(pools.get(row.getLane()), () -> newPool(row.getLane()));
        unfinished.incrementAndGet();
        try {
            // The lane may have been paused since the job was claimed.
            pool.take(row, () -> finish(row, rest), Math.max(1, lanes.concurrency(row.getLane())));
            pools.put(row.getLane(), pool);
        } catch (RejectedExecutionException | OutOfMemoryError noThread) {
            unfinished.decrementAndGet();
            LOG.warn("Job {} got no thread, and waits for its lease to run out: {}", row.getId(), noThread.toString());
        }
    }

    private WorkerPool newPool(String lane) {
        return new WorkerPool(this::execute, () -> {
            if (backlogged.contains(lane) || unfinished.get() == 0) {
                wantWork.run();
            }
        });
    }

    private void execute(Runnable work) {
        threads.execute(() -> {
            work.run();
            busyThreads.decrementAndGet();
        });
        busyThreads.incrementAndGet();
    }

    private void finish(JobsRecord row, Supplier<JobResult> rest) {
        // An interrupt that the last job left behind is not meant for this one.
        Thread.interrupted();
        if (!threads.isShutdown()) {
            ended.add(new JobCompletions.Ended(row, rest.get()));
        }
        unfinished.decrementAndGet();
    }

    /** Lets go of the jobs that have ended. */
    synchronized List<JobCompletions.Ended> takeEnded() {
        List<JobCompletions.Ended> taken = new ArrayList<>();
        for (JobCompletions.Ended job = ended.poll(); job != null; job = ended.poll()) {
            String lane = job.row().getLane();
            WorkerPool pool = requireNonNull(pools.get(lane));
            pool.release(job.row());
            if (pool.held().isEmpty()) {
                pools.remove(lane);
            }
            if (job.result().retryAfter() == null && lanes.prefetches(lane)) {
                prefetchLimits.finished(lane);
            }
            taken.add(job);
        }
        return taken;
    }

    synchronized void agePrefetchLimits() {
        prefetchLimits.age();
    }

    synchronized List<JobsRecord> held(Predicate<String> inLane) {
        return pools.entrySet().stream()
                .filter(pool -> inLane.test(pool.getKey()))
                .flatMap(pool -> pool.getValue().held().stream())
                .toList();
    }

    synchronized boolean isEmpty() {
        return pools.isEmpty();
    }

    void stop() {
        threads.shutdownNow();
    }
}
