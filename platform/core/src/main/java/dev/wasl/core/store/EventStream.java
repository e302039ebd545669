package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.EVENTS;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.EventsRecord;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Param;
import org.jooq.impl.DSL;

/** One stream's events, oldest first. */
public record EventStream(StreamKey stream, List<StoredEvent> events) {
    static final Columns<StreamKey> KEY = Columns.of(EVENTS.MERCHANT, StreamKey::merchant)
            .and(EVENTS.STREAM, stream -> stream.id().value());
    private static final Param<Integer> FIRST = DSL.param("first", EVENTS.SEQUENCE);
    private static final KeyedQuery<StreamKey, EventsRecord> ALL =
            KeyedQuery.find(EVENTS, KEY, select -> select.orderBy(EVENTS.SEQUENCE));
    private static final KeyedQuery<StreamKey, EventsRecord> FROM_FIRST = KeyedQuery.find(
            EVENTS, KEY, select -> select.and(EVENTS.SEQUENCE.ge(FIRST)).orderBy(EVENTS.SEQUENCE));

    /** A stream that has no events yet gets an empty history. */
    public static EventStream load(DSLContext sql, StreamKey stream) {
        return of(stream, ALL.fetch(sql, List.of(stream)));
    }

    static EventStream of(StreamKey stream, List<EventsRecord> rows) {
        return new EventStream(stream, rows.stream().map(StoredEvent::of).toList());
    }

    /** Reads only the events that have been added, unless a restore or a failover has taken back the last known one. */
    EventStream refreshed(DSLContext sql) {
        List<EventsRecord> rows =
                FROM_FIRST.fetch(sql, List.of(stream), new KeyedQuery.Argument<>(FIRST, events.size()));
        if (events.isEmpty()
                || rows.isEmpty()
                || !rows.get(0).getId().equals(at(events.size()).id())) {
            return load(sql, stream);
        }
        return new EventStream(
                stream,
                Stream.concat(events.stream(), rows.stream().skip(1).map(StoredEvent::of))
                        .toList());
    }

    public StoredEvent at(int sequence) {
        return events.get(sequence - 1);
    }

    public Order order() {
        return orderAt(events.size());
    }

    /** A case that belongs to no order has a stream too, which folds into an order with no payments. */
    public Order orderAt(int sequence) {
        return Order.replay(
                stream.merchant(),
                stream.id(),
                events.subList(0, sequence).stream().map(StoredEvent::event).toList());
    }
}
