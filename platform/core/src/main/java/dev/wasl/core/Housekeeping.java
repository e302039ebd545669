package dev.wasl.core;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.UNNUMBERED_EVENTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.core.notices.LastNotices;
import dev.wasl.core.payments.RestoreRecovery;
import dev.wasl.core.reconciliation.WaitingFiles;
import dev.wasl.core.store.FeedSequencer;

/** Each second, numbers the event feed, vacuums the queues if they need it, saves when each account's last notice came, and looks for a restore. Now and then it drops old uploads. Every host may do this at once. */
public final class Housekeeping implements AutoCloseable {
    /** Autovacuum comes once a minute at best, and by then a busy queue has slowed by half. */
    private static final int DEAD_ROWS_BEFORE_VACUUM = 10_000;

    private static final int SECONDS_BETWEEN_CLEANUPS = 600;

    private final Database database;
    private final FeedSequencer sequencer;
    private final Outbox outbox;
    private final LastNotices lastNotices;
    private final RestoreRecovery recovery;
    private final PeriodicTask task = new PeriodicTask("housekeeping", this::run);
    private final WaitingFiles waitingFiles;
    private long deadRows;
    private long seconds;

    Housekeeping(
            Database database,
            FeedSequencer sequencer,
            Outbox outbox,
            LastNotices lastNotices,
            RestoreRecovery recovery,
            WaitingFiles waitingFiles) {
        this.waitingFiles = waitingFiles;
        this.database = database;
        this.sequencer = sequencer;
        this.outbox = outbox;

        this.lastNotices = lastNotices;
        this.recovery = recovery;
    }

    void start() {
        task.startEverySecond();
    }

    private void run() {
        deadRows += sequencer.catchUp() + outbox.takeChurn();
        if (deadRows >= DEAD_ROWS_BEFORE_VACUUM) {
            deadRows = 0;
            database.read(sql -> sql.execute("vacuum (skip_locked, truncate false) {0}, {1}", JOBS, UNNUMBERED_EVENTS));
        }
        lastNotices.save();
        recovery.runIfDue();
        if (++seconds % SECONDS_BETWEEN_CLEANUPS == 0) {
            waitingFiles.dropOld();
        }
    }

    @Override
    public void close() {
        task.close();
    }
}
