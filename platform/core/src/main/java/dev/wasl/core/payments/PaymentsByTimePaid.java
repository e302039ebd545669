package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.PAYMENTS;

import dev.wasl.core.domain.Posting;
import dev.wasl.core.schema.tables.Entries;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TimeRange;
import java.time.Instant;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SortOrder;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Pages through payments by the time of their first charge's entry, which is the time that reports go by. */
final class PaymentsByTimePaid {
    private static final Entries EARLIER = ENTRIES.as("earlier");

    /** The limits here and below make PostgreSQL look rows up one by one, so that a page costs the same in any range. */
    private static final Condition FIRST_CHARGE = DSL.and(
            ENTRIES.KIND.eq(EnumNames.of(Posting.Kind.CHARGE)),
            DSL.field(DSL.selectOne()
                            .from(EARLIER)
                            .where(
                                    EARLIER.STREAM.eq(ENTRIES.STREAM),
                                    EARLIER.MERCHANT.eq(ENTRIES.MERCHANT),
                                    EARLIER.SEQUENCE.lt(ENTRIES.SEQUENCE),
                                    EARLIER.PAYMENT_ID.eq(ENTRIES.PAYMENT_ID),
                                    EARLIER.KIND.eq(ENTRIES.KIND))
                            .limit(1))
                    .isNull());

    private static final Condition OF_THE_PAYMENT = DSL.and(
            ENTRIES.STREAM.eq(PAYMENTS.ORDER_ID),
            ENTRIES.MERCHANT.eq(PAYMENTS.MERCHANT),
            ENTRIES.PAYMENT_ID.eq(PAYMENTS.ID));

    private static final Field<Instant> TIME_PAID = DSL.field(DSL.select(ENTRIES.OCCURRED_AT)
            .from(ENTRIES)
            .where(OF_THE_PAYMENT, FIRST_CHARGE)
            .limit(1));

    private PaymentsByTimePaid() {}

    /** For a few payments that were found another way. */
    static Condition paidIn(TimeRange range) {
        return range.contains(TIME_PAID);
    }

    static Page<PaymentsRecord> fetch(
            DSLContext sql, String merchant, Condition wanted, TimeRange paid, @Nullable Sort sort, Page.Request page) {
        boolean newest = sort == Sort.NEWEST;
        Condition unseen = DSL.noCondition();
        if (page.after() != null) {
            Instant last = sql.select(TIME_PAID)
                    .from(PAYMENTS)
                    .where(PAYMENTS.MERCHANT.eq(merchant), PAYMENTS.ID.eq(page.after()))
                    .fetchOptional(TIME_PAID)
                    .orElseThrow(page::unknownCursor);
            unseen = (newest ? ENTRIES.OCCURRED_AT.le(last) : ENTRIES.OCCURRED_AT.ge(last))
                    .and(ENTRIES.OCCURRED_AT
                            .ne(last)
                            .or(newest ? page.olderThan(ENTRIES.PAYMENT_ID) : page.after(ENTRIES.PAYMENT_ID)));
        }
        Table<PaymentsRecord> payment =
                DSL.selectFrom(PAYMENTS).where(OF_THE_PAYMENT, wanted).limit(1).asTable("payment");
        SortOrder order = newest ? SortOrder.DESC : SortOrder.ASC;
        return page.page(
                sql.select(payment.fields())
                        .from(ENTRIES)
                        .crossJoin(DSL.lateral(payment))
                        .where(ENTRIES.MERCHANT.eq(merchant), paid.contains(ENTRIES.OCCURRED_AT), unseen, FIRST_CHARGE)
                        .orderBy(ENTRIES.OCCURRED_AT.sort(order), ENTRIES.PAYMENT_ID.sort(order))
                        .limit(page.toFetch())
                        .fetchInto(PAYMENTS),
                PaymentsRecord::getId);
    }
}
