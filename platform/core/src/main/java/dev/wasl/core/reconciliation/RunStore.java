package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_CASES;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;
import static dev.wasl.core.schema.Tables.RECONCILIATION_LINES;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Task;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Writes a run's row and its job, which has the run's id. */
record RunStore(Database database, Environment environment) {
    ReconciliationsRecord newRun(
            GatewayAccount<?> account, LocalDate first, LocalDate last, Run.Source source, Caller caller) {
        return new ReconciliationsRecord()
                .setMerchant(account.merchant())
                .setId(environment.ids().next("rec"))
                .setAccountId(account.id())
                .setProvider(account.providerId())
                .setDay(first)
                .setLastDay(last)
                .setSource(EnumNames.of(source))
                .setActor(caller.actor())
                .setStatus(EnumNames.of(source == Run.Source.STATEMENT ? Run.Status.READING : Run.Status.QUEUED))
                .setTurn(0)
                .setCreatedAt(environment.now());
    }

    /** Inserts the run with its job, unless it is there already. Returns how many runs that made. */
    int insert(DSLContext sql, ReconciliationsRecord run, Instant due) {
        int inserted =
                sql.insertInto(RECONCILIATIONS).set(run).onConflictDoNothing().execute();
        if (inserted > 0) {
            Writes writes = new Writes();
            Lane lane = Lane.of(Lane.Kind.REPORTS, run.getAccountId());
            NewJob.insert(
                    writes,
                    List.of(new NewJob(
                            run.getMerchant(), run.getId(), lane.name(), new Task.Reconcile(run.getId()), due, null)),
                    environment.now());
            writes.execute(sql);
        }
        return inserted;
    }

    /** Stops any earlier worker. Empty if the run has ended. */
    Optional<ReconciliationsRecord> takeLease(String merchant, String id) {
        return database.write(sql -> sql.update(RECONCILIATIONS)
                .set(RECONCILIATIONS.TURN, RECONCILIATIONS.TURN.plus(1))
                .set(RECONCILIATIONS.STATUS, EnumNames.of(Run.Status.RUNNING))
                .where(unfinished(merchant, id))
                .returning()
                .fetchOptional());
    }

    void noteProblem(String merchant, String id, String reason) {
        database.write(sql -> sql.update(RECONCILIATIONS)
                .set(RECONCILIATIONS.PROBLEM, reason)
                .where(unfinished(merchant, id))
                .execute());
    }

    void fail(String merchant, String id, String reason) {
        database.write(sql -> {
            sql.update(RECONCILIATIONS)
                    .set(RECONCILIATIONS.TURN, RECONCILIATIONS.TURN.plus(1))
                    .set(RECONCILIATIONS.STATUS, EnumNames.of(Run.Status.FAILED))
                    .set(RECONCILIATIONS.PROBLEM, reason)
                    .set(RECONCILIATIONS.FINISHED_AT, environment.now())
                    .where(unfinished(merchant, id))
                    .execute();
            return deleteLines(sql, merchant, id);
        });
    }

    void discard(ReconciliationsRecord run) {
        // A commit that was in doubt may have queued it after all.
        database.write(sql -> sql.fetchExists(
                        RECONCILIATIONS,
                        Runs.is(run.getMerchant(), run.getId()),
                        RECONCILIATIONS.STATUS.eq(EnumNames.of(Run.Status.READING)))
                ? delete(sql, run)
                : 0);
    }

    static int delete(DSLContext sql, ReconciliationsRecord run) {
        sql.deleteFrom(RECONCILIATIONS)
                .where(Runs.is(run.getMerchant(), run.getId()))
                .execute();
        sql.deleteFrom(RECONCILIATION_DIFFERENCES)
                .where(
                        RECONCILIATION_DIFFERENCES.MERCHANT.eq(run.getMerchant()),
                        RECONCILIATION_DIFFERENCES.RUN.eq(run.getId()))
                .execute();
        sql.deleteFrom(RECONCILIATION_CASES)
                .where(RECONCILIATION_CASES.MERCHANT.eq(run.getMerchant()), RECONCILIATION_CASES.RUN.eq(run.getId()))
                .execute();
        sql.deleteFrom(JOBS)
                .where(JOBS.MERCHANT.eq(run.getMerchant()), JOBS.ID.eq(run.getId()))
                .execute();
        return deleteLines(sql, run.getMerchant(), run.getId());
    }

    void dropJob(String merchant, Run run) {
        database.write(sql ->
                sql.deleteFrom(JOBS).where(unclaimedJob(merchant, run.id())).execute());
    }

    /** False if a host has claimed the job. */
    boolean reschedule(String merchant, Run run, Instant due) {
        return database.write(sql -> sql.update(JOBS)
                        .set(JOBS.DUE, due)
                        .where(unclaimedJob(merchant, run.id()))
                        .execute())
                > 0;
    }

    static int deleteLines(DSLContext sql, String merchant, String id) {
        return sql.deleteFrom(RECONCILIATION_LINES)
                .where(RunLines.of(merchant, id))
                .execute();
    }

    private static Condition unfinished(String merchant, String id) {
        return Runs.is(merchant, id).and(RECONCILIATIONS.FINISHED_AT.isNull());
    }

    private static Condition unclaimedJob(String merchant, String id) {
        return JOBS.MERCHANT.eq(merchant).and(JOBS.ID.eq(id)).and(JOBS.ATTEMPTS.eq(0));
    }
}
