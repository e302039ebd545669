package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.Refund;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.schema.tables.records.ChargesRecord;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.IdGenerator;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The orders that a batch holds, each as its inputs so far have left it. */
final class LockedOrders {
    private static final Columns<LockKey> BY_NAME = LockKey.columns(ORDERS.MERCHANT, ORDERS.NAME);

    private static final KeyedQuery<LockKey, OrdersRecord> LOCK =
            KeyedQuery.lock(ORDERS, BY_NAME).only(ORDERS.MERCHANT, ORDERS.NAME, ORDERS.ID);

    /** By the order's name, so that it can travel with the lock. */
    private static final KeyedQuery<LockKey, EventsRecord> HISTORY = KeyedQuery.find(
                    EVENTS,
                    BY_NAME,
                    EVENTS.MERCHANT
                            .eq(Columns.given(ORDERS.MERCHANT))
                            .and(EVENTS.STREAM.eq(
                                    DSL.select(ORDERS.ID).from(ORDERS).where(BY_NAME.equalGiven()))),
                    select -> select.orderBy(EVENTS.SEQUENCE))
            .only(EVENTS.STREAM, EVENTS.TYPE, EVENTS.VERSION, EVENTS.DATA);

    private final Map<LockKey, Order> loaded = new HashMap<>();
    private final Map<LockKey, Order> current = new HashMap<>();

    private final Set<LockKey> missing = new HashSet<>();

    /** {@code perhapsNew} may have no row to lock, so their names are locked first. */
    LockedOrders(Pipeline pipeline, SortedSet<LockKey> keys, Set<LockKey> perhapsNew, IdGenerator ids) {
        AdvisoryLocks.take(
                pipeline,
                perhapsNew.stream().map(name -> Hashes.fingerprint("order " + name.merchant() + " " + name.name())));
        List<OrdersRecord> locked = new ArrayList<>();
        Map<String, List<Event>> histories = new HashMap<>();
        pipeline.read(LOCK, keys, locked::add)
                .read(
                        HISTORY,
                        keys,
                        row -> histories
                                .computeIfAbsent(row.getStream(), any -> new ArrayList<>())
                                .add(StoredEvent.eventOf(row)))
                .flush();
        locked.forEach(row -> loaded.put(
                new LockKey(row.getMerchant(), row.getName()),
                Order.replay(
                        row.getMerchant(), new StreamId(row.getId()), histories.getOrDefault(row.getId(), List.of()))));
        for (LockKey name : perhapsNew) {
            if (!loaded.containsKey(name)) {
                missing.add(name);
                loaded.put(name, Order.replay(name.merchant(), new StreamId(ids.next("ord")), List.of()));
            }
        }
        current.putAll(loaded);
    }

    Order get(LockKey name) {
        return requireNonNull(current.get(name), name::toString);
    }

    void put(LockKey name, Order order) {
        current.put(name, order);
    }

    Collection<Order> all() {
        return current.values();
    }

    /** Writes the projected rows that differ from what was loaded. */
    void write(Writes writes) {
        ChangedRows<OrdersRecord> orders = new ChangedRows<>(ORDERS);
        ChangedRows<PaymentsRecord> payments = new ChangedRows<>(PAYMENTS);
        ChangedRows<RefundsRecord> refunds = new ChangedRows<>(REFUNDS);
        ChangedRows<ChargesRecord> charges = new ChangedRows<>(CHARGES);
        loaded.forEach((name, before) -> {
            Order after = get(name);
            if (after.sequence() == before.sequence()) {
                return;
            }
            orders.add(Projections.order(after), !missing.contains(name));
            for (Payment payment : after.payments()) {
                boolean stored = before.hasPayment(payment.id());
                if (!stored || differs(before, after, payment)) {
                    payments.add(Projections.payment(after, payment), stored);
                }
            }
            for (Refund refund : after.refunds()) {
                Optional<Refund> stored = before.refund(refund.id());
                if (!stored.equals(Optional.of(refund))) {
                    refunds.add(Projections.refund(after, refund), stored.isPresent());
                }
            }
            for (Charge charge : after.charges()) {
                Optional<Charge> stored = before.charge(charge.key());
                if (!stored.equals(Optional.of(charge))) {
                    charges.add(Projections.charge(after, charge), stored.isPresent());
                }
            }
        });
        orders.write(
                writes,
                ORDERS.SEQUENCE,
                ORDERS.AMOUNT,
                ORDERS.CURRENCY,
                ORDERS.WALLET,
                ORDERS.APPLIED_CHARGE,
                ORDERS.CLOSURE);
        payments.write(writes, PAYMENTS.STATUS, PAYMENTS.CODE);
        refunds.write(writes, REFUNDS.STATUS, REFUNDS.GATEWAY_ID);
        charges.write(writes, CHARGES.STATE);
    }

    private static boolean differs(Order before, Order after, Payment payment) {
        Payment earlier = before.payment(payment.id());
        return before.status(earlier) != after.status(payment)
                || !Objects.equals(Projections.codeToPay(earlier), Projections.codeToPay(payment));
    }

    /**
     * New rows get a plain insert, so that the primary key stops two hosts from giving one charge to two orders, and stops
     * a race for a new order with an older host, which locks no names.
     */
    private record ChangedRows<R extends Record>(Table<R> table, List<R> updated, List<R> added) {
        ChangedRows(Table<R> table) {
            this(table, new ArrayList<>(), new ArrayList<>());
        }

        void add(R row, boolean stored) {
            (stored ? updated : added).add(row);
        }

        void write(Writes writes, Field<?>... changing) {
            writes.upsert(table, updated, changing);
            writes.insert(table, added);
        }
    }
}
