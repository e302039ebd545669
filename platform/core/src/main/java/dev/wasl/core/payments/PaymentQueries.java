package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.store.EventStream;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.IdGenerator;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.core.support.TimeRange;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads payments. The tables find them, and their events say how they stand. */
public record PaymentQueries(Database database, OrderReader orderReader, PublicUrls urls) {

    /** Which of a payment's times a list is bounded and sorted by. One that no money came for has no time of payment. */
    public enum By {
        CREATED,
        PAID
    }

    /** From inclusive, to exclusive. */
    public record Filter(
            @Nullable String order,
            Payment.@Nullable Status status,
            @Nullable String transactionId,
            @Nullable Instant from,
            @Nullable Instant to,
            @Nullable String provider,
            @Nullable Sort sort,

            @Schema(
                    description =
                            "The time that `from`, `to` and the order go by: of creation, by default, or of payment.")
            @Nullable
            By by) {
        static Filter of(Payment.@Nullable Status status, @Nullable Instant from, @Nullable Instant to) {
            return new Filter(null, status, null, from, to, null, null, null);
        }
    }

    public record RefundFilter(
            @Nullable PaymentId payment,
            @Nullable String order,

            @Schema(allowableValues = {"pending", "succeeded", "failed", "unknown", "superseded"}) @Nullable
            String status,

            @Nullable String provider,
            @Nullable Sort sort) {}

    /** A payment with the order that it belongs to. */
    public record Found(StoredOrder storedOrder, PaymentId payment) {}

    public PaymentView payment(String merchant, PaymentId id) {
        return view(orderReader.ofPayment(merchant, id), id);
    }

    /** For one who waits for its checkout, and asks again. It may lack what another host did in the last second. */
    public PaymentView newPayment(String merchant, PaymentId id) {
        return view(orderReader.ifNew(merchant, id).orElseGet(() -> orderReader.ofPayment(merchant, id)), id);
    }

    public RefundView refund(String merchant, OperationId id) {
        return RefundView.of(orderReader.ofRefund(merchant, id).order(), id);
    }

    /** The payment whose page has this token, whichever merchant's it is. */
    public Optional<Found> byToken(String token) {
        return database.read(sql -> sql.fetchOptional(PAYMENT_DETAILS, PAYMENT_DETAILS.TOKEN.eq(token)))
                .map(row -> new Found(
                        orderReader.ofPayment(row.getMerchant(), new PaymentId(row.getPaymentId())),
                        new PaymentId(row.getPaymentId())));
    }

    public StreamedPage<PaymentView> list(String merchant, Filter filter, Page.Request page) {
        return views(
                database.read(sql -> {
                    Condition wanted = DSL.and(conditions(sql, merchant, filter));
                    TimeRange range = TimeRange.between(filter.from(), filter.to());
                    if (filter.by() == By.PAID && filter.order() == null && filter.transactionId() == null) {
                        return PaymentsByTimePaid.fetch(sql, merchant, wanted, range, filter.sort(), page);
                    }
                    return page.fetch(
                            sql.selectFrom(PAYMENTS)
                                    .where(
                                            wanted,
                                            filter.by() == By.PAID
                                                    ? PaymentsByTimePaid.paidIn(range)
                                                    : DSL.noCondition()),
                            PAYMENTS.ID,
                            filter.sort());
                }),
                filter.status());
    }

    /** A refund that has left the wanted status since its row was read is left out. */
    public StreamedPage<RefundView> refunds(String merchant, RefundFilter filter, Page.Request page) {
        Page<RefundsRecord> rows = database.read(sql -> page.fetch(
                sql.selectFrom(REFUNDS).where(conditions(sql, merchant, filter)), REFUNDS.ID, filter.sort()));
        return orderReader
                .show(
                        rows,
                        row -> StreamKey.of(merchant, row.getOrderId()),
                        (storedOrder, row) -> RefundView.of(storedOrder.order(), new OperationId(row.getId())))
                .filter(refund -> filter.status() == null || refund.status().equals(filter.status()));
    }

