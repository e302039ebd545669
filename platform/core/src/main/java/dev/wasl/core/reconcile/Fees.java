package dev.wasl.core.reconcile;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.EVENTS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Query;
import dev.wasl.core.database.Writes;
import dev.wasl.core.history.Projections;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.Sequencer;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.ledger.LedgerAccount;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.FeeChange;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.write.Context;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jooq.DSLContext;

/**
 * Books what a gateway kept. It does not go through the orders, since no rule depends on a fee: one event and one
 * statement serve thousands. A figure that is already booked changes nothing, and a new one books the difference.
 */
record Fees(Turn turn, Context context) {
    private record Key(String charge, String id) {}

    void book(List<Subject> matched) {
        List<FeeChange> stated =
                matched.stream().flatMap(subject -> feeOf(subject).stream()).toList();
        if (!stated.isEmpty()) {
            turn.database().write(sql -> book(sql, stated));
        }
    }

    /** Reports and statements name a refund differently, so its fee goes by its day, on which they agree. */
    private Optional<FeeChange> feeOf(Subject subject) {
        boolean isCharge = subject.type() == Reports.Kind.CHARGE;
        List<ReconciliationLinesRecord> lines = (isCharge ? subject.lines() : subject.linesOfTheDay())
                .stream().filter(line -> line.getFee() != null).toList();
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        ReconciliationLinesRecord first = lines.get(0);
        long amount = lines.stream()
                .filter(line -> line.getFeeCurrency().equals(first.getFeeCurrency()))
                .mapToLong(ReconciliationLinesRecord::getFee)
                .sum();
        return Optional.of(new FeeChange(
                requireNonNull(subject.charge()).getPaymentId(),
                subject.transaction(),
                isCharge ? first.getType() : first.getType() + "/" + turn.day().date(),
                amount,
                first.getFeeCurrency(),
                first.getOccurredAt().toEpochMilli()));
    }

    private int book(DSLContext sql, List<FeeChange> stated) {
        int account = turn.account().id();
        // Two runs of an account take turns here. One waits for a whole chunk, which is longer than a usual write may.
        sql.execute("set local lock_timeout = '25s'");
        Query.lock(ACCOUNTS, List.of(List.of(account))).fetch(sql);
        Map<Key, Map<String, Long>> booked = new HashMap<>();
        for (EntriesRecord entry : Query.find(
                        ENTRIES,
                        List.of(ENTRIES.MERCHANT, ENTRIES.TRANSACTION_ID),
                        stated.stream()
                                .map(FeeChange::charge)
                                .distinct()
                                .map(charge -> List.of(turn.merchant(), charge))
                                .toList(),
                        "and t.fee_id is not null offset 0")
                .fetch(sql)) {
            if (entry.getAccountId() == account) {
                booked.computeIfAbsent(new Key(entry.getTransactionId(), entry.getFeeId()), any -> new HashMap<>())
                        .merge(
                                entry.getCurrency(),
                                entry.getDebit().equals(LedgerAccount.FEES) ? entry.getAmount() : -entry.getAmount(),
                                Long::sum);
            }
        }
        List<FeeChange> changes = new ArrayList<>();
        for (FeeChange fee : stated) {
            Map<String, Long> excess = new TreeMap<>(booked.getOrDefault(new Key(fee.charge(), fee.id()), Map.of()));
            excess.merge(fee.currency(), -fee.amount(), Long::sum);
            excess.forEach((currency, amount) -> {
                if (amount != 0) {
                    changes.add(
                            new FeeChange(fee.payment(), fee.charge(), fee.id(), -amount, currency, fee.atMillis()));
                }
            });
        }
        if (!changes.isEmpty()) {
            Recorded recorded = new Recorded(
                    new StreamKey(turn.merchant(), context.ids().next("fees")),
                    1,
                    context.ids().next("evt"),
                    new Event.FeesBooked(account, changes),
                    turn.run().getActor(),
                    null,
                    context.now());
            Writes writes = new Writes();
            writes.insert(EVENTS, List.of(recorded.toRow()));
            List<EntriesRecord> entries = Projections.feeEntries(recorded);
            writes.insert(ENTRIES, entries);
            Sequencer.enqueue(writes, List.of(recorded), entries);
            writes.execute(sql);
        }
        return changes.size();
    }
}
