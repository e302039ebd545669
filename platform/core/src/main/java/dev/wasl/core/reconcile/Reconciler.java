package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.call.GatewayCalls;
import dev.wasl.core.call.Inquirer;
import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.ledger.Day;
import dev.wasl.core.merchant.Merchants;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.function.Consumer;

/** Carries runs out: fetches the gateway's side, compares it, and tells a person of what remains. */
public final class Reconciler {
    /** About twelve hours of backing off. */
    private static final int MOST_ATTEMPTS = 24;

    private final Database database;
    private final Gateway gateway;
    private final Writer writer;
    private final Context context;
    private final Runs runs;
    private final RunStore store;

    public Reconciler(
            Database database, Stories stories, GatewayCalls calls, Inquirer inquirer, Writer writer, Context context) {
        this.database = database;
        this.gateway = new Gateway(database, stories, calls, inquirer);
        this.writer = writer;
        this.context = context;
        this.runs = new Runs(database);
        this.store = new RunStore(database, context);
    }

    public Verdict carryOut(Job<Task.Reconcile> job) {
        ReconciliationsRecord run = runs.row(job.merchant(), job.task().run());
        if (run.getStatus().equals(Names.of(Run.Status.READING))) {
            store.discard(run);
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
            store.noteProblem(job.merchant(), run.getId(), reason);
            return Verdict.again(job.backoff(Duration.ofHours(1), outcome));
        }
        String summary =
                "Wasl could not reconcile " + run.getProvider() + ", starting with " + run.getDay() + ": " + reason;
        Batcher.await(writer.raise(
                job.merchant(), new Incident(Case.Kind.RECONCILIATION, run.getAccountId() + "/failed", summary)));
        store.fail(job.merchant(), run.getId(), reason);
        return Verdict.FINISHED;
    }

    /** Takes the run as far as it will go in one try. */
    Outcome<?> attempt(String merchant, String id, Consumer<Run> progress) {
        Optional<ReconciliationsRecord> taken = store.takeTurn(merchant, id);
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
                sql -> RunStore.deleteLines(sql, turn.merchant(), turn.id()));
        return true;
    }
}
