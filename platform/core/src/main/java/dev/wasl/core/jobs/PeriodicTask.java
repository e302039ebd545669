package dev.wasl.core.jobs;

import dev.wasl.core.database.Database;
import dev.wasl.core.support.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that every host repeats. Each task has its own thread, so that a slow one delays no other. */
public final class PeriodicTask implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTask.class);

    private final String name;
    private final Runnable work;
    private final ScheduledExecutorService thread;

    public PeriodicTask(String name, Runnable work) {
        this.name = name;
        this.work = work;
        this.thread = Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("wasl-" + name));
    }

    public void startEverySecond() {
        start(Duration.ofSeconds(1), Duration.ofSeconds(1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A run never throws, and close() ends the schedule.
    public void start(Duration firstDelay, Duration delay) {
        thread.scheduleWithFixedDelay(this::run, firstDelay.toMillis(), delay.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void run() {
        try {
            work.run();
        } catch (RuntimeException | Error e) {
            if (!Database.isOutage(e) && !thread.isShutdown()) {
                LOG.warn("The {} task failed, and will run again: {}", name, Database.describe(e));
            }
        }
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
