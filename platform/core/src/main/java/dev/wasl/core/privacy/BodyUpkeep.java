package dev.wasl.core.privacy;

import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.core.store.BodyCompression;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Schedules the background work on stored bodies: indexing the loose ones, compressing, and erasing the overdue. */
public final class BodyUpkeep implements AutoCloseable {
    private static final Duration INDEX_PAUSE = Duration.ofSeconds(10);
    private static final Duration MAX_PAUSE = Duration.ofHours(1);
    private static final Duration MAX_FIRST_ERASURE = Duration.ofMinutes(1);

    /** The ages at which a body is compressed and erased. Empty is never. */
    public record Policy(Optional<Duration> compressAfter, Optional<Duration> eraseAfter) {}

    private final List<PeriodicTask> tasks = new ArrayList<>();

    public BodyUpkeep(Database database, Clock clock, Policy policy) {
        schedule("loose-bodies", new LooseBodies(database)::index, INDEX_PAUSE, INDEX_PAUSE);
        // The first pause lets an upgrade finish, since the previous release cannot show a compressed body.
        policy.compressAfter()
                .ifPresent(age -> schedule(
                        "compression", new BodyCompression(database, clock, age)::run, pauseFor(age), pauseFor(age)));
        policy.eraseAfter()
                .ifPresent(age -> schedule(
                        "retention",
                        new Retention(database, clock, age)::run,
                        Collections.min(List.of(pauseFor(age), MAX_FIRST_ERASURE)),
                        pauseFor(age)));
    }

    private static Duration pauseFor(Duration age) {
        return Duration.ofSeconds(Math.max(1, Math.min(age.toSeconds() / 10, MAX_PAUSE.toSeconds())));
    }

    private void schedule(String name, Runnable work, Duration firstDelay, Duration delay) {
        PeriodicTask task = new PeriodicTask(name, work);
        tasks.add(task);
        task.start(firstDelay, delay);
    }

    @Override
    public void close() {
        tasks.forEach(PeriodicTask::close);
    }
}
