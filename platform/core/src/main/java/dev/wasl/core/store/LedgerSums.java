package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.LEDGER_DAYS;
import static dev.wasl.core.store.DailySums.RANGE;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.LedgerDays;
import dev.wasl.core.support.TimeRange;
import java.time.Clock;
import java.util.List;
import java.util.function.BiFunction;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The {@link DailySums} of entries, which every report reads. */
public record LedgerSums(Database database, Clock clock) {
    /** The columns of the table that {@link #read} gives its query. */
    public static final LedgerDays SUMS = LEDGER_DAYS.as("sums");

    static final DailySums DAYS = new DailySums(ENTRIES, LEDGER_DAYS, LedgerSums::summed);

    private static final LedgerDays GROUP = LEDGER_DAYS.as("groups");

    /** See {@link DailySums#read}. */
    public <T> T read(
            String merchant, List<TimeRange> days, List<TimeRange> rest, BiFunction<DSLContext, Table<?>, T> query) {
        return DAYS.read(database, merchant, days, rest, (sql, sums) -> query.apply(sql, sums.asTable(SUMS)));
    }

    /** Saves those of the days that are not current. */
    public void refresh(String merchant, List<TimeRange> days) {
        DAYS.refresh(database, merchant, days);
    }

    /** Summing each range apart keeps every aggregate small. Over a whole period, PostgreSQL would sort the entries. */
    private static Select<Record> summed(String merchant, List<TimeRange> ranges) {
        List<Field<?>> group =
                List.of(ENTRIES.ACCOUNT_ID, ENTRIES.KIND, ENTRIES.DEBIT, ENTRIES.CREDIT, ENTRIES.CURRENCY);
        Table<?> groups = DSL.select(group)
                .select(
                        DSL.sum(ENTRIES.AMOUNT).cast(Long.class).as(GROUP.AMOUNT),
                        DSL.count().as(GROUP.ENTRIES))
                .from(ENTRIES)
                .where(
                        ENTRIES.MERCHANT.eq(merchant),
                        ENTRIES.OCCURRED_AT.ge(RANGE.STARTS_AT),
                        ENTRIES.OCCURRED_AT.lt(RANGE.ENDS_AT))
                .groupBy(group)
                .asTable(GROUP);
        return DSL.select(List.of(
                        DSL.val(merchant).as(SUMS.MERCHANT),
                        RANGE.STARTS_AT,
                        RANGE.ENDS_AT,
                        GROUP.ACCOUNT_ID,
                        GROUP.KIND,
                        GROUP.DEBIT,
                        GROUP.CREDIT,
                        GROUP.CURRENCY,
                        GROUP.AMOUNT,
                        GROUP.ENTRIES))
                .from(DailySums.tableOf(ranges))
                .crossJoin(DSL.lateral(groups));
    }
}
