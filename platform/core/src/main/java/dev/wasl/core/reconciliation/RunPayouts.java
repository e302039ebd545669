package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.PAYOUT_LINES;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Writes;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.payouts.BookPayouts;
import dev.wasl.core.schema.tables.records.PayoutLinesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Books the payouts among a run's lines, and keeps what each of them paid for. */
record RunPayouts(RunLease lease, GatewayCalls calls, Writer writer, IdGenerator ids, RunTotals totals) {
    /** A payout's lines are summed in memory. */
    private static final int MAX_LINES = 200_000;

    private static final Logger LOG = LoggerFactory.getLogger(RunPayouts.class);

    void book(List<ReconciliationLinesRecord> lines) {
        if (lines.isEmpty()) {
            return;
        }
        List<BookPayouts.Stated> stated = lines.stream()
                .map(line -> new BookPayouts.Stated(
                        line.getCharge(),
                        Money.of(line.getAmount(), line.getCurrency()),
                        line.getOccurredAt(),
                        RunLines.typeOf(line) == Reports.Kind.PAYOUT_FAILURE))
                .toList();
        Map<BookPayouts.Stated, Money> booked = writer.commitAlone(
                new BookPayouts(lease.account(), stated, ids, lease.run().getActor()));
        for (BookPayouts.Stated payout : stated) {
            Money ours = requireNonNull(booked.get(payout));
            totals.addPayout(payout, ours);
            if (lease.isFrom(Run.Source.REPORT) && !payout.failed() && !isItemized(payout.reference())) {
                askWhatItPaidFor(payout.reference());
            }
        }
    }

    /** The lines are all those of their transactions, and each names its payout. */
    void itemize(Writes writes, List<ReconciliationLinesRecord> lines) {
        Map<List<String>, PayoutLinesRecord> sums = new LinkedHashMap<>();
        for (ReconciliationLinesRecord line : lines) {
            Reports.Kind type = RunLines.typeOf(line);
            if (type == Reports.Kind.PAYOUT) {
                continue;
            }

            PayoutLinesRecord sum = sums.computeIfAbsent(
                    List.of(line.getPayout(), line.getCharge(), line.getType()),
                    any -> new PayoutLinesRecord()
                            .setMerchant(lease.merchant())
                            .setAccountId(lease.account().id())
                            .setReference(line.getPayout())
                            .setTransactionId(line.getCharge())
                            .setType(line.getType())
                            .setCurrency(StatedFees.settledCurrency(line))
                            .setAmount(0L)
                            .setFee(0L)
                            .setTax(0L));
            sum.setAmount(sum.getAmount() + (type.isIncoming() ? 1 : -1) * StatedFees.settled(line))
                    .setFee(sum.getFee() + type.feeSign() * requireNonNullElse(line.getFee(), 0L))
                    .setTax(sum.getTax() + type.feeSign() * requireNonNullElse(line.getTax(), 0L));
        }
        writes.upsert(
                PAYOUT_LINES,
                sums.values(),
                PAYOUT_LINES.AMOUNT,
                PAYOUT_LINES.FEE,
                PAYOUT_LINES.TAX,
                PAYOUT_LINES.CURRENCY);
    }

    /** No balance depends on the answer, so a failure does not stop the run. The next run of this day asks again. */
    private void askWhatItPaidFor(String payout) {
        List<ReconciliationLinesRecord> lines = new ArrayList<>();
        Outcome<Boolean> outcome = GatewaySource.eachPage(
                null,
                cursor -> calls.payout(lease.account(), payout, cursor).then(page -> {
                    page.lines()
                            .forEach(line ->
                                    lines.add(new RunLines(lease).row(line).setPayout(payout)));
                    return lines.size() > MAX_LINES
                            ? new Outcome.Refused<>("it has too many lines")
                            : new Outcome.Done<>(Optional.ofNullable(page.next()));
                }));
        if (outcome instanceof Outcome.Done) {
            lease.database().apply(writes -> itemize(writes, RunLines.listed(lines)));
        } else {
            LOG.info(
                    "{} did not say what payout {} paid for: {}",
                    lease.account(),
                    payout,
                    GatewayCalls.reasonOf(outcome));
        }
    }

    private boolean isItemized(String payout) {
        return lease.database()
                .read(sql -> sql.fetchExists(
                        PAYOUT_LINES,
                        PAYOUT_LINES.MERCHANT.eq(lease.merchant()),
                        PAYOUT_LINES.ACCOUNT_ID.eq(lease.account().id()),
                        PAYOUT_LINES.REFERENCE.eq(payout)));
    }
}
