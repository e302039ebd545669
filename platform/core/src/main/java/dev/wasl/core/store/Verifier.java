package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;
import static dev.wasl.core.schema.Tables.PAYOUTS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.PostingRules;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Hashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.Cursor;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Folds every stream and compares the rows that it comes to with those stored. It runs no plugin and decides nothing, reads
 * one snapshot while the server goes on writing, and holds only a few hundred orders in memory.
 */
public final class Verifier {
    private static final int STREAMS_PER_BATCH = 500;
    private static final int ENTRIES_PER_BATCH = 5000;
    private static final int MAX_PROBLEMS = 100;

    /** It lists the first hundred problems. */
    public record Report(long streams, long events, long entries, long problemCount, List<String> problems) {
        public boolean agrees() {
            return problemCount == 0;
        }
    }

    private final DSLContext sql;
    private final List<PostingRules> postings;
    private final List<String> problems = new ArrayList<>();
    private final Map<Table<?>, Long> expectedRows = new HashMap<>();
    private long problemCount;
    private long streams;
    private long events;

    private Verifier(DSLContext sql, List<PostingRules> postings) {
        this.postings = postings;
        this.sql = sql;
    }

    public static Report verify(Database database) {
        return verify(database, PostingRules.VERSIONS);
    }

    public static Report verify(Database database, List<PostingRules> postings) {
        return database.snapshot(sql -> new Verifier(sql, postings).run());
    }

    private Report run() {
        ExpectedRows expected = new ExpectedRows();
        List<EventsRecord> stream = new ArrayList<>();
        try (Cursor<EventsRecord> rows = sql.selectFrom(EVENTS)
                .orderBy(EVENTS.STREAM, EVENTS.MERCHANT, EVENTS.SEQUENCE)
                .fetchSize(2000)
                .fetchLazy()) {
            for (EventsRecord row : rows) {
                if (!stream.isEmpty()
                        && !(row.getStream().equals(stream.get(0).getStream())
                                && row.getMerchant().equals(stream.get(0).getMerchant()))) {
                    replay(stream, expected);
                    stream.clear();
                    if (streams % STREAMS_PER_BATCH == 0 || expected.entries.size() >= ENTRIES_PER_BATCH) {
                        compare(expected);
                        expected = new ExpectedRows();
                    }
                }
                stream.add(row);
            }
        }
        if (!stream.isEmpty()) {
            replay(stream, expected);
        }
        compare(expected);
        countRows();
        checkWallets();
        LedgerSums.DAYS.problems(sql, MAX_PROBLEMS).forEach(this::problem);
        PaymentCounts.DAYS.problems(sql, MAX_PROBLEMS).forEach(this::problem);
        checkBodies();
        return new Report(streams, events, expectedRows.getOrDefault(ENTRIES, 0L), problemCount, List.copyOf(problems));
    }

    private void replay(List<EventsRecord> stream, ExpectedRows expected) {
        streams++;
        events += stream.size();
        try {
            expected.add(stream, postings);
        } catch (RuntimeException e) {
            problem("the events of " + stream.get(0).getStream() + " cannot be replayed: " + e.getMessage());
        }
    }

    private void compare(ExpectedRows expected) {
        compare(ORDERS, expected.orders, List.of());
        compare(PAYMENTS, expected.payments, List.of());
        compare(CHARGES, expected.charges, List.of());
        compare(REFUNDS, expected.refunds, List.of());
        compare(PAYOUTS, expected.payouts, List.of());
        compare(PAYMENT_REFERENCES, expected.references, List.of());
        compare(CASES, expected.cases, List.of(CASES.OCCURRENCES, CASES.ALERTED_AT));
        compare(ENTRIES, expected.entries, List.of(ENTRIES.WALLET_POSITION, ENTRIES.WALLET_BALANCES));
        Set<LockKey> cited = new HashSet<>(expected.causes);
        KeyedQuery.find(NOTICES, LockKey.columns(NOTICES.MERCHANT, NOTICES.ID))
                .fetch(sql, cited)
                .forEach(row -> cited.remove(new LockKey(row.getMerchant(), row.getId())));
        cited.forEach(missing ->
                problem("notices lacks " + List.of(missing.merchant(), missing.name()) + ", which an event came from"));
    }

