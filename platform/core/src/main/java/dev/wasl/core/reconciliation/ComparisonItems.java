package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.MATCHED_RETURNS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Transfer;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.call.Reports;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** Sets Wasl's side beside some lines. Every read is an index probe, so a run costs the same on any size of ledger. */
record ComparisonItems(RunLease lease) {
    private static final Map<String, Reports.Kind> TYPES =
            Stream.of(Reports.Kind.values()).collect(Collectors.toMap(EnumNames::of, type -> type));

    private record Key(String transaction, String type) {}

    List<ComparisonItem> of(List<ReconciliationLinesRecord> rows) {
        Map<Key, List<ReconciliationLinesRecord>> lines = new LinkedHashMap<>();
        Set<String> unanswered = new HashSet<>();
        Set<List<String>> movements = new HashSet<>();
        for (ReconciliationLinesRecord row : rows) {
            List<ReconciliationLinesRecord> ofKey =
                    lines.computeIfAbsent(new Key(row.getCharge(), row.getType()), any -> new ArrayList<>());
            if (row.getAmount() == null && RunLines.UNANSWERED.equals(row.getMovement())) {
                unanswered.add(row.getCharge());
            }
            if (row.getAmount() != null
                    && (row.getMovement() == null || movements.add(List.of(row.getType(), row.getMovement())))) {
                ofKey.add(row);
            }
        }
        return lease.database().read(sql -> load(sql, lines, unanswered));
    }

    private List<ComparisonItem> load(
            DSLContext sql, Map<Key, List<ReconciliationLinesRecord>> lines, Set<String> unanswered) {
        int account = lease.account().id();
        Map<String, ChargesRecord> charges = new HashMap<>();
        KeyedQuery.find(
                        CHARGES,
                        Columns.of(CHARGES.TRANSACTION_ID, (String id) -> id)
                                .and(CHARGES.MERCHANT, any -> lease.merchant())
                                .and(CHARGES.ACCOUNT_ID, any -> account))
                .fetch(
                        sql,
                        lines.keySet().stream().map(Key::transaction).distinct().toList())
                .forEach(charge -> charges.put(charge.getTransactionId(), charge));

        Set<String> orders = new LinkedHashSet<>();
        List<Key> returns = new ArrayList<>();
        lines.forEach((key, listed) -> {
            ChargesRecord charge = charges.get(key.transaction());
            boolean isReturn = TYPES.get(key.type()) != Reports.Kind.CHARGE;
            // A charge that the gateway lists on the day needs no time of ours, and nearly all lines are that.
            if (charge != null
                    && (isReturn
                            || listed.isEmpty()
                            || lease.day().daysTo(listed.get(0).getOccurredAt()) != 0)) {
                orders.add(charge.getOrderId());
            }
            if (charge != null && isReturn) {
                returns.add(key);
            }
        });
        Columns<String> ofOrder =
                Columns.of(ENTRIES.STREAM, (String id) -> id).and(ENTRIES.MERCHANT, any -> lease.merchant());
        Map<Key, List<EntriesRecord>> entries = KeyedQuery.find(ENTRIES, ofOrder).fetch(sql, orders).stream()
                .filter(entry -> entry.getAccountId() == account)
                .collect(Collectors.groupingBy(entry -> new Key(entry.getTransactionId(), typeOf(entry))));
        Columns<Key> ofReturn = Columns.of(MATCHED_RETURNS.TRANSACTION_ID, Key::transaction)
                .and(MATCHED_RETURNS.TYPE, Key::type)
                .and(MATCHED_RETURNS.MERCHANT, any -> lease.merchant())
                .and(MATCHED_RETURNS.ACCOUNT_ID, any -> account);
        Map<Key, List<MatchedReturnsRecord>> matched =
                KeyedQuery.find(MATCHED_RETURNS, ofReturn).fetch(sql, returns).stream()
                        .collect(Collectors.groupingBy(row -> new Key(row.getTransactionId(), row.getType())));

        List<ComparisonItem> subjects = new ArrayList<>();
        lines.forEach((key, listed) -> subjects.add(new ComparisonItem(
                lease.day(),
                key.transaction(),
                requireNonNull(TYPES.get(key.type())),
                listed,
                charges.get(key.transaction()),
                entries.getOrDefault(key, List.of()),
                matched.getOrDefault(key, List.of()),
                unanswered.contains(key.transaction()))));
        return subjects;
    }

    private static String typeOf(EntriesRecord entry) {
        return entry.getKind().equals(EnumNames.of(Transfer.Kind.DISPUTE))
                ? EnumNames.of(Reports.Kind.CHARGEBACK)
                : entry.getKind();
    }
}
