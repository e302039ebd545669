package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.MATCHED_RETURNS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;
import static dev.wasl.core.schema.Tables.RECONCILIATION_DIFFERENCES;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.schema.tables.records.PaymentReferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One pass over a run's lines. A line about a charge is only a hint: it books a fee, and otherwise leads to an inquiry or
 * a difference. Fees of the whole account and payouts have no other source, so their lines are booked, once the charges have
 * shown that the file is this account's.
 */
final class Comparison {
    private final RunLease lease;
    private final Writer writer;
    private final IdGenerator ids;
    private final Repairs repairs;
    private final RunTotals totals;
    private final RunPayouts payouts;
    private long read;

    Comparison(RunLease lease, GatewaySource gateway, Writer writer, IdGenerator ids) {
        this.lease = lease;
        this.writer = writer;
        this.ids = ids;
        this.repairs = new Repairs(lease, gateway);
        this.totals = new RunTotals(lease);
        this.payouts = new RunPayouts(lease, gateway.calls(), writer, ids, totals);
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
        if (lease.isFrom(Run.Source.STATEMENT) && lease.run().getLines() == 0) {
            return totals;
        }
        lines.markUnlisted();
        eachChunk(true, this::compare);
        if (totals.fitsTheAccount() || !lease.isFrom(Run.Source.STATEMENT)) {
            eachChunk(false, this::bookAccountLines);
        }
        return totals;
    }

    /** @param step handles some lines, and returns the fees to book */
    private void eachChunk(boolean ofCharges, Function<List<ReconciliationLinesRecord>, List<FeeChange>> step) {
        RunLines lines = new RunLines(lease);
        ExecutorService bookkeeper = Executors.newSingleThreadExecutor(DaemonThreads.named("wasl-fees"));
        try {
            CompletableFuture<?> booking = CompletableFuture.completedFuture(null);

            for (List<ReconciliationLinesRecord> rows = lines.after("", ofCharges);
                    !rows.isEmpty();
                    rows = lines.after(rows.get(rows.size() - 1).getCharge(), ofCharges)) {
                read += rows.stream().filter(row -> row.getAmount() != null).count();
                BookFees fees = bookFees(step.apply(rows));
                // One chunk's fees are booked while the next is compared.
                Batcher.await(booking);
                if (!fees.stated().isEmpty()) {
                    booking = CompletableFuture.runAsync(() -> writer.commitAlone(fees), bookkeeper);
                }
            }
            Batcher.await(booking);
        } finally {
            bookkeeper.shutdown();
        }
    }

    /** Stores what differs and what matched, and returns the fees to book. */
    private List<FeeChange> compare(List<ReconciliationLinesRecord> rows) {
        ComparisonItems items = new ComparisonItems(lease);
        List<ComparisonItem.Sides> all = items.compare(rows);
        totals.countLines(all);

        Set<String> others = ofOtherSites(all);
        List<ComparisonItem.Sides> own = repairs.repair(
                all.stream()
                        .filter(sides -> !others.contains(sides.subject().transaction()))
                        .toList(),
                rows);
        List<ComparisonItem> matched = new ArrayList<>();
        for (ComparisonItem.Sides sides : own) {
            totals.add(sides, !sides.agree() && repairs.wasAsked(sides));
            if (sides.agree()) {
                matched.add(sides.subject());
            }
        }
        List<FeeChange> fees = new ArrayList<>(feesOf(matched));
        if (lease.account().bookkeeping().shared()) {
            List<ComparisonItem> foreign = all.stream()
                    .map(ComparisonItem.Sides::subject)
                    .filter(item -> others.contains(item.transaction()))
                    .toList();
            foreign.forEach(totals::addOtherSite);
            Stream.concat(foreign.stream(), matched.stream())
                    .filter(this::isDated)
                    .forEach(item -> fees.addAll(StatedFees.of(item).ofAnotherSite()));
        }

        Writes writes = new Writes();

        writes.upsert(
                MATCHED_RETURNS,
                own.stream()
                        .flatMap(sides -> items.matchedReturn(sides).stream())
                        .toList(),
                MATCHED_RETURNS.AMOUNT);
        store(writes, rows);
        return fees;
    }

    private void store(Writes writes, List<ReconciliationLinesRecord> rows) {
        writes.insert(RECONCILIATION_DIFFERENCES, totals.takeDifferences());
        payouts.itemize(
                writes,
                RunLines.listed(rows).stream()
                        .filter(row -> row.getPayout() != null && isDated(RunLines.typeOf(row)))
                        .toList());
        lease.commit(run -> run.set(RECONCILIATIONS.COMPARED, read), writes::execute);
    }

