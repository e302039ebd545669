package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.MATCHED_RETURNS;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** One pass over a run's lines. A line is only a hint: it books a fee, and otherwise leads to an inquiry or a difference. */
final class Comparison {
    /** A wrong file must not become a million calls. A report is the gateway's own word, and deserves more. */
    private static final int MAX_INQUIRIES_FOR_A_FILE = 100;

    private static final int MAX_INQUIRIES = 5000;
    private static final int MAX_FAILED_INQUIRIES = 3;

    private final RunLease lease;
    private final GatewaySource gateway;
    private final Writer writer;
    private final IdGenerator ids;
    private final RunTotals totals;
    private final Set<String> asked;
    private int inquiriesLeft;
    private int failedInquiries;

    Comparison(RunLease lease, GatewaySource gateway, Writer writer, IdGenerator ids) {
        this.lease = lease;
        this.gateway = gateway;
        this.writer = writer;
        this.ids = ids;
        this.totals = new RunTotals(lease);
        boolean file = lease.isFrom(Run.Source.STATEMENT);
        this.asked = file ? askedByEarlierRuns() : new HashSet<>();
        this.inquiriesLeft = file ? MAX_INQUIRIES_FOR_A_FILE : lease.isFrom(Run.Source.REPORT) ? MAX_INQUIRIES : 0;
    }

    RunTotals run() {
        RunLines lines = new RunLines(lease);
        lease.commit(
                run -> run.set(RECONCILIATIONS.COMPARED, 0L),
                sql -> sql.deleteFrom(RECONCILIATION_DIFFERENCES)
                        .where(
                                RECONCILIATION_DIFFERENCES.MERCHANT.eq(lease.merchant()),
                                RECONCILIATION_DIFFERENCES.RUN.eq(lease.id()))
                        .execute());
        lines.markUnlisted();
        ExecutorService bookkeeper = Executors.newSingleThreadExecutor(DaemonThreads.named("wasl-fees"));
        try {
            CompletableFuture<?> booking = CompletableFuture.completedFuture(null);
            long compared = 0;
            for (List<ReconciliationLinesRecord> rows = lines.after("");
                    !rows.isEmpty();
                    rows = lines.after(rows.get(rows.size() - 1).getCharge())) {
                compared += rows.stream().filter(row -> row.getAmount() != null).count();
                List<ComparisonItem> matched = record(compareAndRepair(rows), compared);
                // One chunk's fees are booked while the next is compared.
                Batcher.await(booking);
                BookFees fees = BookFees.of(lease, ids, matched);
                if (!fees.stated().isEmpty()) {
                    booking = CompletableFuture.runAsync(() -> writer.commitAlone(fees), bookkeeper);
                }
            }
            Batcher.await(booking);
        } finally {
            bookkeeper.shutdown();
        }
        return totals;
    }

    private List<ComparisonItem.Sides> compareAndRepair(List<ReconciliationLinesRecord> rows) {
        List<ComparisonItem.Sides> all = compare(rows);
        Set<String> answered = new HashSet<>();
        for (ComparisonItem.Sides sides : all) {
            if (!sides.agree() && inquiriesLeft > 0 && failedInquiries < MAX_FAILED_INQUIRIES) {
                // A difference that was asked about before counts too, so that a rerun stops where the first run did.
                inquiriesLeft--;
                repair(sides, answered);
            }
        }
        if (answered.isEmpty()) {
            return all;
        }
        List<ComparisonItem.Sides> again = compare(
                rows.stream().filter(row -> answered.contains(row.getCharge())).toList());
        again.stream().filter(sides -> !sides.agree()).forEach(sides -> asked.add(identity(sides)));
        return Stream.concat(
                        all.stream()
                                .filter(sides ->
                                        !answered.contains(sides.subject().transaction())),
                        again.stream())
                .sorted(Comparator.comparing(sides -> sides.subject().transaction()))
                .toList();
    }

    private void repair(ComparisonItem.Sides sides, Set<String> answered) {
        String transaction = sides.subject().transaction();
        if (answered.contains(transaction) || asked.contains(identity(sides))) {
            return;
        }
        if (gateway.repair(lease, sides.subject()) instanceof Outcome.Done) {
            answered.add(transaction);
            failedInquiries = 0;
        } else {
            failedInquiries++;
        }
    }

    private List<ComparisonItem.Sides> compare(List<ReconciliationLinesRecord> rows) {
        return new ComparisonItems(lease)
                .of(rows).stream()
                        .flatMap(subject -> subject.compare().stream())
                        .toList();
    }

    /** Stores the differences, and returns the subjects that matched. */
    private List<ComparisonItem> record(List<ComparisonItem.Sides> all, long compared) {
        List<ComparisonItem> matched = new ArrayList<>();
        List<MatchedReturnsRecord> returns = new ArrayList<>();
        List<ReconciliationDifferencesRecord> differences = new ArrayList<>();
        for (ComparisonItem.Sides sides : all) {
            ComparisonItem subject = sides.subject();
            Optional<ReconciliationDifferencesRecord> difference = totals.add(sides);
            if (difference.isPresent()) {
                difference
                        .get()
                        .setAsked(!asked.isEmpty()
                                && asked.contains(
                                        Difference.of(difference.get()).identity()));
                differences.add(difference.get());
                continue;
            }
            matched.add(subject);
            if (subject.type() != Reports.Kind.CHARGE
                    && !subject.linesOfTheDay().isEmpty()) {
                returns.add(new MatchedReturnsRecord()
                        .setMerchant(lease.merchant())
                        .setTransactionId(subject.transaction())
                        .setAccountId(lease.account().id())
                        .setType(EnumNames.of(subject.type()))
                        .setDay(lease.day().date())
                        .setAmount(sides.theirs()));
            }
        }
        Writes writes = new Writes();
        writes.insert(RECONCILIATION_DIFFERENCES, differences);
        writes.upsert(MATCHED_RETURNS, returns, MATCHED_RETURNS.AMOUNT);
        lease.commit(run -> run.set(RECONCILIATIONS.COMPARED, compared), writes::execute);
        return matched;
    }

    private String identity(ComparisonItem.Sides sides) {
        return Difference.of(totals.difference(sides)).identity();
    }

    private Set<String> askedByEarlierRuns() {
        return lease.database()
                .read(sql -> new HashSet<>(sql.select(RECONCILIATION_DIFFERENCES.fields())
                        .from(RECONCILIATIONS)
                        .join(RECONCILIATION_DIFFERENCES)
                        .on(
                                RECONCILIATION_DIFFERENCES.MERCHANT.eq(RECONCILIATIONS.MERCHANT),
                                RECONCILIATION_DIFFERENCES.RUN.eq(RECONCILIATIONS.ID))
                        .where(
                                RECONCILIATIONS.MERCHANT.eq(lease.merchant()),
                                RECONCILIATIONS.DAY.eq(lease.day().date()),
                                RECONCILIATIONS.ACCOUNT_ID.eq(lease.account().id()),
                                DSL.condition(RECONCILIATION_DIFFERENCES.ASKED))
                        .fetch(row -> Difference.of(row.into(RECONCILIATION_DIFFERENCES))
                                .identity())));
    }
}
