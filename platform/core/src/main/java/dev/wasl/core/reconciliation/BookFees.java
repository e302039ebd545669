package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.IdGenerator;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * Books what a gateway kept. No rule depends on a fee, so thousands share one event in a stream of their own, and no
 * order is locked. A figure that is already booked changes nothing, and a new one books the difference.
 *
 * @param stated whole amounts, as the gateway states them; those with one transaction and id add up
 */
record BookFees(ReconciliationsRecord run, String actor, IdGenerator ids, List<FeeChange> stated)
        implements Write<Integer> {
    private record Key(String transaction, String id) {
        static Key of(FeeChange fee) {
            return new Key(fee.transaction(), fee.id());
        }
    }

    /** A run's streams begin with its id, which is how its fees are found again. */
    static Condition entriesOf(String merchant, String run) {
        return ENTRIES.STREAM
                .gt(run + ".")
                .and(ENTRIES.STREAM.lt(run + "/"))
                .and(ENTRIES.MERCHANT.eq(merchant))
                .and(ENTRIES.KIND.eq(EnumNames.of(Posting.Kind.FEE)));
    }

    @Override
    public String merchant() {
        return run.getMerchant();
    }

    @Override
    public void declare(Locks locks) {
        locks.account(run.getAccountId());
    }

    /** Returns how many figures changed. */
    @Override
    public Integer apply(WriteTransaction transaction) {
        Map<Key, Map<String, Long>> booked = booked(transaction.sql());
        List<FeeChange> changes = changes(booked);
        if (!changes.isEmpty()) {
            transaction.append(
                    StreamKey.of(merchant(), run.getId() + "." + ids.next("fees")),
                    1,
                    new Event.FeesBooked(run.getAccountId(), changes),
                    actor);
            Map<Boolean, Long> byEarlier = changes.stream()
                    .filter(change -> change.purpose() == FeeChange.Purpose.FEE)
                    .map(Key::of)
                    .distinct()
                    .collect(Collectors.partitioningBy(booked::containsKey, Collectors.counting()));
            transaction
                    .sql()
                    .update(RECONCILIATIONS)
                    .set(RECONCILIATIONS.FEES_BOOKED, RECONCILIATIONS.FEES_BOOKED.plus(byEarlier.get(false)))
                    .set(RECONCILIATIONS.FEES_CHANGED, RECONCILIATIONS.FEES_CHANGED.plus(byEarlier.get(true)))
                    .where(Runs.is(merchant(), run.getId()))
                    .execute();
        }
        return changes.size();
    }

    /** The stated figures that the books do not have yet. */
    Set<FeeChange> unbooked(DSLContext sql) {
        Set<Key> changing = changes(booked(sql)).stream().map(Key::of).collect(Collectors.toSet());
        return stated.stream().filter(fee -> changing.contains(Key.of(fee))).collect(Collectors.toSet());
    }

    private List<FeeChange> changes(Map<Key, Map<String, Long>> booked) {
        Map<Key, List<FeeChange>> byKey =
                stated.stream().collect(Collectors.groupingBy(Key::of, LinkedHashMap::new, Collectors.toList()));
        List<FeeChange> changes = new ArrayList<>();
        byKey.forEach((key, parts) -> {
            Map<String, Long> excess = new TreeMap<>(booked.getOrDefault(key, Map.of()));
            parts.forEach(fee -> excess.merge(fee.currency().getCurrencyCode(), -fee.amount(), Long::sum));
            excess.values().removeIf(amount -> amount == 0);
            // One source may give as one figure what another gave as a fee and its tax.
            Key tax = new Key(key.transaction(), FeeChange.Purpose.TAX.idBeside(key.id()));
            if (!byKey.containsKey(tax)) {
                booked.getOrDefault(tax, Map.of()).forEach((currency, amount) -> excess.remove(currency, -amount));
            }
            excess.forEach((currency, amount) ->
                    changes.add(parts.get(0).withAmount(-amount, Currency.getInstance(currency))));
        });
        return changes;
    }

    /** In minor units by currency. */
    private Map<Key, Map<String, Long>> booked(DSLContext sql) {
        List<String> transactions =
                stated.stream().map(FeeChange::transaction).distinct().toList();
        Columns<String> key =
                Columns.of(ENTRIES.TRANSACTION_ID, (String id) -> id).and(ENTRIES.MERCHANT, any -> merchant());
        String gateway = LedgerAccount.gateway(run.getAccountId());
        Map<Key, Map<String, Long>> booked = new HashMap<>();
        for (EntriesRecord entry : KeyedQuery.find(ENTRIES, key, select -> select.and(ENTRIES.FEE_ID.isNotNull()))
                .fetch(sql, transactions)) {
            if (entry.getAccountId().equals(run.getAccountId())) {
                booked.computeIfAbsent(new Key(entry.getTransactionId(), entry.getFeeId()), any -> new HashMap<>())
                        .merge(
                                entry.getCurrency(),
                                entry.getCredit().equals(gateway) ? entry.getAmount() : -entry.getAmount(),
                                Long::sum);
            }
        }
        return booked;
    }
}
