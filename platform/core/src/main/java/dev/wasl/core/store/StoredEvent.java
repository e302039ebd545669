package dev.wasl.core.store;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.EventsRecord;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An event with its place in history.
 *
 * @param cause the id of the notice or inquiry answer that it came from
 */
public record StoredEvent(
        StreamKey stream,
        int sequence,
        String id,
        Event event,
        String actor,
        @Nullable String cause,
        Instant at) {
    static StoredEvent of(EventsRecord row) {
        return new StoredEvent(
                StreamKey.of(row.getMerchant(), row.getStream()),
                row.getSequence(),
                row.getId(),
                eventOf(row),
                row.getActor(),
                row.getCause(),
                row.getRecordedAt());
    }

    static Event eventOf(EventsRecord row) {
        return EventFormat.read(row.getType(), row.getVersion(), row.getData());
    }

    public EventType type() {
        return event.type();
    }

    EventsRecord toRow(int postingsVersion) {
        return new EventsRecord()
                .setMerchant(stream.merchant())
                .setStream(stream.id().value())
                .setSequence(sequence)
                .setId(id)
                .setType(type().code())
                .setVersion(EventFormat.version(event))
                .setPostings(postingsVersion)
                .setActor(actor)
                .setCause(cause)
                .setRecordedAt(at)
                .setData(EventFormat.write(event));
    }
}
