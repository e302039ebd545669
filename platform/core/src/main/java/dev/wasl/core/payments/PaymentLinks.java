package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.ORDER_DETAILS;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TypedText;
import dev.wasl.spi.Money;
import java.time.Duration;
import org.jooq.Condition;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Orders that a person makes and sends to a payer. Only its name marks an order as a link, and names sort by time, so
 * the index of names lists them. Nothing here can reach another kind of order.
 */
public record PaymentLinks(Database database, Orders orders, Environment environment) {
    private static final String PREFIX = "link";
    private static final String NAME = PREFIX + "_[0-9A-Z]{26}";

    /** A repeat with the caller's idempotency key gets the first link. */
    public OrderView create(
            Merchant merchant,
            Money amount,
            String description,
            Duration lifetime,
            @Nullable String locale,
            Caller caller) {
        NewOrder request = new NewOrder(
                environment.ids().next(PREFIX),
                amount.minor(),
                amount.currency().getCurrencyCode(),
                null,
                description,
                null,
                null,
                null,
                lifetime.toSeconds(),
                locale,
                null,
                null,
                null,
                null);
        return Batcher.await(orders.create(merchant, request, caller)).get().order();
    }

    public OrderView get(String merchant, String link) {
        return orders.get(merchant, nameOf(link));
    }

    public OrderView cancel(String merchant, String link, Caller caller) {
        return Batcher.await(orders.cancel(merchant, nameOf(link), caller)).get();
    }

    /** Newest first. The text is part of a description, or a link's name or address; blank text matches every link. */
    public Page<OrderView> find(String merchant, String text, Order.@Nullable Status status, Page.Request page) {
        Page<OrdersRecord> rows = database.read(sql -> page.fetch(
                sql.selectFrom(ORDERS)
                        .where(
                                ORDERS.MERCHANT.eq(merchant),
                                ORDERS.NAME.likeRegex("^" + NAME + "$"),
                                ORDERS.NAME.between(PREFIX + "_0", PREFIX + "_a"),
                                ORDERS.SEQUENCE.gt(0),
                                Orders.having(status),
                                matching(merchant, text)),
                ORDERS.NAME,
                Sort.NEWEST));
        return orders.views(merchant, rows, status).collect();
    }

    private static Condition matching(String merchant, String typed) {
        String compact = TypedText.compact(typed);
        if (compact.isEmpty()) {
            return DSL.noCondition();
        }
        return ORDERS.NAME
                .eq(compact)
                .or(DSL.exists(DSL.selectOne()
                        .from(ORDER_DETAILS)
                        .where(
                                ORDER_DETAILS.MERCHANT.eq(merchant),
                                ORDER_DETAILS.ORDER_ID.eq(ORDERS.ID),
                                ORDER_DETAILS
                                        .DESCRIPTION
                                        .containsIgnoreCase(TypedText.trimmed(typed))
                                        .or(DSL.val(compact).contains(ORDER_DETAILS.TOKEN)))));
    }

    private static OrderName nameOf(String link) {
        if (!link.matches(NAME)) {
            throw Rejection.notFound("link");
        }
        return new OrderName(link);
    }
}
