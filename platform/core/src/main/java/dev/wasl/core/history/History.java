package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.EVENTS;

import dev.wasl.core.database.Query;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.EventsRecord;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;

/** One stream's events, oldest first. */
public record History(StreamKey stream, List<Recorded> events) {
    /** A stream that has no events yet gets an empty history. */
    public static History load(DSLContext sql, StreamKey stream) {
        return of(stream, rows(sql, List.of(stream), "order by t.sequence offset 0"));
    }

    static History of(StreamKey stream, List<EventsRecord> rows) {
        return new History(stream, rows.stream().map(Recorded::of).toList());
    }

    static List<EventsRecord> rows(DSLContext sql, Collection<StreamKey> streams, String ending) {
        List<List<String>> keys = streams.stream()
                .map(stream -> List.of(stream.merchant(), stream.id()))
                .toList();
        return Query.find(EVENTS, List.of(EVENTS.MERCHANT, EVENTS.STREAM), keys, ending)
                .fetch(sql);
    }

    /** Reads only the events that have been added, unless a restore or a failover has taken back the last known one. */
    History refreshed(DSLContext sql) {
        List<EventsRecord> rows =
                rows(sql, List.of(stream), "and t.sequence >= " + events.size() + " order by t.sequence offset 0");
        if (events.isEmpty()
                || rows.isEmpty()
                || !rows.get(0).getId().equals(at(events.size()).id())) {
            return load(sql, stream);
        }
        return new History(
                stream,
                Stream.concat(events.stream(), rows.stream().skip(1).map(Recorded::of))
                        .toList());
    }

    public Recorded at(int sequence) {
        return events.get(sequence - 1);
    }

    public Order order() {
        return orderAt(events.size());
    }

    /** The stream of a case that belongs to no order folds into an order that has only that case. */
    public Order orderAt(int sequence) {
        return Order.replay(
                stream.merchant(),
                stream.id(),
                events.subList(0, sequence).stream().map(Recorded::event).toList());
    }
}
