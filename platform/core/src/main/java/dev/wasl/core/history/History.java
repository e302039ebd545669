package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.EVENTS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Query;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.EventsRecord;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;

/** One stream's events, oldest first. */
public record History(StreamKey stream, List<Recorded> events) {
    /** A stream that has no events yet gets an empty history. */
    public static Map<StreamKey, History> load(DSLContext sql, Collection<StreamKey> streams) {
        Map<StreamKey, History> histories = new HashMap<>();
        streams.forEach(stream -> histories.put(stream, new History(stream, new ArrayList<>())));
        List<List<String>> keys = histories.keySet().stream()
                .map(stream -> List.of(stream.merchant(), stream.id()))
                .toList();
        for (EventsRecord row : Query.find(
                        EVENTS, List.of(EVENTS.MERCHANT, EVENTS.STREAM), keys, "order by t.sequence offset 0")
                .fetch(sql)) {
            Recorded recorded = Recorded.of(row);
            requireNonNull(histories.get(recorded.stream())).events().add(recorded);
        }
        return histories;
    }

    public static History load(DSLContext sql, StreamKey stream) {
        return requireNonNull(load(sql, List.of(stream)).get(stream));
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
