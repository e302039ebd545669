package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.EVENTS;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import dev.wasl.spi.call.Checkouts;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** An order's history with its payments' details: all that is needed to show any of it. */
public record StoredOrder(
        EventStream history,
        Order order,
        Function<PaymentId, PersonalDetails> details,
        Function<OrderSpec, PersonalDetails> orderDetails) {
    /** Nearly every order has fewer. It bounds the memory that a read of hundreds of orders takes. */
    private static final int MAX_SHARED_EVENTS = 32;

    private static final KeyedQuery<StreamKey, EventsRecord> FIRST_EVENTS = KeyedQuery.find(
            EVENTS, EventStream.KEY, select -> select.orderBy(EVENTS.SEQUENCE).limit(MAX_SHARED_EVENTS));

    /** In two statements. An order that is long or unreadable is left out, and must be read alone. */
    static Map<StreamKey, StoredOrder> loadTogether(
            DSLContext sql,
            Collection<StreamKey> streams,
            BiFunction<StreamKey, OrderSpec, PersonalDetails> orderDetails) {
        Map<StreamKey, StoredOrder> found = new HashMap<>();
        FIRST_EVENTS.fetch(sql, Set.copyOf(streams)).stream()
                .collect(Collectors.groupingBy(row -> StreamKey.of(row.getMerchant(), row.getStream())))
                .forEach((stream, rows) -> {
                    if (rows.size() < MAX_SHARED_EVENTS) {
                        try {
                            EventStream history = EventStream.of(stream, rows);
                            found.put(
                                    stream,
                                    new StoredOrder(
                                            history,
                                            history.order(),
                                            payment -> PersonalDetails.NONE,
                                            opening -> orderDetails.apply(stream, opening)));
                        } catch (RuntimeException damaged) {
                            // Reading it alone fails again, for its own reader only.
                        }
                    }
                });
        Map<String, PaymentDetailsRecord> details = PersonalDetails.rows(
                sql, found.values().stream().map(StoredOrder::order).toList());
        found.replaceAll((stream, storedOrder) -> storedOrder.withOwn(details));
        return found;
    }

    /** It keeps no other order's rows, and parses its own only when asked, since parsed metadata is far larger. */
    private StoredOrder withOwn(Map<String, PaymentDetailsRecord> details) {
        Map<PaymentId, PaymentDetailsRecord> own = new HashMap<>();
        order.payments()
                .forEach(payment ->
                        own.put(payment.id(), details.get(payment.id().value())));
        return new StoredOrder(history, order, payment -> PersonalDetails.of(own.get(payment)), orderDetails);
    }

    /** For a long order this reads the database, so the caller must hold no connection. */
    public PersonalDetails detailsOf(PaymentId payment) {
        return details.apply(payment);
    }

    /** This reads the database, so the caller must hold no connection. */
    public PersonalDetails detailsOf(OrderSpec opening) {
        return orderDetails.apply(opening);
    }

    /** What the merchant last said of the order, as it was at that state. The caller must hold no connection. */
    public PersonalDetails detailsOf(Order state) {
        return state.spec()
                .map(orderDetails)
                .orElseGet(() -> detailsOf(state.latestPayment().id()));
    }

    /** What the plugin is told of a payment, to open or show its checkout. */
    public Checkouts.Request checkoutRequest(PaymentId payment, String reference, PublicUrls urls) {
        PaymentSpec spec = order.payment(payment).spec();
        return new Checkouts.Request(
                reference,
                detailsOf(payment).purchase(spec.order().value(), spec.terms(), spec.method(), spec.locale()),
                spec.expiresAt(),
                urls.payerReturn(spec),
                urls.webhook(spec.provider(), order.merchant()));
    }

    /** The payment's creation, or the payer's latest "Try again". */
    public StoredEvent checkoutRequested(PaymentId payment) {
        return history.events().stream()
                .filter(stored -> payment.equals(stored.event().payment()))
                .filter(stored ->
                        stored.type() == EventType.PAYMENT_CREATED || stored.type() == EventType.CHECKOUT_RETRIED)
                .reduce((earlier, later) -> later)
                .orElseThrow();
    }

    /** The reference of the checkout that gave the payment its action, which is the first that opened for that request. */
    public String referenceOfAction(PaymentId payment) {
        return history.events().stream()
                .skip(checkoutRequested(payment).sequence())
                .flatMap(stored -> stored.event() instanceof Event.CheckoutOpened opened
                                && opened.payment().equals(payment)
                        ? Stream.of(opened.checkout().reference())
                        : Stream.empty())
                .findFirst()
                .orElseThrow();
    }
}