    private static List<Condition> conditions(DSLContext sql, String merchant, RefundFilter filter) {
        List<Condition> conditions = new ArrayList<>(List.of(REFUNDS.MERCHANT.eq(merchant)));
        // No index leads from a payment or an order to its refunds, but its events do.
        if (filter.payment() != null) {
            conditions.add(REFUNDS.PAYMENT_ID.eq(filter.payment().value()));
            conditions.add(refundsOf(
                    sql,
                    merchant,
                    DSL.select(PAYMENTS.ORDER_ID)
                            .from(PAYMENTS)
                            .where(
                                    PAYMENTS.MERCHANT.eq(merchant),
                                    PAYMENTS.ID.eq(filter.payment().value()))));
        }
        if (filter.order() != null) {
            conditions.add(refundsOf(
                    sql,
                    merchant,
                    DSL.select(ORDERS.ID)
                            .from(ORDERS)
                            .where(ORDERS.MERCHANT.eq(merchant), ORDERS.NAME.eq(filter.order()))));
        }
        if (filter.status() != null) {
            conditions.add(REFUNDS.STATUS.in(RefundView.storedStatuses(filter.status())));
        }
        if (filter.provider() != null) {
            conditions.add(DSL.exists(DSL.selectOne()
                    .from(PAYMENTS)
                    .where(
                            PAYMENTS.MERCHANT.eq(merchant),
                            PAYMENTS.ID.eq(REFUNDS.PAYMENT_ID),
                            through(sql, merchant, filter.provider(), PAYMENTS.ACCOUNT_ID))));
        }
        return conditions;
    }

    private static Condition refundsOf(DSLContext sql, String merchant, Select<Record1<String>> order) {
        return REFUNDS.ID.in(sql.fetchValues(order).stream()
                .flatMap(id -> EventStream.load(sql, StreamKey.of(merchant, id)).order().refunds().stream())
                .map(refund -> refund.id().value())
                .toList());
    }

    static Condition through(DSLContext sql, String merchant, @Nullable String provider, Field<Integer> account) {
        if (provider == null) {
            return DSL.noCondition();
        }
        if (provider.equals(OutsidePayments.PROVIDER)) {
            return account.eq(PaymentSpec.OUTSIDE);
        }
        return provider.equals(Payments.WALLET_PROVIDER)
                ? account.eq(PaymentSpec.NO_ACCOUNT)
                : account.in(sql.fetchValues(DSL.select(ACCOUNTS.ID)
                        .from(ACCOUNTS)
                        .where(ACCOUNTS.MERCHANT.eq(merchant), ACCOUNTS.PROVIDER.eq(provider))));
    }

    /** A payment that has left the wanted status since its row was read is left out. */
    StreamedPage<PaymentView> views(Page<PaymentsRecord> rows, Payment.@Nullable Status wanted) {
        return orderReader
                .show(
                        rows,
                        row -> StreamKey.of(row.getMerchant(), row.getOrderId()),
                        (storedOrder, row) -> view(storedOrder, new PaymentId(row.getId())))
                .filter(payment -> wanted == null || payment.status() == wanted);
    }

    public static List<Condition> conditions(DSLContext sql, String merchant, Filter filter) {
        List<Condition> conditions = new ArrayList<>(List.of(PAYMENTS.MERCHANT.eq(merchant)));
        if (filter.order() != null) {
            conditions.add(PAYMENTS.ID.in(paymentsOf(sql, merchant, filter.order())));
        }
        conditions.add(through(sql, merchant, filter.provider(), PAYMENTS.ACCOUNT_ID));
        if (filter.transactionId() != null) {
            conditions.add(PAYMENTS.ID.in(sql.fetchValues(DSL.select(CHARGES.PAYMENT_ID)
                    .from(CHARGES)
                    .where(CHARGES.MERCHANT.eq(merchant), CHARGES.TRANSACTION_ID.eq(filter.transactionId())))));
        }
        if (filter.status() != null) {
            conditions.add(PAYMENTS.STATUS.eq(EnumNames.of(filter.status())));
        }
        if (filter.from() != null && filter.by() != By.PAID) {
            conditions.add(
                    PAYMENTS.ID.ge(IdGenerator.floor("pay", filter.from())).and(PAYMENTS.CREATED_AT.ge(filter.from())));
        }
        if (filter.to() != null && filter.by() != By.PAID) {
            conditions.add(
                    PAYMENTS.ID.lt(IdGenerator.ceiling("pay", filter.to())).and(PAYMENTS.CREATED_AT.lt(filter.to())));
        }
        return conditions;
    }

    public static List<String> paymentsOf(DSLContext sql, String merchant, String order) {
        return sql.fetchOptional(ORDERS, ORDERS.MERCHANT.eq(merchant), ORDERS.NAME.eq(order)).stream()
                .flatMap(row -> EventStream.load(sql, StreamKey.of(merchant, row.getId())).order().payments().stream())
                .map(payment -> payment.id().value())
                .toList();
    }

    public PaymentView view(StoredOrder storedOrder, PaymentId payment) {
        return PaymentView.of(storedOrder.order(), payment, storedOrder.detailsOf(payment), urls);
    }

    PaymentView view(Receipt receipt) {
        return view(
                receipt,
                orderReader
                        .load(receipt.stream().merchant(), receipt.stream().id())
                        .detailsOf(new PaymentId(receipt.subject())));
    }

    PaymentView view(Receipt receipt, PersonalDetails details) {
        return PaymentView.of(orderReader.at(receipt), new PaymentId(receipt.subject()), details, urls);
    }
}
