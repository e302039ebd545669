package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.JOBS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_LINES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.call.Inquirer;
import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.history.Stories;
import dev.wasl.core.ledger.Day;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.merchant.Merchant;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Lane;
import dev.wasl.core.outbox.NewJob;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.request.Caller;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Starts runs and carries them out. A run is made together with a job that is due some hours later, so that one whose
 * process dies still comes to an end. {@link #submit} makes that job due now; {@link #runHere} does its work instead.
 */
public final class Reconciliations {
    private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

    /** About twelve hours of backing off. */
    private static final int MOST_ATTEMPTS = 24;

    /** A statement's rows. It gives each in turn, or throws. */
    public interface Statement {
        void forEach(Consumer<Reports.Line> line);
    }

    private final Database database;
    private final Stories stories;
    private final Gateway gateway;
    private final Writer writer;
    private final Context context;
    private final Runs runs;

    public Reconciliations(
            Database database, Stories stories, GatewayCalls calls, Inquirer inquirer, Writer writer, Context context) {
        this.database = database;
        this.stories = stories;
        this.gateway = new Gateway(database, stories, calls, inquirer);
        this.writer = writer;
        this.context = context;
        this.runs = new Runs(database);
    }

    public Runs runs() {
        return runs;
    }

    /**
     * Makes a run, against the statement or without one against the gateway. It calls no gateway. If the statement
     * throws, nothing is left of the run.
     */
    public Run prepare(
            Merchant merchant, String provider, LocalDate date, @Nullable Statement statement, Caller caller) {
        GatewayAccount<?> account = account(merchant, provider);
        Day day = new Day(date, merchant.zone());
        if (date.getYear() < 2000 || day.plus(-1).start().isAfter(context.now())) {
            throw new InvalidField("date", "must be from the year 2000 up to tomorrow");
        }
        Run.Source source = statement != null
                ? Run.Source.STATEMENT
                : sourceOf(account)
                        .orElseThrow(() -> new InvalidField(
                                "provider", "has no reports and no inquiries, so it needs a statement"));
        ReconciliationsRecord row = newRun(account, date, source, caller);
        if (database.write(sql -> insert(sql, row, context.now().plus(ABANDONED_AFTER))) == 0) {
            return earlier(row);
        }
        if (statement != null) {
            load(new Turn(database, row, account, day, progress -> {}), statement);
        }
        return runs.get(merchant.id(), row.getId());
    }

    /** Leaves the run to whichever host claims it first. */
    public void submit(String merchant, Run run) {
        reschedule(merchant, run, context.now());
    }

    /** Takes a submitted run back. It is false if a host has already claimed it. */
    public boolean withdraw(String merchant, Run run) {
        return reschedule(merchant, run, context.now().plus(ABANDONED_AFTER));
    }

    /** Carries the run out on this thread, in one try. It shows the run as it stands after each step. */
    public Run runHere(String merchant, Run run, Consumer<Run> progress) {
        Outcome<?> outcome = attempt(merchant, run.id(), progress);
        return outcome instanceof Outcome.Done
                ? withoutJob(merchant, run)
                : abandon(merchant, run, GatewayCalls.reasonOf(outcome));
    }

    /** Fails a run that no host has claimed. It opens no case, since whoever asked is there to be told. */
    public Run abandon(String merchant, Run run, String reason) {
        fail(merchant, run.id(), reason);
        return withoutJob(merchant, run);
    }

    public Verdict carryOut(Job<Task.Reconcile> job) {
        ReconciliationsRecord run = runs.row(job.merchant(), job.task().run());
        if (run.getStatus().equals(Names.of(Run.Status.READING))) {
            discard(run);
            return Verdict.FINISHED;
        }
        Outcome<?> outcome = job.attempt() > MOST_ATTEMPTS
                ? new Outcome.Refused<>(requireNonNullElse(run.getProblem(), "it was interrupted each time"))
                : attempt(job.merchant(), run.getId(), progress -> {});
        if (outcome instanceof Outcome.Done) {
            return Verdict.FINISHED;
        }
        String reason = GatewayCalls.reasonOf(outcome);
        if (!(outcome instanceof Outcome.Refused)) {
            database.write(sql -> sql.update(RECONCILIATIONS)
                    .set(RECONCILIATIONS.PROBLEM, reason)
                    .where(unfinished(job.merchant(), run.getId()))
                    .execute());
            return Verdict.again(job.backoff(Duration.ofHours(1), outcome));
        }
        String summary =
                "Wasl could not reconcile " + run.getProvider() + ", starting with " + run.getDay() + ": " + reason;
        Batcher.await(writer.raise(
                job.merchant(), new Incident(Case.Kind.RECONCILIATION, run.getAccountId() + "/failed", summary)));
        fail(job.merchant(), run.getId(), reason);
        return Verdict.FINISHED;
    }

    static Optional<Run.Source> sourceOf(GatewayAccount<?> account) {
        return account.provider()
                .reports()
                .map(any -> Run.Source.REPORT)
                .or(() -> account.provider().inquiries().map(any -> Run.Source.INQUIRIES));
    }

    ReconciliationsRecord newRun(GatewayAccount<?> account, LocalDate date, Run.Source source, Caller caller) {
        ReconciliationsRecord row = new ReconciliationsRecord();
        row.setMerchant(account.merchant());
        row.setId(context.ids().next("rec"));
        row.setAccountId(account.id());
        row.setProvider(account.providerId());
        row.setDay(date);
        row.setSource(Names.of(source));
        row.setActor(caller.actor());
        row.setStatus(Names.of(source == Run.Source.STATEMENT ? Run.Status.READING : Run.Status.QUEUED));
        row.setTurn(0);
        row.setCreatedAt(context.now());
        if (caller.idempotency() != null) {
            row.setIdempotencyKey(caller.idempotency().key());
            row.setFingerprint(caller.idempotency().fingerprint());
        }
        return row;
    }

    /** Inserts the run with its job, unless its idempotency key is taken, and returns how many runs that made. */
    int insert(DSLContext sql, ReconciliationsRecord run, Instant due) {
        int inserted =
                sql.insertInto(RECONCILIATIONS).set(run).onConflictDoNothing().execute();
        if (inserted > 0) {
            Writes writes = new Writes();
            Lane lane = Lane.of(Lane.Kind.REPORTS, run.getAccountId());
            NewJob.insert(
                    writes,
                    List.of(new NewJob(
                            run.getMerchant(), run.getId(), lane, new Task.Reconcile(run.getId()), due, null)),
                    context.now());
            writes.execute(sql);
        }
        return inserted;
    }

    private static GatewayAccount<?> account(Merchant merchant, String provider) {
        GatewayAccount<?> account = merchant.accounts().get(provider);
        if (account == null) {
            throw new InvalidField(
                    "provider", "must be one of " + merchant.accounts().keySet());
        }
        return account;
    }

    private Run earlier(ReconciliationsRecord repeat) {
        ReconciliationsRecord first = database.read(sql -> sql.fetchOptional(
                        RECONCILIATIONS,
                        RECONCILIATIONS.MERCHANT.eq(repeat.getMerchant()),
                        RECONCILIATIONS.IDEMPOTENCY_KEY.eq(repeat.getIdempotencyKey())))
                .filter(row -> !row.getStatus().equals(Names.of(Run.Status.READING)))
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.OVERLOADED, "the first request with this key is still being read; try again"));
        if (!first.getFingerprint().equals(repeat.getFingerprint())) {
            throw new Refusal(Refusal.Code.IDEMPOTENCY_CONFLICT, "this Idempotency-Key was used for another request");
        }
        return Run.of(first);
    }

    private void load(Turn turn, Statement statement) {
        try {
            StatementLoad load = new StatementLoad(turn, stories);
            statement.forEach(load);
            load.flush();
            turn.commit(run -> run.set(RECONCILIATIONS.STATUS, Names.of(Run.Status.QUEUED)), sql -> {});
        } catch (RuntimeException e) {
            discard(turn.run());
            throw e;
        }
    }

    private Outcome<?> attempt(String merchant, String id, Consumer<Run> progress) {
        Optional<ReconciliationsRecord> taken = database.write(sql -> sql.update(RECONCILIATIONS)
                .set(RECONCILIATIONS.TURN, RECONCILIATIONS.TURN.plus(1))
                .set(RECONCILIATIONS.STATUS, Names.of(Run.Status.RUNNING))
                .where(unfinished(merchant, id))
                .returning()
                .fetchOptional());
        if (taken.isEmpty()) {
            return new Outcome.Done<>(true);
        }
        ReconciliationsRecord run = taken.get();
        Merchants merchants = context.merchants().get();
        try {
            return gateway.calls().with(run.getAccountId(), account -> {
                ZoneId zone = merchants.merchant(merchant).orElseThrow().zone();
                Turn turn = new Turn(database, run, account, new Day(run.getDay(), zone), progress);
                return gateway.fetch(turn).map(fetched -> finish(turn, new Comparison(turn, gateway, context).run()));
            });
        } catch (Turn.Lost e) {
            return new Outcome.Done<>(true);
        } catch (Lines.TooMany e) {
            return new Outcome.Refused<>(String.valueOf(e.getMessage()));
        }
    }

    private boolean finish(Turn turn, Tally tally) {
        // The lines are whole only while the turn is held, so it is checked once more before anyone is told.
        turn.commit(run -> run.setNull(RECONCILIATIONS.PROBLEM), sql -> {});
        tally.incidents().stream()
                .map(incident -> writer.raise(turn.merchant(), incident))
                .toList()
                .forEach(Batcher::await);
        turn.commit(
                run -> run.set(
                                RECONCILIATIONS.STATUS,
                                Names.of(tally.differences() == 0 ? Run.Status.EQUAL : Run.Status.DIFFERENT))
                        .set(RECONCILIATIONS.MATCHED, tally.matched())
                        .set(RECONCILIATIONS.DIFFERENCES, tally.differences())
                        .set(RECONCILIATIONS.TOTALS, Codec.store(tally.totals()))
                        .set(RECONCILIATIONS.FINISHED_AT, context.now()),
                sql -> deleteLines(sql, turn.merchant(), turn.id()));
        return true;
    }

    private void fail(String merchant, String id, String reason) {
        database.write(sql -> {
            sql.update(RECONCILIATIONS)
                    .set(RECONCILIATIONS.TURN, RECONCILIATIONS.TURN.plus(1))
                    .set(RECONCILIATIONS.STATUS, Names.of(Run.Status.FAILED))
                    .set(RECONCILIATIONS.PROBLEM, reason)
                    .set(RECONCILIATIONS.FINISHED_AT, context.now())
                    .where(unfinished(merchant, id))
                    .execute();
            return deleteLines(sql, merchant, id);
        });
    }

    private void discard(ReconciliationsRecord run) {
        database.write(sql -> {
            sql.deleteFrom(RECONCILIATIONS)
                    .where(Runs.is(run.getMerchant(), run.getId()))
                    .execute();
            sql.deleteFrom(JOBS)
                    .where(JOBS.MERCHANT.eq(run.getMerchant()), JOBS.ID.eq(run.getId()))
                    .execute();
            return deleteLines(sql, run.getMerchant(), run.getId());
        });
    }

    private Run withoutJob(String merchant, Run run) {
        database.write(sql ->
                sql.deleteFrom(JOBS).where(unclaimedJob(merchant, run.id())).execute());
        return runs.get(merchant, run.id());
    }

    private boolean reschedule(String merchant, Run run, Instant due) {
        return database.write(sql -> sql.update(JOBS)
                        .set(JOBS.DUE, due)
                        .where(unclaimedJob(merchant, run.id()))
                        .execute())
                > 0;
    }

    private static int deleteLines(DSLContext sql, String merchant, String id) {
        return sql.deleteFrom(RECONCILIATION_LINES)
                .where(Lines.of(merchant, id))
                .execute();
    }

    private static Condition unfinished(String merchant, String id) {
        return Runs.is(merchant, id).and(RECONCILIATIONS.FINISHED_AT.isNull());
    }

    private static Condition unclaimedJob(String merchant, String id) {
        return JOBS.MERCHANT.eq(merchant).and(JOBS.ID.eq(id)).and(JOBS.ATTEMPTS.eq(0));
    }
}
