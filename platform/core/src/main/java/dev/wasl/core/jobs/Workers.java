package dev.wasl.core.jobs;

import static java.util.Objects.requireNonNull;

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
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs the jobs that this host has claimed, and says how many more each lane may take. */
public final class Workers {
    /** Past this many threads a lane gets one, so that a gateway that hangs for a thousand merchants cannot use up the memory. */
    private static final int MAX_THREADS = 4096;

    private final LanePolicy lanes;
    private final JobHandlers handlers;
    private final ExecutorService threads = Executors.newCachedThreadPool(DaemonThreads.named("wasl-worker"));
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

    /** How many of the lane's new jobs a transaction may claim as it adds them. None may overtake a backlog. */
    public synchronized int roomForNew(String lane) {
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

    private int room(String lane, int promisedThreads) {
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
    synchronized void run(List<JobsRecord> jobs) {
        if (threads.isShutdown()) {
            return;
        }
        List<Supplier<JobResult>> begun = jobs.stream().map(handlers::begin).toList();
        unfinished.addAndGet(jobs.size());
        for (int i = 0; i < jobs.size(); i++) {
            JobsRecord row = jobs.get(i);
            Supplier<JobResult> rest = begun.get(i);
            // The lane may have been held since the job was claimed.
            int concurrency = Math.max(1, lanes.concurrency(row.getLane()));
            pools.computeIfAbsent(row.getLane(), this::newPool).take(row, () -> end(row, rest.get()), concurrency);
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
        busyThreads.incrementAndGet();
        threads.execute(() -> {
            work.run();
            busyThreads.decrementAndGet();
        });
    }

    private void end(JobsRecord row, JobResult result) {
        ended.add(new JobCompletions.Ended(row, result));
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

    synchronized void stop() {
        threads.shutdownNow();
    }
}
