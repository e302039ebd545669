package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.CaseFormat;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.Codec;
import dev.wasl.core.support.IdGenerator;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.stream.Stream;

/** Fees that a run found implausible. Each waits as a difference until a person accepts or dismisses its case. */
public record HeldFees(Database database, Writer writer, IdGenerator ids) {
    static ReconciliationDifferencesRecord difference(ComparisonItem item, StatedFees stated) {
        List<FeeChange> kept = stated.kept();
        return Difference.row(
                        Difference.Kind.FEE,
                        item.type(),
                        item.transaction(),
                        item.day().date())
                .setPaymentId(requireNonNull(stated.payment()).value())
                .setTheirs(kept.stream().mapToLong(FeeChange::amount).sum())
                .setTheirCurrency(kept.get(0).currency().getCurrencyCode())
                .setTax(kept.stream()
                        .filter(part -> part.purpose() == FeeChange.Purpose.TAX)
                        .mapToLong(FeeChange::amount)
                        .sum())
                .setFeeId(stated.id())
                .setOccurredAt(kept.get(0).at());
    }

    /** The case is about one fee, or about all that its run held. */
    public JobResult book(Job<Task.BookHeldFees> job) {
        Case accepted = CaseFormat.read(database.read(sql -> sql.fetchSingle(
                        CASES,
                        CASES.MERCHANT.eq(job.merchant()),
                        CASES.ID.eq(job.task().supportCase().value())))
                .getData());
        ReconciliationsRecord run = database.read(sql -> sql.selectFrom(RECONCILIATIONS)
                .where(RECONCILIATIONS.MERCHANT.eq(job.merchant()), Runs.ledTo(job.merchant(), accepted.id()))
                .orderBy(RECONCILIATIONS.FINISHED_AT.asc().nullsLast())
                .limit(1)
                .fetchSingle());
        if (run.getFinishedAt() == null) {
            return JobResult.again(job.backoff(Duration.ofMinutes(1)));
        }
        for (long after = 0; after < run.getDifferences(); after += RunLines.BATCH_SIZE) {
            List<FeeChange> fees = new Runs(database)
                    .between(job.merchant(), run.getId(), after, after + RunLines.BATCH_SIZE).stream()
                            .filter(row -> row.getFeeId() != null)
                            .filter(row -> accepted.payment() == null
                                    || RunCases.subjectOf(run.getAccountId(), Difference.of(row))
                                            .equals(accepted.subject()))
                            .flatMap(row -> Stream.of(
                                    part(row, FeeChange.Purpose.FEE, row.getTheirs() - row.getTax()),
                                    part(row, FeeChange.Purpose.TAX, row.getTax())))
                            .toList();
            writer.commitAlone(
                    new BookFees(run, requireNonNull(accepted.resolution()).actor(), ids, fees));
        }
        database.write(sql -> sql.update(RECONCILIATIONS)
                .set(RECONCILIATIONS.FEES, Codec.store(RunFees.totals(sql, run.getMerchant(), run.getId())))
                .where(Runs.is(run.getMerchant(), run.getId()))
                .execute());
        return JobResult.FINISHED;
    }

    private static FeeChange part(ReconciliationDifferencesRecord row, FeeChange.Purpose purpose, long amount) {
        return new FeeChange(
                purpose,
                new PaymentId(row.getPaymentId()),
                row.getTransactionId(),
                purpose.idBeside(row.getFeeId()),
                amount,
                Currency.getInstance(row.getTheirCurrency()),
                row.getOccurredAt());
    }
}
