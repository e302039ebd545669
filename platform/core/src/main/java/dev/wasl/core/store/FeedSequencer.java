package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.UNNUMBERED_EVENTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.UnnumberedEventsRecord;
import dev.wasl.core.support.Codec;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Gives public events their places in the feed after they commit. Numbering inside the writing transaction would let
 * a reader pass a position that a slower transaction has yet to commit.
 */
public record FeedSequencer(Database database) {
    private static final long LOCK = 0x7761736c66656564L;
    private static final int COMMITS_PER_BATCH = 500;

    /** A later commit of the same order has a higher id, because the id is drawn under the order's lock. A host of the previous release also queues events without a type, which are not public. */
    private static final String NUMBER = """
            with taken as (
                delete from wasl.unnumbered_events
                where id = any(array(select id from wasl.unnumbered_events where id <= ? order by id limit ?))
                returning id, events),
            listed as (
                select taken.id, e.* from taken, rows from (json_to_recordset(events)
                    as (merchant text, type text, event_id text, stream text, sequence integer))
                    with ordinality e(merchant, type, event_id, stream, sequence, place)),
            numbered as (
                insert into wasl.feed (merchant, type, position, event_id, stream, sequence)
                select merchant, type, nextval('wasl.feed_positions'), event_id, stream, sequence
                from listed where type is not null order by id, place)
            select count(*) from taken""";

    private record Unnumbered(String merchant, String type, String eventId, String stream, int sequence) {}

    public static void enqueue(Writes writes, List<StoredEvent> events) {
        List<Unnumbered> waiting = events.stream()
                .filter(recorded -> recorded.type().published())
                .map(recorded -> new Unnumbered(
                        recorded.stream().merchant(),
                        recorded.type().code(),
                        recorded.id(),
                        recorded.stream().id().value(),
                        recorded.sequence()))
                .toList();
        if (!waiting.isEmpty()) {
            List<Field<?>> column = List.of(UNNUMBERED_EVENTS.EVENTS);
            writes.add(
                    "insert into wasl.unnumbered_events (events) select * from " + Writes.unnest(column),
                    column,
                    List.of(new UnnumberedEventsRecord().setEvents(Codec.store(waiting))));
        }
    }

    /** Numbers all that was committed before the call, and returns how many commits that was. */
    public int catchUp() {
        Optional<Long> last = database.read(sql -> Optional.ofNullable(
                sql.fetchValue(DSL.select(DSL.max(UNNUMBERED_EVENTS.ID)).from(UNNUMBERED_EVENTS))));
        int total = 0;
        for (int taken = COMMITS_PER_BATCH; last.isPresent() && taken == COMMITS_PER_BATCH; total += taken) {
            taken = database.write(sql -> {
                sql.execute("select pg_advisory_xact_lock(?)", LOCK);
                return sql.fetchSingle(NUMBER, last.get(), COMMITS_PER_BATCH).get(0, Integer.class);
            });
        }
        return total;
    }
}
