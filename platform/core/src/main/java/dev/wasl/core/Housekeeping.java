package dev.wasl.core;

import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.core.payments.RestoreRecovery;
import dev.wasl.core.store.FeedSequencer;
import dev.wasl.core.support.DaemonThreads;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Numbers the feed, and keeps the queues' dead rows from slowing them. Every host may do this at once. */
final class Housekeeping implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
    /** Autovacuum comes once a minute at best, and by then a busy queue has slowed by half. */
    private static final int CHURN_BEFORE_VACUUM = 10_000;

    private final Database database;
    private final FeedSequencer sequencer;
    private final Outbox outbox;

    private final LastNotices lastNotices;
    private final RestoreRecovery recovery;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("wasl-housekeeping"));
    private long churn;

    Housekeeping(
            Database database,
            FeedSequencer sequencer,
            Outbox outbox,
            LastNotices lastNotices,
            RestoreRecovery recovery) {
        this.database = database;
        this.sequencer = sequencer;
        this.outbox = outbox;

        this.lastNotices = lastNotices;
        this.recovery = recovery;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It logs its own failures, and ends with the timer.
    void start() {
        timer.scheduleWithFixedDelay(this::tidy, 1, 1, TimeUnit.SECONDS);
    }

    private void tidy() {
        try {
            churn += sequencer.catchUp() + outbox.takeChurn();
            if (churn >= CHURN_BEFORE_VACUUM) {
                churn = 0;
                database.read(
                        sql -> sql.execute("vacuum (skip_locked, truncate false) wasl.jobs, wasl.unnumbered_events"));
            }
            lastNotices.save();

            recovery.runIfDue();
        } catch (RuntimeException e) {
            if (!Database.isOutage(e)) {
                LOG.warn("Housekeeping failed: {}", Database.describe(e));
            }
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