    private <R extends Record> void compare(Table<R> table, List<R> expected, List<Field<?>> notFromEvents) {
        expectedRows.merge(table, (long) expected.size(), Long::sum);
        List<? extends Field<?>> key = requireNonNull(table.getPrimaryKey()).getFields();
        Function<R, List<?>> keyOf = row -> key.stream().map(row::get).toList();
        Map<List<?>, R> stored = new HashMap<>();
        KeyedQuery.find(table, Columns.<R>of(table, key))
                .fetch(sql, expected)
                .forEach(row -> stored.put(keyOf.apply(row), row));
        for (R row : expected) {
            R found = stored.get(keyOf.apply(row));
            if (found == null) {
                problem(table.getName() + " lacks " + keyOf.apply(row));
                continue;
            }
            for (Field<?> field : table.fields()) {
                if (!Objects.equals(found.get(field), row.get(field)) && !notFromEvents.contains(field)) {
                    problem(table.getName() + " " + keyOf.apply(row) + " has " + field.getName() + " "
                            + found.get(field) + ", but history gives " + row.get(field));
                }
            }
        }
    }

    /** Every expected row was looked for, so a higher count means rows that no event accounts for. */
    private void countRows() {
        for (Table<?> table : List.of(ORDERS, PAYMENTS, CHARGES, REFUNDS, PAYOUTS, CASES, ENTRIES)) {
            // A refused request can leave an order's lock behind, with no events.
            Condition counted = table.equals(ORDERS)
                    ? ORDERS.SEQUENCE.gt(0).or(ORDERS.AMOUNT.isNotNull()).or(ORDERS.APPLIED_CHARGE.isNotNull())
                    : DSL.noCondition();
            long extra = sql.fetchSingle(DSL.select(DSL.count().coerce(Long.class))
                                    .from(table)
                                    .where(counted))
                            .value1()
                    - expectedRows.getOrDefault(table, 0L);
            if (extra > 0) {
                problem(table.getName() + " has " + extra + " rows that no event accounts for");
            }
        }
    }

    private void checkWallets() {
        try (Cursor<EntriesRecord> entries = sql.selectFrom(ENTRIES)
                .where(ENTRIES.WALLET.isNotNull())
                .orderBy(ENTRIES.MERCHANT, ENTRIES.WALLET, ENTRIES.WALLET_POSITION)
                .fetchSize(2000)
                .fetchLazy()) {
            List<String> wallet = List.of();
            WalletCheckpoint sum = WalletCheckpoint.EMPTY;
            for (EntriesRecord entry : entries) {
                List<String> owner = List.of(entry.getMerchant(), entry.getWallet());
                sum = (owner.equals(wallet) ? sum : WalletCheckpoint.EMPTY).after(entry);
                wallet = owner;
                if (entry.getWalletPosition() == null
                        || entry.getWalletBalances() == null
                        || !sum.equals(WalletCheckpoint.of(entry))) {
                    problem("wallet " + wallet + " has the checkpoint " + entry.getWalletBalances()
                            + ", but its entries give " + sum);
                }
            }
        }
    }

    private void checkBodies() {
        Table<?> stored = NOTICES.join(NOTICE_BODIES)
                .on(NOTICE_BODIES.MERCHANT.eq(NOTICES.MERCHANT), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID));
        sql.select(NOTICES.ID)
                .from(stored)
                .where(
                        NOTICE_BODIES.COMPRESSED.isNull(),
                        NOTICES.ALTERED.isFalse(),
                        DSL.condition(
                                "encode(sha256({0}), 'hex') is distinct from {1}", NOTICE_BODIES.BODY, NOTICES.SHA256))
                .limit(MAX_PROBLEMS)
                .forEach(row -> problem("the body of " + row.value1() + " does not match its hash"));
        try (var compressed = sql.select(
                        NOTICES.ID, NOTICES.ALTERED, NOTICES.SHA256, NOTICE_BODIES, BodyCodec.DICTIONARY)
                .from(stored)
                .where(NOTICE_BODIES.COMPRESSED.isNotNull())
                .fetchSize(500)
                .fetchLazy()) {
            compressed.forEach(row -> {
                try {
                    byte[] body = BodyCodec.expand(row.value4(), row.value5()).getBody();
                    if (!row.value2() && !Hashes.sha256(body).equals(row.value3())) {
                        problem("the body of " + row.value1() + " does not match its hash");
                    }
                } catch (IllegalStateException e) {
                    problem("the body of " + row.value1() + " cannot be decompressed");
                }
            });
        }
    }

    private void problem(String problem) {
        if (problemCount++ < MAX_PROBLEMS) {
            problems.add(Excerpt.of(problem));
        }
    }
}
