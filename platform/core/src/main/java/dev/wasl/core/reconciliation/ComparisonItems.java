package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.MATCHED_RETURNS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.MatchedReturnsRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.call.Reports;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** Sets Wasl's side beside some lines. Every read is an index probe, so a run costs the same on any size of ledger. */
record ComparisonItems(RunLease lease) {
    private record Key(String transaction, Reports.Kind type) {}

    /** The rows are all those of some charges. */
    List<ComparisonItem.Sides> compare(List<ReconciliationLinesRecord> rows) {
        Map<Key, List<ReconciliationLinesRecord>> lines = new LinkedHashMap<>();
        Set<String> unanswered = new HashSet<>();
        for (ReconciliationLinesRecord row : rows) {
            lines.putIfAbsent(keyOf(row), new ArrayList<>());
            if (row.getAmount() == null && RunLines.UNANSWERED.equals(row.getMovement())) {
                unanswered.add(row.getCharge());
            }
        }
        RunLines.listed(rows)
                .forEach(row -> requireNonNull(lines.get(keyOf(row))).add(row));
        return lease.database().read(sql -> load(sql, lines, unanswered)).stream()
                .flatMap(whole -> byDay(whole).stream())
                .toList();
    }

    /** A charge is compared once, on the first day that has it. Its refunds and chargebacks are compared day by day. */
    private List<ComparisonItem.Sides> byDay(ComparisonItem whole) {
        RunPeriod period = lease.period();
        boolean isTotal =
                whole.type() == Reports.Kind.REFUND && lease.coverage() == Statement.Coverage.CHARGES_WITH_TOTALS;
        Stream<MerchantDay> days = Stream.concat(
                        whole.lines().stream().map(ReconciliationLinesRecord::getOccurredAt),
                        whole.entries().stream().map(EntriesRecord::getOccurredAt))
                .filter(period::contains)
                .map(period::dayOf)
                .distinct();
        if (isTotal) {
            return days.limit(1)
                    .map(day -> whole.on(day, whole.lines(), List.of()).compareTotal(period.last()))
                    .toList();
        }
        if (whole.type() == Reports.Kind.CHARGE) {
            return days.flatMap(day -> whole.on(day, whole.lines(), List.of()).compare().stream())
                    .limit(1)
                    .toList();
        }
        Map<LocalDate, MatchedReturnsRecord> matched = new HashMap<>();
        whole.matchedBefore().forEach(earlier -> matched.put(earlier.getDay(), earlier));
        List<ComparisonItem.Sides> all = new ArrayList<>();
        for (MerchantDay day :
                days.sorted(Comparator.comparing(MerchantDay::date)).toList()) {
            List<ReconciliationLinesRecord> near = whole.lines().stream()
                    .filter(line -> Math.abs(day.daysTo(line.getOccurredAt())) <= 1)
                    .toList();
            whole.on(day, near, List.copyOf(matched.values())).compare().ifPresent(sides -> {
                all.add(sides);
                matchedReturn(sides).ifPresent(row -> matched.put(day.date(), row));
            });
        }
        return all;
    }

    /** What later days and later runs need to know of a refund or chargeback that matched on its day. */
    Optional<MatchedReturnsRecord> matchedReturn(ComparisonItem.Sides sides) {
        ComparisonItem subject = sides.subject();
        if (subject.type() == Reports.Kind.CHARGE
                || !sides.agree()
                || subject.linesOfTheDay().isEmpty()
                || lease.coverage() == Statement.Coverage.CHARGES_WITH_TOTALS) {
            return Optional.empty();
        }
        return Optional.of(new MatchedReturnsRecord()
                .setMerchant(lease.merchant())
                .setTransactionId(subject.transaction())
                .setAccountId(lease.account().id())
                .setType(EnumNames.of(subject.type()))
                .setDay(subject.day().date())
                .setAmount(sides.theirs()));
    }

    /** Each item has all that the run knows of it, and no day of its own yet. */
    private List<ComparisonItem> load(
            DSLContext sql, Map<Key, List<ReconciliationLinesRecord>> lines, Set<String> unanswered) {
        int account = lease.account().id();
        RunPeriod period = lease.period();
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
            boolean isReturn = key.type() != Reports.Kind.CHARGE;
            // A charge that the gateway lists in the period needs no time of ours, and nearly all lines are that.
            if (charge != null
                    && (isReturn
                            || listed.isEmpty()
                            || !period.contains(listed.get(0).getOccurredAt()))) {
                orders.add(charge.getOrderId());
            }
            if (charge != null && isReturn) {
                returns.add(key);
            }
        });

        Columns<String> ofOrder =
                Columns.of(ENTRIES.STREAM, (String id) -> id).and(ENTRIES.MERCHANT, any -> lease.merchant());
        Map<List<String>, List<EntriesRecord>> entries = KeyedQuery.find(ENTRIES, ofOrder).fetch(sql, orders).stream()
                .filter(entry -> entry.getAccountId() == account)
                .collect(Collectors.groupingBy(entry -> List.of(entry.getTransactionId(), typeOf(entry))));
        Columns<Key> ofReturn = Columns.of(MATCHED_RETURNS.TRANSACTION_ID, Key::transaction)
                .and(MATCHED_RETURNS.TYPE, key -> EnumNames.of(key.type()))
                .and(MATCHED_RETURNS.MERCHANT, any -> lease.merchant())
                .and(MATCHED_RETURNS.ACCOUNT_ID, any -> account);
        Map<List<String>, List<MatchedReturnsRecord>> matched =
                KeyedQuery.find(MATCHED_RETURNS, ofReturn).fetch(sql, returns).stream()
                        .collect(Collectors.groupingBy(row -> List.of(row.getTransactionId(), row.getType())));

        List<ComparisonItem> subjects = new ArrayList<>();
        lines.forEach((key, listed) -> {
            List<String> stored = List.of(key.transaction(), EnumNames.of(key.type()));
            subjects.add(new ComparisonItem(
                    period.first(),
                    key.transaction(),
                    key.type(),
                    listed,
                    charges.get(key.transaction()),
                    entries.getOrDefault(stored, List.of()),
                    matched.getOrDefault(stored, List.of()),
                    unanswered.contains(key.transaction())));
        });
        return subjects;
    }

    private static Key keyOf(ReconciliationLinesRecord row) {
        return new Key(row.getCharge(), RunLines.typeOf(row));
    }

    private static String typeOf(EntriesRecord entry) {
        return entry.getKind().equals(EnumNames.of(Posting.Kind.DISPUTE))
                ? EnumNames.of(Reports.Kind.CHARGEBACK)
                : entry.getKind();
    }
}
