package dev.wasl.core.jobs;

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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Claims and settles jobs in batches, on one thread, for the {@link Workers}. Any number of hosts may do this at once: a
 * claim is a lease, renewed while the job runs, so a dead host's jobs come due again.
 */
public final class Outbox implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Outbox.class);
    static final Duration LEASE = Duration.ofSeconds(15);
    private static final long RENEW_NANOS = LEASE.toNanos() / 4;
    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(250);
    /** Attempts that end within this time share a transaction. If the host dies first, their jobs run again. */
    private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(25);

    private final Database database;
    private final Workers workers;
    private final Clock clock;
    private final ClockSteps clockSteps;
    private final Thread dispatcher = DaemonThreads.named("wasl-outbox").newThread(this::dispatch);
    private final Semaphore signal = new Semaphore(0);
    private final Continuations continuations = new Continuations(signal::release);
    private final Set<String> woken = ConcurrentHashMap.newKeySet();
    private final Queue<CompletableFuture<Boolean>> idleWaiters = new ConcurrentLinkedQueue<>();
    private final AtomicLong churn = new AtomicLong();
    private volatile boolean closing;

    // The dispatcher's own.
    private final LaneScans scans = new LaneScans();
    private final Set<String> ready = new HashSet<>();
    private final JobCompletions unsettled = new JobCompletions();
    private long polledAt = System.nanoTime() - POLL_NANOS;
    private long settledAt = System.nanoTime() - SETTLE_NANOS;
    private long renewedAt = System.nanoTime();

    public Outbox(Database database, Workers workers, Clock clock, ClockSteps clockSteps) {
        this.database = database;
        this.workers = workers;
        this.clock = clock;
        this.clockSteps = clockSteps;
    }

    public void start() {
        workers.onWantingWork(signal::release);
        dispatcher.start();
    }

    public Continuations continuations() {
        return continuations;
    }

    /** For jobs that follow from no event. */
    public void enqueue(Collection<NewJob> jobs) {
        List<JobsRecord> rows = new ArrayList<>();
        database.apply(writes -> rows.addAll(NewJob.insert(writes, jobs, clock.instant())));
        committed(rows);
    }

    /** Runs the new jobs that their transaction claimed, and spares the others the wait for the next poll. */
    public void committed(List<JobsRecord> jobs) {
        Instant now = clock.instant();
        // A slow commit can use up a lease, and then another attempt may start.
        Instant renewedBy = now.plusNanos(2 * RENEW_NANOS);
        workers.run(jobs.stream()
                .filter(job -> job.getAttempts() > 0 && job.getDue().isAfter(renewedBy))
                .toList());
        for (JobsRecord job : jobs) {
            if (!job.getDue().isAfter(now) && woken.add(job.getLane())) {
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
        try {
            cycleUntilDrained();
        } finally {
            workers.takeNewJobs(false);
        }
    }

    private void cycleUntilDrained() {
        boolean healthy = true;
        while (!closing || (healthy && !isIdle())) {
            workers.takeNewJobs(healthy && !closing);
            try {
                if (signal.tryAcquire(healthy && !isIdle() ? SETTLE_NANOS : POLL_NANOS, TimeUnit.NANOSECONDS)) {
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

    private boolean isIdle() {
        return continuations.isEmpty() && workers.isEmpty() && unsettled.isEmpty();
    }

    private void cycle() {
        clockSteps.check();
        workers.takeEnded().forEach(job -> unsettled.add(job, clock.instant()));
        for (String lane : List.copyOf(woken)) {
            woken.remove(lane);
            ready.add(lane);
        }
        List<CompletableFuture<Boolean>> waiting = isIdle() ? List.copyOf(idleWaiters) : List.of();
        boolean poll = !waiting.isEmpty() || System.nanoTime() - polledAt >= POLL_NANOS;
        if (poll) {
            workers.agePrefetchLimits();
            if (!waiting.isEmpty() || scans.isStale()) {
                scans.scanned(database.read(JobStore::firstDue));
            }
            ready.addAll(scans.takeDue(clock.instant()));
            polledAt = System.nanoTime();
        }
        ready.removeIf(workers::isPaused);
        if (poll && ready.isEmpty() && isIdle()) {
            waiting.forEach(idle -> idle.complete(true));
            idleWaiters.removeIf(CompletableFuture::isDone);
        }

        Map<String, Integer> room = workers.roomIn(closing ? Set.of() : ready);
        boolean renew = !workers.isEmpty() && System.nanoTime() - renewedAt >= RENEW_NANOS;
        boolean settle = !unsettled.isEmpty()
                && (System.nanoTime() - settledAt >= SETTLE_NANOS || closing || !idleWaiters.isEmpty());
        if (!room.isEmpty() || settle || renew) {
            List<JobsRecord> claimed = database.writeByKey(pipeline -> settleAndClaim(pipeline, room, renew));
            churn.addAndGet(unsettled.clear());
            settledAt = System.nanoTime();
            renewedAt = renew ? settledAt : renewedAt;
            workers.run(claimed);
            noteBacklogs(room, claimed);
            if (workers.isEmpty() && !idleWaiters.isEmpty()) {
                signal.release();
            }
        }
    }

    /** A lane that filled its room may have more. */
    private void noteBacklogs(Map<String, Integer> room, List<JobsRecord> claimed) {
        Map<String, Long> counts =
                claimed.stream().collect(Collectors.groupingBy(JobsRecord::getLane, Collectors.counting()));
        room.forEach((lane, free) -> {
            if (counts.getOrDefault(lane, 0L) < free) {
                ready.remove(lane);
                workers.markCaughtUp(lane);
            } else {
                workers.markBacklogged(lane);
            }
        });
    }

    /** The list fills as the transaction ends. */
    private List<JobsRecord> settleAndClaim(Pipeline pipeline, Map<String, Integer> room, boolean renew) {
        Instant now = clock.instant();
        Instant leaseEnd = now.plus(LEASE);
        Writes writes = new Writes();
        unsettled.write(writes);
        if (renew) {
            List<JobsRecord> held = workers.held(lane -> true);
            held.forEach(row -> row.setDue(leaseEnd));
            JobStore.postpone(writes, held);
        }
        pipeline.write(writes);
        List<JobsRecord> claimed = new ArrayList<>();
        JobStore.claim(pipeline, room, workers.held(room::containsKey).stream(), now, leaseEnd, claimed::add);
        return claimed;
    }

    /** Claims no more jobs, and waits for those that are running. */
    public void drain(Duration timeout) {
        closing = true;
        workers.takeNewJobs(false);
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
        workers.stop();
        continuations.stop();
    }
}