    /** A statement's implausible fee becomes a difference, unless it is in the books already. */
    private List<FeeChange> feesOf(List<ComparisonItem> matched) {
        List<FeeChange> fees = new ArrayList<>();
        Map<ComparisonItem, StatedFees> doubted = new LinkedHashMap<>();
        for (ComparisonItem item : matched) {
            if (isDated(item)) {
                StatedFees stated = StatedFees.of(item);
                fees.addAll(stated.conversion());
                if (!lease.isFrom(Run.Source.STATEMENT)
                        || stated.isPlausible(lease.account().bookkeeping().maxFeePercent())) {
                    fees.addAll(stated.kept());
                } else {
                    doubted.put(item, stated);
                }
            }
        }
        if (!doubted.isEmpty()) {
            Set<FeeChange> unbooked = lease.database()
                    .read(bookFees(doubted.values().stream()
                            .flatMap(stated -> stated.kept().stream())
                            .toList())::unbooked);
            doubted.forEach((item, stated) -> {
                if (stated.kept().stream().anyMatch(unbooked::contains)) {
                    totals.add(HeldFees.difference(item, stated));
                }
            });
        }
        return fees;
    }

    /** Books the payouts, and returns the fees. */
    private List<FeeChange> bookAccountLines(List<ReconciliationLinesRecord> rows) {
        List<ReconciliationLinesRecord> lines = RunLines.listed(rows);
        totals.countAccountLines(lines.size());
        List<FeeChange> fees = new ArrayList<>();
        List<ReconciliationLinesRecord> ofPayouts = new ArrayList<>();
        Set<List<String>> seen = new HashSet<>();
        for (ReconciliationLinesRecord line : lines) {
            Reports.Kind type = RunLines.typeOf(line);
            StatedFees stated = new StatedFees(type, null, line.getCharge(), line.getType(), List.of(line));
            if (!seen.add(List.of(line.getType(), line.getCharge()))) {
                totals.add(Difference.repeated(
                        line, lease.period().dayOf(line.getOccurredAt()).date()));
            } else if (type == Reports.Kind.FEE || type == Reports.Kind.FEE_REFUND) {
                fees.addAll(stated.ofTheAccount());
            } else {
                ofPayouts.add(line);
                fees.addAll(stated.kept());
            }
        }
        payouts.book(ofPayouts);
        store(new Writes(), rows);
        return fees;
    }

    /** On a shared account, the transactions that Wasl does not have and that lead to none of its payments. */
    private Set<String> ofOtherSites(List<ComparisonItem.Sides> all) {
        if (!lease.account().bookkeeping().shared()) {
            return Set.of();
        }
        List<ComparisonItem> unknown = all.stream()
                .map(ComparisonItem.Sides::subject)
                .filter(item -> item.charge() == null)
                .toList();
        Columns<String> key = Columns.of(PAYMENT_REFERENCES.REFERENCE, (String lead) -> lead)
                .and(PAYMENT_REFERENCES.ACCOUNT_ID, any -> lease.account().id())
                .and(PAYMENT_REFERENCES.MERCHANT, any -> lease.merchant());
        Set<String> known = lease
                .database()
                .read(sql -> KeyedQuery.find(PAYMENT_REFERENCES, key)
                        .fetch(
                                sql,
                                unknown.stream().flatMap(ComparisonItem::leads).toList()))
                .stream()
                .filter(reference -> reference.getPaymentId() != null)
                .map(PaymentReferencesRecord::getReference)
                .collect(Collectors.toSet());
        Set<String> others =
                unknown.stream().map(ComparisonItem::transaction).collect(Collectors.toCollection(HashSet::new));
        unknown.stream()
                .filter(item -> item.leads().anyMatch(known::contains))
                .forEach(item -> others.remove(item.transaction()));
        return others;
    }

    private boolean isDated(ComparisonItem item) {
        return isDated(item.type());
    }

    /** A total of refunds does not say when the money moved, so nothing is booked from it. */
    private boolean isDated(Reports.Kind type) {
        return type != Reports.Kind.REFUND || lease.coverage() != Statement.Coverage.CHARGES_WITH_TOTALS;
    }

    private BookFees bookFees(List<FeeChange> stated) {
        return new BookFees(lease.run(), lease.run().getActor(), ids, stated);
    }
}
