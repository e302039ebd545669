package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.PAYMENTS;

import dev.wasl.core.domain.Transfer;
import dev.wasl.core.schema.tables.Entries;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TimeRange;
import java.time.Instant;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.SortOrder;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Pages through payments by the time of their first charge's entry, which is the time that reports go by. */
final class PaymentsByTimePaid {
    private static final Entries EARLIER = ENTRIES.as("earlier");

    private static final Condition FIRST_CHARGE = DSL.and(
            ENTRIES.STREAM.eq(PAYMENTS.ORDER_ID),
            chargeOfThePayment(ENTRIES),
            DSL.notExists(DSL.selectOne()
                    .from(EARLIER)
                    .where(
                            EARLIER.STREAM.eq(ENTRIES.STREAM),
                            chargeOfThePayment(EARLIER),
                            EARLIER.SEQUENCE.lt(ENTRIES.SEQUENCE))));

    private PaymentsByTimePaid() {}

    /** For a few payments that were found another way. */
    static Condition paidIn(TimeRange range) {
        return DSL.exists(DSL.selectOne().from(ENTRIES).where(FIRST_CHARGE, range.contains(ENTRIES.OCCURRED_AT)));
    }

    static Page<PaymentsRecord> fetch(
            DSLContext sql, String merchant, Condition wanted, TimeRange paid, @Nullable Sort sort, Page.Request page) {
        boolean newest = sort == Sort.NEWEST;
        Condition unseen = DSL.noCondition();
        if (page.after() != null) {
            Instant last = sql.select(ENTRIES.OCCURRED_AT)
                    .from(PAYMENTS)
                    .join(ENTRIES)
                    .on(FIRST_CHARGE)
                    .where(PAYMENTS.MERCHANT.eq(merchant), PAYMENTS.ID.eq(page.after()))
                    .fetchOptional(ENTRIES.OCCURRED_AT)
                    .orElseThrow(page::unknownCursor);
            unseen = (newest ? ENTRIES.OCCURRED_AT.le(last) : ENTRIES.OCCURRED_AT.ge(last))
                    .and(ENTRIES.OCCURRED_AT
                            .ne(last)
                            .or(newest ? page.olderThan(PAYMENTS.ID) : page.after(PAYMENTS.ID)));
        }
        SortOrder order = newest ? SortOrder.DESC : SortOrder.ASC;
        return page.page(
                sql.select(PAYMENTS.fields())
                        .from(PAYMENTS)
                        .join(ENTRIES)
                        .on(FIRST_CHARGE)
                        .where(PAYMENTS.MERCHANT.eq(merchant), wanted, paid.contains(ENTRIES.OCCURRED_AT), unseen)
                        .orderBy(ENTRIES.OCCURRED_AT.sort(order), PAYMENTS.ID.sort(order))
                        .limit(page.toFetch())
                        .fetchInto(PAYMENTS),
                PaymentsRecord::getId);
    }

    private static Condition chargeOfThePayment(Entries entries) {
        return DSL.and(
                entries.MERCHANT.eq(PAYMENTS.MERCHANT),
                entries.PAYMENT_ID.eq(PAYMENTS.ID),
                entries.KIND.eq(EnumNames.of(Transfer.Kind.CHARGE)));
    }
}
