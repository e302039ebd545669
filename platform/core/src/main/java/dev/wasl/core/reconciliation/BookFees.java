package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jooq.DSLContext;

/**
 * Books what a gateway kept. No rule depends on a fee, so thousands share one event in a stream of their own, and no
 * order is locked. A figure that is already booked changes nothing, and a new one books the difference.
 *
 * @param stated each fee's whole amount, as the gateway states it
 */
record BookFees(RunLease lease, IdGenerator ids, List<FeeChange> stated) implements Write<Integer> {
    private record Key(String charge, String id) {}

    static BookFees of(RunLease lease, IdGenerator ids, List<ComparisonItem> matched) {
        return new BookFees(
                lease,
                ids,
                matched.stream().flatMap(item -> feeOf(item).stream()).toList());
    }

    @Override
    public String merchant() {
        return lease.merchant();
    }

    @Override
    public void declare(Locks locks) {
        locks.account(lease.account().id());
    }

    /** Returns how many fees changed. */
    @Override
    public Integer apply(WriteTransaction transaction) {
        Map<Key, Map<String, Long>> booked = booked(transaction.sql());
        List<FeeChange> changes = new ArrayList<>();
        for (FeeChange fee : stated) {
            Map<String, Long> excess =
                    new TreeMap<>(booked.getOrDefault(new Key(fee.charge().id(), fee.id()), Map.of()));
            excess.merge(fee.currency().getCurrencyCode(), -fee.amount(), Long::sum);
            excess.values().removeIf(amount -> amount == 0);
            excess.forEach((currency, amount) -> changes.add(
                    new FeeChange(fee.charge(), fee.id(), -amount, Currency.getInstance(currency), fee.at())));
        }
        if (!changes.isEmpty()) {
            transaction.append(
                    StreamKey.of(merchant(), ids.next("fees")),
                    1,
                    new Event.FeesBooked(lease.account().id(), changes),
                    lease.run().getActor());
        }
        return changes.size();
    }

    /** In minor units by currency. */
    private Map<Key, Map<String, Long>> booked(DSLContext sql) {
        List<String> charges =
                stated.stream().map(fee -> fee.charge().id()).distinct().toList();
        Columns<String> key =
                Columns.of(ENTRIES.TRANSACTION_ID, (String id) -> id).and(ENTRIES.MERCHANT, any -> merchant());
        Map<Key, Map<String, Long>> booked = new HashMap<>();
        for (EntriesRecord entry : KeyedQuery.find(ENTRIES, key, select -> select.and(ENTRIES.FEE_ID.isNotNull()))
                .fetch(sql, charges)) {
            if (entry.getAccountId() == lease.account().id()) {
                booked.computeIfAbsent(new Key(entry.getTransactionId(), entry.getFeeId()), any -> new HashMap<>())
                        .merge(
                                entry.getCurrency(),
                                entry.getDebit().equals(LedgerAccount.FEES) ? entry.getAmount() : -entry.getAmount(),
                                Long::sum);
            }
        }
        return booked;
    }

    /** Reports and statements name a refund differently, so its fee goes by its day, on which they agree. */
    private static Optional<FeeChange> feeOf(ComparisonItem item) {
        boolean isCharge = item.type() == Reports.Kind.CHARGE;
        List<ReconciliationLinesRecord> lines = (isCharge ? item.lines() : item.linesOfTheDay())
                .stream().filter(line -> line.getFee() != null).toList();
        return lines.stream()
                .findFirst()
                .map(first -> new FeeChange(
                        new ChargeKey(
                                new PaymentId(requireNonNull(item.charge()).getPaymentId()), item.transaction()),
                        isCharge
                                ? first.getType()
                                : first.getType() + "/" + item.day().date(),
                        lines.stream()
                                .filter(line -> line.getFeeCurrency().equals(first.getFeeCurrency()))
                                .mapToLong(ReconciliationLinesRecord::getFee)
                                .sum(),
                        Currency.getInstance(first.getFeeCurrency()),
                        first.getOccurredAt()));
    }
}
