package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.LEDGER_DAYS;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.LedgerDays;
import dev.wasl.core.support.TimeRange;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Records;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * Sums entries for the reports. A day that has ended is summed once and saved, so the writer does nothing for it.
 * Entries may be added to a day long after it, but never change or go. So a saved day is current exactly when it has as
 * many entries as the ledger has for it, and counting those in an index is several times quicker than summing them.
 */
public record LedgerSums(Database database, Clock clock) {
    /** The columns of the table that {@link #read} gives its query. */
    public static final LedgerDays SUMS = LEDGER_DAYS.as("sums");

    private static final LedgerDays RANGE = LEDGER_DAYS.as("ranges");
    private static final LedgerDays GROUP = LEDGER_DAYS.as("groups");

    /**
     * Runs a query on the sums of some ranges of time, which must not overlap. They include all that was committed
     * before the call.
     *
     * @param days whole days of the merchant's, which are worth saving
     * @param rest any other ranges
     */
    public <T> T read(
            String merchant, List<TimeRange> days, List<TimeRange> rest, BiFunction<DSLContext, Table<?>, T> query) {
        Instant now = clock.instant();
        List<TimeRange> ended =
                days.stream().filter(day -> !day.to().isAfter(now)).toList();
        List<TimeRange> unsaved = Stream.concat(
                        rest.stream(), days.stream().filter(day -> day.to().isAfter(now)))
                .toList();
        refresh(merchant, ended);
        Select<Record> saved = DSL.select(LEDGER_DAYS.fields())
                .from(tableOf(ended))
                .join(LEDGER_DAYS)
                .on(savedFor(DSL.val(merchant)));
        return snapshot(sql -> query.apply(
                sql, saved.unionAll(summed(DSL.val(merchant), tableOf(unsaved))).asTable(SUMS)));
    }

    /** Saves those of the days that are not current. */
    public void refresh(String merchant, List<TimeRange> days) {
        snapshot(sql -> stale(sql, merchant, days)).forEach(day -> save(merchant, day));
    }

    /** For {@code wasl verify}: the saved sums that the entries contradict. One that is merely out of date is no fault. */
    static List<String> problems(DSLContext sql, int max) {
        Table<?> days = DSL.selectDistinct(LEDGER_DAYS.MERCHANT, LEDGER_DAYS.STARTS_AT, LEDGER_DAYS.ENDS_AT)
                .from(LEDGER_DAYS)
                .asTable(RANGE);
        return sql.select(LEDGER_DAYS.fields())
                .from(LEDGER_DAYS)
                .leftJoin(summed(RANGE.MERCHANT, days).asTable(SUMS))
                .on(DSL.row(keyOf(LEDGER_DAYS)).eq(DSL.row(keyOf(SUMS))))
                .where(SUMS.ENTRIES
                        .isNull()
                        .or(SUMS.ENTRIES.lt(LEDGER_DAYS.ENTRIES))
                        .or(SUMS.ENTRIES.eq(LEDGER_DAYS.ENTRIES).and(SUMS.AMOUNT.ne(LEDGER_DAYS.AMOUNT))))
                .limit(max)
                .fetch(row -> "ledger_days has " + row.intoList() + ", which the entries do not give");
    }

    private static List<TimeRange> stale(DSLContext sql, String merchant, List<TimeRange> days) {
        Field<Long> inLedger = DSL.field(
                DSL.select(DSL.count().coerce(Long.class)).from(ENTRIES).where(within(DSL.val(merchant))));
        Field<Long> saved = DSL.field(DSL.select(DSL.sum(LEDGER_DAYS.ENTRIES).cast(Long.class))
                .from(LEDGER_DAYS)
                .where(savedFor(DSL.val(merchant))));
        return sql.select(RANGE.STARTS_AT, RANGE.ENDS_AT)
                .from(tableOf(days))
                .where(inLedger.ne(DSL.coalesce(saved, 0L)))
                .fetch(Records.mapping(TimeRange::new));
    }

