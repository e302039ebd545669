package dev.wasl.core.history;

import dev.wasl.core.order.Event;
import dev.wasl.core.order.EventType;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.text.Codec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event with its place in history.
 *
 * @param cause the id of the notice or inquiry answer that it came from
 */
public record Recorded(
        StreamKey stream,
        int sequence,
        String id,
        Event event,
        String actor,
        @Nullable String cause,
        Instant at) {
    private static final int VERSION = 1;

    public static Recorded of(EventsRecord row) {
        return new Recorded(
                new StreamKey(row.getMerchant(), row.getStream()),
                row.getSequence(),
                row.getId(),
                eventOf(row),
                row.getActor(),
                row.getCause(),
                row.getRecordedAt());
    }

    public static Event eventOf(EventsRecord row) {
        return Codec.load(row.getData(), EventType.named(row.getType()).shape());
    }

    public EventType type() {
        return EventType.of(event);
    }

    public EventsRecord toRow() {
        return new EventsRecord(
                stream.merchant(),
                stream.id(),
                sequence,
                id,
                type().name(),
                VERSION,
                actor,
                cause,
                at,
                Codec.store(event));
    }
}
