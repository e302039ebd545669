package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.LATE_CHANGES;
import static dev.wasl.core.schema.Tables.SAVED_DAYS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.schema.tables.SavedDays;
import dev.wasl.core.support.TimeRange;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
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
 * A table's sums by a merchant's days. A day is summed once and saved when it has been over for two hours. Whatever
 * changes a time more than an hour ago leaves a row in {@code late_changes}, in the same commit. So a saved day that has
 * no such row is current, and knowing that costs the same however much happened on it. All else is summed when it is
 * read: saving only makes a read quicker, and no read depends on it.
 *
 * @param saved its first columns are {@code merchant}, {@code starts_at} and {@code ends_at}
 * @param summed gives rows like the saved ones, for a merchant and some ranges of time
 */
public record DailySums(Table<?> source, Table<?> saved, BiFunction<String, List<TimeRange>, Select<Record>> summed) {
    /** The columns of {@link #tableOf}. */
    static final SavedDays RANGE = SAVED_DAYS.as("ranges");

    /** By the clock that the triggers go by. The second hour lets every transaction that began in the first one end. */
    private static final Field<Instant> SETTLED =
            DSL.field("(now() - interval '2 hours')", SAVED_DAYS.ENDS_AT.getDataType());

    /**
     * Runs a query on the sums of some ranges of time, which must not overlap. They include all that was committed
     * before the call.
     *
     * @param days whole days of the merchant's, which are worth saving
     * @param rest any other ranges
     */
    <T> T read(
            Database database,
            String merchant,
            List<TimeRange> days,
            List<TimeRange> rest,
            BiFunction<DSLContext, Select<Record>, T> query) {
        refresh(database, merchant, days);
        return database.snapshot(sql -> {
            turnOffJit(sql);
            Set<TimeRange> current = Set.copyOf(among(sql, days, isCurrent(merchant)));
            List<TimeRange> others = Stream.concat(rest.stream(), days.stream().filter(day -> !current.contains(day)))
                    .toList();
            return query.apply(sql, savedFor(merchant, List.copyOf(current)).unionAll(summed.apply(merchant, others)));
        });
    }

    /** Saves those of the days that are settled and not current, unless another host or request is saving some. */
    void refresh(Database database, String merchant, List<TimeRange> days) {
        Condition wanted = RANGE.ENDS_AT.le(SETTLED).andNot(isCurrent(merchant));
        if (database.read(sql -> among(sql, days, wanted)).isEmpty()) {
            return;
        }
        database.write(sql -> {
            // Without the lock, another could take away a late change that these sums were too early to see.
            if (sql.fetchSingle("select pg_try_advisory_xact_lock(hashtextextended(?, 0))", "sums " + merchant)
                    .get(0, Boolean.class)) {
                turnOffJit(sql);
                forgetChangedDays(sql, merchant);
                save(sql, merchant, among(sql, days, wanted));
            }
            return true;
        });
    }

    /** After a clock was set back, a day may have been saved that is now still to come. */
    public static void forgetUnsettledDays(Database database) {
        database.write(sql ->
                sql.deleteFrom(SAVED_DAYS).where(SAVED_DAYS.ENDS_AT.gt(SETTLED)).execute());
    }

    /** For {@code wasl verify}: where a day that passes for current differs from its source. */
    List<String> problems(DSLContext sql, int max) {
        List<String> problems = new ArrayList<>();
        sql.selectFrom(SAVED_DAYS)
                .where(SAVED_DAYS.SOURCE.eq(source.getName()))
                .fetchGroups(SAVED_DAYS.MERCHANT, row -> new TimeRange(row.getStartsAt(), row.getEndsAt()))
                .forEach((merchant, days) -> {
                    List<TimeRange> current = among(sql, days, isCurrent(merchant));
                    sql.selectFrom(savedFor(merchant, current)
                                    .except(summed.apply(merchant, current))
                                    .asTable())
                            .limit(max)
                            .forEach(row -> problems.add(saved.getName() + " has " + row.intoList() + ", which the "
                                    + source.getName() + " do not give"));
                    sql.selectFrom(summed.apply(merchant, current)
                                    .except(savedFor(merchant, current))
                                    .asTable())
                            .limit(max)
                            .forEach(row -> problems.add(saved.getName() + " lacks " + row.intoList()));
                });
        return problems;
    }