    /** Two hosts may do this at once. They lock the rows in one order, and whoever saw more entries wins. */
    private void save(String merchant, TimeRange day) {
        database.write(sql -> sql.insertInto(LEDGER_DAYS, LEDGER_DAYS.fields())
                .select(DSL.select(SUMS.fields())
                        .from(summed(DSL.val(merchant), tableOf(List.of(day))).asTable(SUMS))
                        .orderBy(keyOf(SUMS)))
                .onConflict(keyOf(LEDGER_DAYS))
                .doUpdate()
                .set(LEDGER_DAYS.AMOUNT, DSL.excluded(LEDGER_DAYS.AMOUNT))
                .set(LEDGER_DAYS.ENTRIES, DSL.excluded(LEDGER_DAYS.ENTRIES))
                .where(LEDGER_DAYS.ENTRIES.lt(DSL.excluded(LEDGER_DAYS.ENTRIES)))
                .execute());
    }

    /** Summing each range apart keeps every aggregate small. Over a whole period, PostgreSQL would sort the entries. */
    private static Select<Record> summed(Field<String> merchant, Table<?> ranges) {
        List<Field<?>> group =
                List.of(ENTRIES.ACCOUNT_ID, ENTRIES.KIND, ENTRIES.DEBIT, ENTRIES.CREDIT, ENTRIES.CURRENCY);
        Table<?> groups = DSL.select(group)
                .select(
                        DSL.sum(ENTRIES.AMOUNT).cast(Long.class).as(GROUP.AMOUNT),
                        DSL.count().as(GROUP.ENTRIES))
                .from(ENTRIES)
                .where(within(merchant))
                .groupBy(group)
                .asTable(GROUP);
        return DSL.select(List.of(
                        merchant.as(SUMS.MERCHANT),
                        RANGE.STARTS_AT,
                        RANGE.ENDS_AT,
                        GROUP.ACCOUNT_ID,
                        GROUP.KIND,
                        GROUP.DEBIT,
                        GROUP.CREDIT,
                        GROUP.CURRENCY,
                        GROUP.AMOUNT,
                        GROUP.ENTRIES))
                .from(ranges)
                .crossJoin(DSL.lateral(groups));
    }

    /** Java supplies the days' boundaries, since the database may have other time zone rules. */
    private static Table<?> tableOf(List<TimeRange> ranges) {
        return DSL.table(
                        "unnest({0}, {1})",
                        DSL.val(ranges.stream().map(TimeRange::from).toArray(Instant[]::new)),
                        DSL.val(ranges.stream().map(TimeRange::to).toArray(Instant[]::new)))
                .as(RANGE.getName(), RANGE.STARTS_AT.getName(), RANGE.ENDS_AT.getName());
    }

    private static Condition within(Field<String> merchant) {
        return DSL.and(
                ENTRIES.MERCHANT.eq(merchant),
                ENTRIES.OCCURRED_AT.ge(RANGE.STARTS_AT),
                ENTRIES.OCCURRED_AT.lt(RANGE.ENDS_AT));
    }

    private static Condition savedFor(Field<String> merchant) {
        return DSL.and(
                LEDGER_DAYS.MERCHANT.eq(merchant),
                LEDGER_DAYS.STARTS_AT.eq(RANGE.STARTS_AT),
                LEDGER_DAYS.ENDS_AT.eq(RANGE.ENDS_AT));
    }

    private static List<Field<?>> keyOf(LedgerDays table) {
        return List.of(
                table.MERCHANT,
                table.STARTS_AT,
                table.ENDS_AT,
                table.ACCOUNT_ID,
                table.KIND,
                table.DEBIT,
                table.CREDIT,
                table.CURRENCY);
    }

    private <T> T snapshot(Function<DSLContext, T> work) {
        return database.snapshot(sql -> {
            sql.execute("set local jit = off"); // Compiling these queries would take longer than running them.
            return work.apply(sql);
        });
    }
}
