package dev.wasl.core.payment;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.database.Database;
import dev.wasl.core.history.Details;
import dev.wasl.core.history.History;
import dev.wasl.core.history.Stories;
import dev.wasl.core.history.Story;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.Payment;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.StreamedPage;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.text.Ids;
import dev.wasl.core.text.Names;
import dev.wasl.core.view.PaymentView;
import dev.wasl.core.view.PublicUrls;
import dev.wasl.core.view.RefundView;
import dev.wasl.core.write.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads payments. The tables find them, and their events say how they stand. */
public final class PaymentQueries {
    /** An id is drawn a moment after its payment's time is read, so ids bound a period to within this. */
    private static final Duration ID_LAG = Duration.ofMinutes(1);

    /** From inclusive, to exclusive. */
    public record Filter(
            @Nullable String order,
            Payment.@Nullable Status status,
            @Nullable String transactionId,
            @Nullable Instant from,
            @Nullable Instant to) {}

    /** A payment with the order that it belongs to. */
    public record Found(Story story, String payment) {}

    private final Database database;
    private final Stories stories;
    private final PublicUrls urls;

    public PaymentQueries(Database database, Stories stories, PublicUrls urls) {
        this.database = database;
        this.stories = stories;
        this.urls = urls;
    }

    public PaymentView payment(String merchant, String id) {
        return view(stories.ofPayment(merchant, id), id);
    }

    public RefundView refund(String merchant, String id) {
        return RefundView.of(stories.ofRefund(merchant, id).order(), id);
    }

    /** The payment whose page has this token, whichever merchant's it is. */
    public Optional<Found> byToken(String token) {
        return database.read(sql -> sql.fetchOptional(PAYMENT_DETAILS, PAYMENT_DETAILS.TOKEN.eq(token)))
                .map(row -> new Found(stories.ofPayment(row.getMerchant(), row.getPaymentId()), row.getPaymentId()));
    }

    public StreamedPage<PaymentView> list(String merchant, Filter filter, Page.Request page) {
        List<PaymentsRecord> rows = database.read(sql -> sql.selectFrom(PAYMENTS)
                .where(conditions(sql, merchant, filter))
                .and(page.after(PAYMENTS.ID))
                .orderBy(PAYMENTS.ID)
                .limit(page.toFetch())
                .fetch());
        return views(page.page(rows, PaymentsRecord::getId), filter.status());
    }

    /** A payment that has left the wanted status since its row was read is left out. */
    StreamedPage<PaymentView> views(Page<PaymentsRecord> rows, Payment.@Nullable Status wanted) {
        return stories.show(
                        rows,
                        row -> new StreamKey(row.getMerchant(), row.getOrderId()),
                        (story, row) -> view(story, row.getId()))
                .filter(payment -> wanted == null || payment.status() == wanted);
    }

    public static List<Condition> conditions(DSLContext sql, String merchant, Filter filter) {
        List<Condition> conditions = new ArrayList<>(List.of(PAYMENTS.MERCHANT.eq(merchant)));
        if (filter.order() != null) {
            conditions.add(PAYMENTS.ID.in(paymentsOf(sql, merchant, filter.order())));
        }
        if (filter.transactionId() != null) {
            conditions.add(PAYMENTS.ID.in(sql.fetchValues(DSL.select(CHARGES.PAYMENT_ID)
                    .from(CHARGES)
                    .where(CHARGES.MERCHANT.eq(merchant), CHARGES.TRANSACTION_ID.eq(filter.transactionId())))));
        }
        if (filter.status() != null) {
            conditions.add(PAYMENTS.STATUS.eq(Names.of(filter.status())));
        }
        if (filter.from() != null) {
            conditions.add(PAYMENTS.ID.ge(Ids.floor("pay", filter.from())).and(PAYMENTS.CREATED_AT.ge(filter.from())));
        }
        if (filter.to() != null) {
            conditions.add(PAYMENTS.ID
                    .lt(Ids.floor("pay", filter.to().plus(ID_LAG)))
                    .and(PAYMENTS.CREATED_AT.lt(filter.to())));
        }
        return conditions;
    }

    public static List<String> paymentsOf(DSLContext sql, String merchant, String order) {
        return sql.fetchOptional(ORDERS, ORDERS.MERCHANT.eq(merchant), ORDERS.NAME.eq(order)).stream()
                .flatMap(row -> History.load(sql, new StreamKey(merchant, row.getId())).order().payments().stream())
                .map(Payment::id)
                .toList();
    }

    public PaymentView view(Story story, String payment) {
        return PaymentView.of(story.order(), payment, story.detailsOf(payment), urls);
    }

    PaymentView view(Result.Receipt receipt) {
        return view(
                receipt,
                stories.load(receipt.order().merchant(), receipt.order().id()).detailsOf(receipt.subject()));
    }

    PaymentView view(Result.Receipt receipt, Details details) {
        return PaymentView.of(receipt.order(), receipt.subject(), details, urls);
    }
}
