package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_CASES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.Inquirer;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.ReconciliationCasesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Carries runs out: fetches the gateway's side, compares it, and tells a person of what remains. */
public final class Reconciler {
    /** About twelve hours of backing off. */
    private static final int MAX_ATTEMPTS = 24;

    private final Database database;
    private final GatewaySource gateway;
    private final Writer writer;
    private final Environment environment;
    private final Runs runs;
    private final RunStore store;

    public Reconciler(
            Database database,
            OrderReader orderReader,
            GatewayCalls calls,
            Inquirer inquirer,
            Writer writer,
            Environment environment) {
        this.database = database;
        this.gateway = new GatewaySource(database, orderReader, calls, inquirer);
        this.writer = writer;
        this.environment = environment;
        this.runs = new Runs(database);
        this.store = new RunStore(database, environment);
    }

    public JobResult carryOut(Job<Task.Reconcile> job) {
        ReconciliationsRecord run = runs.row(job.merchant(), job.task().run());
        if (run.getStatus().equals(EnumNames.of(Run.Status.READING))) {
            store.discard(run);
            return JobResult.FINISHED;
        }
        Outcome<?> outcome = job.attempt() > MAX_ATTEMPTS
                ? new Outcome.Refused<>(requireNonNullElse(run.getProblem(), "it was interrupted each time"))
                : attempt(job.merchant(), run.getId(), progress -> {});
        if (outcome instanceof Outcome.Done) {
            return JobResult.FINISHED;
        }
        String reason = GatewayCalls.reasonOf(outcome);
        if (!(outcome instanceof Outcome.Refused)) {
            store.noteProblem(job.merchant(), run.getId(), reason);
            return JobResult.again(job.backoff(Duration.ofHours(1), outcome));
        }
        Message summary = Message.of(
                "run_failed",
                "Wasl could not reconcile {0}, starting with {1}: {2}",
                run.getProvider(),
                run.getDay(),
                reason);
        writer.openCase(job.merchant(), new NewCase(Case.Kind.RECONCILIATION, run.getAccountId() + "/failed", summary));
        store.fail(job.merchant(), run.getId(), reason);
        return JobResult.FINISHED;
    }

    /** Takes the run as far as it will go in one try. */
    Outcome<?> attempt(String merchant, String id, Consumer<Run> progress) {
        Optional<ReconciliationsRecord> taken = store.takeLease(merchant, id);
        if (taken.isEmpty()) {
            return new Outcome.Done<>(true);
        }
        ReconciliationsRecord run = taken.get();

        try {
            return gateway.calls().with(run.getAccountId(), account -> {
                ZoneId zone = environment.merchant(merchant).orElseThrow().zone();
                RunLease lease = new RunLease(database, run, account, zone, progress);
                return gateway.fetch(lease)
                        .map(fetched -> finish(lease, new Comparison(lease, gateway, writer, environment.ids()).run()));
            });
        } catch (RunLease.Lost e) {
            return new Outcome.Done<>(true);
        } catch (RunLines.TooMany e) {
            return new Outcome.Refused<>(String.valueOf(e.getMessage()));
        }
    }

    private boolean finish(RunLease lease, RunTotals totals) {
        ReconciliationsRecord result = totals.result().setFinishedAt(environment.now());
        if (lease.isFrom(Run.Source.STATEMENT) && totals.comparedLines() == 0) {
            // A file that has nothing for the period is the wrong file, and proves nothing about it.
            end(
                    lease,
                    result.setStatus(EnumNames.of(Run.Status.FAILED))
                            .setDifferences(0L)
                            .setTotals(null)
                            .setProblem(
                                    "the statement has no row " + lease.period().describe() + "; it has "
                                            + result.getOutside() + " for other days"));
            return true;
        }
        Map<NewCase, Set<LocalDate>> cases = totals.cases();
        Writes links = new Writes();
        cases.forEach((newCase, days) -> links.insertNew(
                RECONCILIATION_CASES,
                days.stream()
                        .map(day -> new ReconciliationCasesRecord()
                                .setMerchant(lease.merchant())
                                .setRun(lease.id())
                                .setDay(day)
                                .setTopic(newCase.topic()))
                        .toList()));
        // The lines are whole only while the turn is held, so it is checked once more before anyone is told.
        lease.commit(run -> run.setNull(RECONCILIATIONS.PROBLEM), links::execute);
        cases.keySet().forEach(newCase -> writer.openCase(lease.merchant(), newCase));
        end(
                lease,
                result.setFees(Codec.store(database.read(sql -> RunFees.totals(sql, lease.merchant(), lease.id())))));
        return true;
    }

    private static void end(RunLease lease, ReconciliationsRecord result) {
        lease.commit(run -> run.set(result), sql -> RunStore.deleteLines(sql, lease.merchant(), lease.id()));
    }
}
