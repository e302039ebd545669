package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DAYS;
import static dev.wasl.core.store.DailySums.RANGE;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.schema.tables.PaymentDays;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.TimeRange;
import java.time.Instant;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Records;
import org.jooq.Select;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The {@link DailySums} of payments, by the day of their creation. */
public record PaymentCounts(Database database) {
    static final DailySums DAYS = new DailySums(PAYMENTS, PAYMENT_DAYS, PaymentCounts::counted);

    private static final PaymentDays COUNTS = PAYMENT_DAYS.as("counts");
    private static final Field<String> FIRST_ID = DSL.field(DSL.name(RANGE.getName(), "first_id"), String.class);
    private static final Field<String> END_ID = DSL.field(DSL.name(RANGE.getName(), "end_id"), String.class);

    /** The trigger {@code paid_late} names the same statuses. */
    private static final Condition PAID =
            PAYMENTS.STATUS.in(EnumNames.of(Payment.Status.PAID), EnumNames.of(Payment.Status.REFUNDED));

    /** Of the payments that were created in a period, how many have been paid. A later refund does not undo that. */
    public record Count(int account, String currency, long started, long paid) {}

    public List<Count> on(String merchant, List<TimeRange> days) {
        return DAYS.read(
                database,
                merchant,
                days,
                List.of(),
                (sql, counts) -> sql.select(
                                COUNTS.ACCOUNT_ID,
                                COUNTS.CURRENCY,
                                DSL.sum(COUNTS.STARTED).coerce(Long.class),
                                DSL.sum(COUNTS.PAID).coerce(Long.class))
                        .from(counts.asTable(COUNTS))
                        .groupBy(COUNTS.ACCOUNT_ID, COUNTS.CURRENCY)
                        .fetch(Records.mapping(Count::new)));
    }

    /** No index has the time of creation, so each range is found by its ids. */
    private static Select<Record> counted(String merchant, List<TimeRange> ranges) {
        Table<?> bounded = DSL.table(
                        "unnest({0}, {1}, {2}, {3})",
                        DSL.val(ranges.stream().map(TimeRange::from).toArray(Instant[]::new)),
                        DSL.val(ranges.stream().map(TimeRange::to).toArray(Instant[]::new)),
                        DSL.val(ranges.stream()
                                .map(range -> IdGenerator.floor("pay", range.from()))
                                .toArray(String[]::new)),
                        DSL.val(ranges.stream()
                                .map(range -> IdGenerator.ceiling("pay", range.to()))
                                .toArray(String[]::new)))
                .as(
                        RANGE.getName(),
                        RANGE.STARTS_AT.getName(),
                        RANGE.ENDS_AT.getName(),
                        FIRST_ID.getName(),
                        END_ID.getName());
        Table<?> groups = DSL.select(
                        PAYMENTS.ACCOUNT_ID,
                        PAYMENTS.CURRENCY,
                        DSL.count().as(COUNTS.STARTED),
                        DSL.count().filterWhere(PAID).as(COUNTS.PAID))
                .from(PAYMENTS)
                .where(
                        PAYMENTS.MERCHANT.eq(merchant),
                        PAYMENTS.ID.ge(FIRST_ID),
                        PAYMENTS.ID.lt(END_ID),
                        PAYMENTS.CREATED_AT.ge(RANGE.STARTS_AT),
                        PAYMENTS.CREATED_AT.lt(RANGE.ENDS_AT))
                .groupBy(PAYMENTS.ACCOUNT_ID, PAYMENTS.CURRENCY)
                .asTable(COUNTS);
        return DSL.select(List.of(
                        DSL.val(merchant).as(COUNTS.MERCHANT),
                        RANGE.STARTS_AT,
                        RANGE.ENDS_AT,
                        COUNTS.ACCOUNT_ID,
                        COUNTS.CURRENCY,
                        COUNTS.STARTED,
                        COUNTS.PAID))
                .from(bounded)
                .crossJoin(DSL.lateral(groups));
    }
}
