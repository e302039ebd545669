package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.EVENTS;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.EventsRecord;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** One stream's events, oldest first. */
public record EventStream(StreamKey stream, List<StoredEvent> events) {
    /** A stream that has no events yet gets an empty history. */
    public static EventStream load(DSLContext sql, StreamKey stream) {
        return of(stream, rows(sql, List.of(stream), "order by t.sequence offset 0"));
    }

    static EventStream of(StreamKey stream, List<EventsRecord> rows) {
        return new EventStream(stream, rows.stream().map(StoredEvent::of).toList());
    }

    static List<EventsRecord> rows(DSLContext sql, Collection<StreamKey> streams, String ending) {
        List<List<String>> keys = streams.stream()
                .map(stream -> List.of(stream.merchant(), stream.id().value()))
                .toList();
        return KeyedQuery.find(EVENTS, List.of(EVENTS.MERCHANT, EVENTS.STREAM), keys, ending)
                .fetch(sql);
    }

    /** Reads only the events that have been added, unless a restore or a failover has taken back the last known one. */
    EventStream refreshed(DSLContext sql) {
        List<EventsRecord> rows =
                rows(sql, List.of(stream), "and t.sequence >= " + events.size() + " order by t.sequence offset 0");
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
