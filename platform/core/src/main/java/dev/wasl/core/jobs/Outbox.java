package dev.wasl.core.jobs;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.JobsRecord;
import dev.wasl.core.support.DaemonThreads;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs jobs. One thread claims and settles them in batches, and workers run them holding no connection. Any number of
 * hosts may do this at once: a claim is a lease, renewed while the job runs, so a dead host's jobs come due again.
 */
public final class Outbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    private static final Duration LEASE = Duration.ofSeconds(15);
    private static final long RENEW_NANOS = LEASE.toNanos() / 4;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** Past this many threads a lane gets one, so that a gateway that hangs for a thousand merchants cannot use up the memory. */
    private static final int MAX_THREADS = 4096;

    private final Database database;
    private final LanePolicy lanes;
    private final Clock clock;
    private final JobHandlers handlers;

    private final ClockSteps clockSteps;
    private final ExecutorService workers = Executors.newCachedThreadPool(DaemonThreads.named("wasl-worker"));
    private final Thread dispatcher = DaemonThreads.named("wasl-outbox").newThread(this::dispatch);
    private final Semaphore signal = new Semaphore(0);
    private final Continuations continuations = new Continuations(signal::release);
    private final Set<String> woken = ConcurrentHashMap.newKeySet();
    private final Queue<JobCompletions.Ended> ended = new ConcurrentLinkedQueue<>();
    private final Queue<CompletableFuture<Boolean>> idleWaiters = new ConcurrentLinkedQueue<>();
    private final AtomicLong churn = new AtomicLong();
    private volatile boolean closing;

    // The dispatcher's own.
    private final Map<String, WorkerPool> running = new HashMap<>();
    private final PrefetchLimits prefetchLimits = new PrefetchLimits();
    private final LaneScans scans = new LaneScans();
    private final Set<String> ready = new HashSet<>();
    private final JobCompletions unsettled = new JobCompletions();
    private long polledAt = System.nanoTime() - POLL_NANOS;
    private long renewedAt = System.nanoTime();

    public Outbox(Database database, LanePolicy lanes, Clock clock, JobHandlers handlers, ClockSteps clockSteps) {
        this.clockSteps = clockSteps;

        this.database = database;
        this.lanes = lanes;
        this.clock = clock;
        this.handlers = handlers;
    }

    public void start() {
        dispatcher.start();
    }

    public Continuations continuations() {
        return continuations;
    }

    /** For jobs that follow from no event. */
    public void enqueue(Collection<NewJob> jobs) {
        database.apply(writes -> NewJob.insert(writes, jobs, clock.instant()));
        wake(jobs);
    }

    /** Spares committed jobs the wait for the next poll. */
    public void wake(Collection<NewJob> jobs) {
        Instant now = clock.instant();
        for (NewJob job : jobs) {
            if (!job.due().isAfter(now) && woken.add(job.lane())) {
                signal.release();
            }
        }
    }

    /** Completes when this host runs no job, awaits no answer, and has no job due. */
    public CompletableFuture<Boolean> whenIdle() {
        CompletableFuture<Boolean> idle = new CompletableFuture<>();
        idleWaiters.add(idle);
        signal.release();
        return idle;
    }

    /** How many attempts have ended since this was last asked. Each leaves dead rows behind. */
    public long takeChurn() {
        return churn.getAndSet(0);
    }

    private void dispatch() {
        boolean healthy = true;
        while (!closing || (healthy && !(running.isEmpty() && continuations.isEmpty()))) {
            try {
                if (signal.tryAcquire(POLL_NANOS, TimeUnit.NANOSECONDS)) {
                    signal.drainPermits();
                }
                cycle();
                healthy = true;
            } catch (InterruptedException e) {
                return;
            } catch (RuntimeException e) {
                if (healthy) {
                    LOG.error("The outbox is paused until the database answers: {}", Database.describe(e));
                }
                healthy = false;
            }
        }
    }

    private void cycle() {
        clockSteps.check();
        for (JobCompletions.Ended each = ended.poll(); each != null; each = ended.poll()) {
            release(each);
        }
        for (String lane : List.copyOf(woken)) {
            woken.remove(lane);
            ready.add(lane);
        }
        List<CompletableFuture<Boolean>> waiting = running.isEmpty() && unsettled.isEmpty() && continuations.isEmpty()
                ? List.copyOf(idleWaiters)
                : List.of();
        boolean poll = !waiting.isEmpty() || System.nanoTime() - polledAt >= POLL_NANOS;
        if (poll) {
            prefetchLimits.age();
            if (!waiting.isEmpty() || scans.isStale()) {
                scans.scanned(database.read(JobStore::firstDue));
            }
            ready.addAll(scans.takeDue(clock.instant()));
            polledAt = System.nanoTime();
        }
        ready.removeIf(lane -> lanes.concurrency(lane) == 0);
        if (poll && ready.isEmpty()) {
            waiting.forEach(idle -> idle.complete(true));
            idleWaiters.removeIf(CompletableFuture::isDone);
        }
        Map<String, Integer> room = room();
        boolean renew = !running.isEmpty() && System.nanoTime() - renewedAt >= RENEW_NANOS;
        // A finished job loses nothing by waiting for the next transaction, since it is safe to run again.
        boolean settle = unsettled.hasRetries() || (!unsettled.isEmpty() && (poll || running.isEmpty()));
        if (!room.isEmpty() || settle || renew) {
            Map<String, List<JobsRecord>> claimed =
                    database.writeByKey(pipeline -> settleAndClaim(pipeline, room, renew));
            churn.addAndGet(unsettled.clear());
            renewedAt = renew ? System.nanoTime() : renewedAt;
            room.forEach((lane, free) -> run(lane, claimed.getOrDefault(lane, List.of()), free));
            if (running.isEmpty() && !idleWaiters.isEmpty()) {
                signal.release();
            }
        }
    }

    private void release(JobCompletions.Ended job) {
        WorkerPool pool = requireNonNull(running.get(job.lane()));
        pool.release(job.row());
        if (pool.held().isEmpty()) {
            running.remove(job.lane());
        }
        if (unsettled.add(job, clock.instant()) && lanes.prefetches(job.lane())) {
            prefetchLimits.finished(job.lane());
        }
    }

    private Map<String, Integer> room() {
        Map<String, Integer> room = new HashMap<>();
        int busy = running.values().stream().mapToInt(WorkerPool::working).sum();
        for (String lane : closing ? Set.<String>of() : ready) {
            int concurrency = lanes.concurrency(lane);
            int held = heldIn(lane).size();
            int allowed = busy < MAX_THREADS ? concurrency + prefetchLimits.of(lane) : 1;
            int free = allowed - held;
            if (free > 0 && held <= 2 * concurrency) {
                room.put(lane, free);
                busy += Math.min(free, concurrency);
            }
        }
        return room;
    }

    private Collection<JobsRecord> heldIn(String lane) {
        WorkerPool pool = running.get(lane);
        return pool == null ? List.of() : pool.held();
    }

    /** By lane. It fills as the transaction ends. */
    private Map<String, List<JobsRecord>> settleAndClaim(Pipeline pipeline, Map<String, Integer> room, boolean renew) {
        Instant now = clock.instant();
        Instant leaseEnd = now.plus(LEASE);
        Writes writes = new Writes();
        unsettled.write(writes);
        if (renew) {
            List<JobsRecord> held = running.values().stream()
                    .flatMap(pool -> pool.held().stream())
                    .toList();
            held.forEach(row -> row.setDue(leaseEnd));
            JobStore.postpone(writes, held);
        }
        pipeline.write(writes);

        Map<String, List<JobsRecord>> claimed = new HashMap<>();
        JobStore.claim(
                pipeline,
                room,
                room.keySet().stream().flatMap(lane -> heldIn(lane).stream()),
                now,
                leaseEnd,
                job -> claimed.computeIfAbsent(job.getLane(), any -> new ArrayList<>())
                        .add(job));
        return claimed;
    }

    private void run(String lane, List<JobsRecord> jobs, int room) {
        if (jobs.size() < room) {
            ready.remove(lane);
        }
        // The lane may have been held since these were claimed.
        int concurrency = Math.max(1, lanes.concurrency(lane));
        List<Supplier<JobResult>> begun = jobs.stream().map(handlers::begin).toList();
        for (int i = 0; i < jobs.size(); i++) {
            JobsRecord row = jobs.get(i);
            Supplier<JobResult> rest = begun.get(i);
            running.computeIfAbsent(lane, any -> new WorkerPool(workers, signal::release))
                    .take(row, () -> ended.add(new JobCompletions.Ended(lane, row, rest.get())), concurrency);
        }
    }

    /** Claims no more jobs, and waits for those that are running. */
    public void drain(Duration timeout) {
        closing = true;
        signal.release();
        try {
            dispatcher.join(timeout.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives running jobs a few seconds to end. The leases of the rest run out, as after a crash. */
    @Override
    public void close() {
        drain(Duration.ofSeconds(5));
        dispatcher.interrupt();
        workers.shutdownNow();
        continuations.stop();
    }
}