    /** Java supplies the days' boundaries, since the database may have other time zone rules. */
    static Table<?> tableOf(List<TimeRange> ranges) {
        return DSL.table(
                        "unnest({0}, {1})",
                        DSL.val(ranges.stream().map(TimeRange::from).toArray(Instant[]::new)),
                        DSL.val(ranges.stream().map(TimeRange::to).toArray(Instant[]::new)))
                .as(RANGE.getName(), RANGE.STARTS_AT.getName(), RANGE.ENDS_AT.getName());
    }

    private static List<TimeRange> among(DSLContext sql, List<TimeRange> days, Condition wanted) {
        return sql.select(RANGE.STARTS_AT, RANGE.ENDS_AT)
                .from(tableOf(days))
                .where(wanted)
                .fetch(Records.mapping(TimeRange::new));
    }

    /** The offsets keep each test an index probe for one day. */
    private Condition isCurrent(String merchant) {
        return DSL.and(
                RANGE.ENDS_AT.le(SETTLED),
                DSL.exists(DSL.selectOne()
                        .from(SAVED_DAYS)
                        .where(SAVED_DAYS.SOURCE.eq(source.getName()), isFor(SAVED_DAYS, merchant))
                        .offset(0)),
                DSL.notExists(DSL.selectOne()
                        .from(LATE_CHANGES)
                        .where(
                                LATE_CHANGES.MERCHANT.eq(merchant),
                                LATE_CHANGES.SOURCE.eq(source.getName()),
                                LATE_CHANGES.DATED_AT.ge(RANGE.STARTS_AT),
                                LATE_CHANGES.DATED_AT.lt(RANGE.ENDS_AT))
                        .orderBy(LATE_CHANGES.DATED_AT)
                        .offset(0)));
    }

    private Select<Record> savedFor(String merchant, List<TimeRange> days) {
        return DSL.select(saved.fields()).from(tableOf(days)).join(saved).on(isFor(saved, merchant));
    }

    private static Condition isFor(Table<?> table, String merchant) {
        return DSL.and(
                requireNonNull(table.field(SAVED_DAYS.MERCHANT)).eq(merchant),
                requireNonNull(table.field(SAVED_DAYS.STARTS_AT)).eq(RANGE.STARTS_AT),
                requireNonNull(table.field(SAVED_DAYS.ENDS_AT)).eq(RANGE.ENDS_AT));
    }

    /** Takes away the merchant's late changes, and with them every day, in any time zone, that shares an hour with one. */
    private static void forgetChangedDays(DSLContext sql, String merchant) {
        Field<Instant> hour = DSL.field(
                        "date_trunc('hour', {0}, 'UTC')", LATE_CHANGES.DATED_AT.getDataType(), LATE_CHANGES.DATED_AT)
                .as("hour");
        var changes = DSL.name("changes")
                .as(DSL.deleteFrom(LATE_CHANGES)
                        .where(LATE_CHANGES.MERCHANT.eq(merchant))
                        .returningResult(LATE_CHANGES.SOURCE, hour));
        var hours = DSL.name("hours")
                .asMaterialized(DSL.selectDistinct(changes.fields()).from(changes));
        sql.with(changes, hours)
                .delete(SAVED_DAYS)
                .using(hours)
                .where(
                        SAVED_DAYS.MERCHANT.eq(merchant),
                        SAVED_DAYS.SOURCE.eq(hours.field(LATE_CHANGES.SOURCE)),
                        SAVED_DAYS.ENDS_AT.gt(hours.field(hour)))
                .and("{0} < {1} + interval '1 hour'", SAVED_DAYS.STARTS_AT, hours.field(hour))
                .execute();
    }

    private void save(DSLContext sql, String merchant, List<TimeRange> days) {
        sql.deleteFrom(saved).using(tableOf(days)).where(isFor(saved, merchant)).execute();
        sql.insertInto(saved, saved.fields())
                .select(summed.apply(merchant, days))
                .execute();
        sql.insertInto(SAVED_DAYS, SAVED_DAYS.MERCHANT, SAVED_DAYS.SOURCE, SAVED_DAYS.STARTS_AT, SAVED_DAYS.ENDS_AT)
                .select(DSL.select(DSL.val(merchant), DSL.val(source.getName()), RANGE.STARTS_AT, RANGE.ENDS_AT)
                        .from(tableOf(days)))
                .onConflictDoNothing()
                .execute();
    }

    /** Compiling these queries would take longer than running them. */
    private static void turnOffJit(DSLContext sql) {
        sql.execute("set local jit = off");
    }
}
