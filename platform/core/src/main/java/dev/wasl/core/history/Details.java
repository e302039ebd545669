package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Query;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import dev.wasl.core.text.Codec;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.JSON;
import org.jspecify.annotations.Nullable;

/** What the merchant said about a payment that no rule reads. It lies outside history, so that it can be erased. */
public record Details(
        Checkouts.Customer customer,
        @Nullable String description,
        @Nullable String returnUrl,
        Map<String, Object> metadata) {
    public static final Details NONE = new Details(new Checkouts.Customer(null, null, null), null, null, Map.of());

    /** By payment id, for every payment of the orders. */
    static Map<String, PaymentDetailsRecord> rows(DSLContext sql, Collection<Order> orders) {
        List<List<String>> keys = orders.stream()
                .flatMap(order -> order.payments().stream().map(payment -> List.of(order.merchant(), payment.id())))
                .toList();
        Map<String, PaymentDetailsRecord> rows = new HashMap<>();
        Query.find(PAYMENT_DETAILS, List.of(PAYMENT_DETAILS.MERCHANT, PAYMENT_DETAILS.PAYMENT_ID), keys)
                .fetch(sql)
                .forEach(row -> rows.put(row.getPaymentId(), row));
        return rows;
    }

    /** By payment id. */
    public static Map<String, Details> load(DSLContext sql, Collection<Order> orders) {
        return rows(sql, orders).values().stream()
                .collect(Collectors.toMap(PaymentDetailsRecord::getPaymentId, Details::of));
    }

    static Details load(DSLContext sql, String merchant, String payment) {
        return of(sql.fetchOne(
                PAYMENT_DETAILS, PAYMENT_DETAILS.MERCHANT.eq(merchant), PAYMENT_DETAILS.PAYMENT_ID.eq(payment)));
    }

    static Details of(@Nullable PaymentDetailsRecord row) {
        if (row == null) {
            return NONE;
        }
        JSON metadata = row.getMetadata();
        return new Details(
                new Checkouts.Customer(row.getName(), row.getEmail(), row.getPhone()),
                row.getDescription(),
                row.getReturnUrl(),
                metadata == null ? Map.of() : Codec.loadMap(metadata, Object.class));
    }

    public Checkouts.Purchase purchase(String order, Money amount, @Nullable String method, @Nullable String locale) {
        return new Checkouts.Purchase(order, amount, customer, description, method, requireNonNullElse(locale, "en"));
    }

    public PaymentDetailsRecord toRow(String merchant, Intent intent) {
        return new PaymentDetailsRecord(
                merchant,
                intent.id(),
                intent.token(),
                customer.name(),
                customer.email(),
                customer.phone(),
                description,
                returnUrl,
                metadata.isEmpty() ? null : Codec.store(metadata));
    }
}
