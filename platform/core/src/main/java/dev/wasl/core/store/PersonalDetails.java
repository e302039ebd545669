package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.ORDER_DETAILS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.domain.Terms;
import dev.wasl.core.schema.tables.records.OrderDetailsRecord;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import dev.wasl.core.support.Codec;
import dev.wasl.spi.call.Checkouts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/** What the merchant said about an order or a payment that no rule reads. It lies outside history, so that it can be erased. */
public record PersonalDetails(
        Checkouts.Customer customer,
        @Nullable String description,
        @Nullable String returnUrl,
        Map<String, Object> metadata) {
    public static final PersonalDetails NONE =
            new PersonalDetails(new Checkouts.Customer(null, null, null), null, null, Map.of());

    private static final KeyedQuery<LockKey, PaymentDetailsRecord> FIND =
            KeyedQuery.find(PAYMENT_DETAILS, LockKey.columns(PAYMENT_DETAILS.MERCHANT, PAYMENT_DETAILS.PAYMENT_ID));

    /** By payment id, for every payment of the orders. */
    static Map<String, PaymentDetailsRecord> rows(DSLContext sql, Collection<Order> orders) {
        List<LockKey> keys = orders.stream()
                .flatMap(order -> order.payments().stream()
                        .map(payment ->
                                new LockKey(order.merchant(), payment.id().value())))
                .toList();
        Map<String, PaymentDetailsRecord> rows = new HashMap<>();
        FIND.fetch(sql, keys).forEach(row -> rows.put(row.getPaymentId(), row));
        return rows;
    }

    static PersonalDetails load(DSLContext sql, String merchant, PaymentId payment) {
        return of(sql.fetchOne(
                PAYMENT_DETAILS,
                PAYMENT_DETAILS.MERCHANT.eq(merchant),
                PAYMENT_DETAILS.PAYMENT_ID.eq(payment.value())));
    }

    static PersonalDetails load(DSLContext sql, String merchant, OrderSpec opening) {
        return of(sql.fetchOne(ORDER_DETAILS, ORDER_DETAILS.MERCHANT.eq(merchant), ORDER_DETAILS.ID.eq(opening.id())));
    }

    static PersonalDetails of(@Nullable PaymentDetailsRecord row) {
        return row == null
                ? NONE
                : new PersonalDetails(
                        new Checkouts.Customer(row.getName(), row.getEmail(), row.getPhone(), row.getCustomerId()),
                        row.getDescription(),
                        row.getReturnUrl(),
                        metadataOf(row.getMetadata()));
    }

    static PersonalDetails of(@Nullable OrderDetailsRecord row) {
        return row == null
                ? NONE
                : new PersonalDetails(
                        new Checkouts.Customer(row.getName(), row.getEmail(), row.getPhone(), row.getCustomerId()),
                        row.getDescription(),
                        row.getReturnUrl(),
                        metadataOf(row.getMetadata()));
    }

    private static Map<String, Object> metadataOf(@Nullable JSON stored) {
        return stored == null ? Map.of() : Codec.loadMap(stored, Object.class);
    }

    public PersonalDetails with(Checkouts.Customer other) {
        return new PersonalDetails(other, description, returnUrl, metadata);
    }

    /** Plugins know Arabic and English, so a payer of any other language gets English at the gateway. */
    public Checkouts.Purchase purchase(String order, Terms terms, @Nullable String method, @Nullable String locale) {
        return new Checkouts.Purchase(
                order,
                terms.amount(),
                customer,
                description,
                method,
                "ar".equals(locale) ? "ar" : "en",
                terms.save(),
                terms.hold());
    }

    public PaymentDetailsRecord toRow(String merchant, PaymentSpec spec) {
        return new PaymentDetailsRecord()
                .setMerchant(merchant)
                .setPaymentId(spec.id().value())
                .setToken(spec.token())
                .setCustomerId(customer.id())
                .setName(customer.name())
                .setEmail(customer.email())
                .setPhone(customer.phone())
                .setDescription(description)
                .setReturnUrl(returnUrl)
                .setMetadata(metadata.isEmpty() ? null : Codec.store(metadata));
    }

    OrderDetailsRecord toRow(StreamKey order, OrderSpec spec) {
        return new OrderDetailsRecord()
                .setMerchant(order.merchant())
                .setId(spec.id())
                .setOrderId(order.id().value())
                .setToken(spec.token())
                .setCustomerId(customer.id())
                .setName(customer.name())
                .setEmail(customer.email())
                .setPhone(customer.phone())
                .setDescription(description)
                .setReturnUrl(returnUrl)
                .setMetadata(metadata.isEmpty() ? null : Codec.store(metadata));
    }
}
