package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.UNNUMBERED_EVENTS;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.UnnumberedEventsRecord;
import dev.wasl.core.text.Codec;
import java.util.List;
import java.util.Optional;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * Gives public events their places in the feed after they commit. Numbering inside the writing transaction would let
 * a reader pass a position that a slower transaction has yet to commit.
 */
public final class Sequencer {
    private static final long LOCK = 0x7761736c66656564L;
    private static final int COMMITS_AT_ONCE = 500;

    /** A later commit of the same order has a higher id, because the id is drawn under the order's lock. */
    private static final String NUMBER = """
            with taken as (
                delete from wasl.unnumbered_events
                where id = any(array(select id from wasl.unnumbered_events where id <= ? order by id limit ?))
                returning id, events),
            numbered as (
                insert into wasl.feed (merchant, type, position, event_id, stream, sequence)
                select e.merchant, e.type, nextval('wasl.feed_positions'), e.event_id, e.stream, e.sequence
                from taken, rows from (json_to_recordset(events) as (merchant text, type text, event_id text, stream text, sequence integer))
                    with ordinality e(merchant, type, event_id, stream, sequence, place)
                order by taken.id, e.place)
            select count(*) from taken""";

    private record Unnumbered(String merchant, String type, String eventId, String stream, int sequence) {}

    private final Database database;

    public Sequencer(Database database) {
        this.database = database;
    }

    public static void enqueue(Writes writes, List<Recorded> events) {
        List<Unnumbered> published = events.stream()
                .filter(recorded -> recorded.type().published())
                .map(recorded -> new Unnumbered(
                        recorded.stream().merchant(),
                        recorded.type().name(),
                        recorded.id(),
                        recorded.stream().id(),
                        recorded.sequence()))
                .toList();
        if (!published.isEmpty()) {
            List<Field<?>> column = List.of(UNNUMBERED_EVENTS.EVENTS);
            writes.add(
                    "insert into wasl.unnumbered_events (events) select * from " + Writes.unnest(column),
                    column,
                    List.of(new UnnumberedEventsRecord(null, Codec.store(published))));
        }
    }

    /** Numbers all that was committed before the call, and returns how many commits that was. */
    public int catchUp() {
        Optional<Long> last = database.read(sql -> Optional.ofNullable(
                sql.fetchValue(DSL.select(DSL.max(UNNUMBERED_EVENTS.ID)).from(UNNUMBERED_EVENTS))));
        int total = 0;
        for (int taken = COMMITS_AT_ONCE; last.isPresent() && taken == COMMITS_AT_ONCE; total += taken) {
            taken = database.write(sql -> {
                sql.execute("select pg_advisory_xact_lock(?)", LOCK);
                return sql.fetchSingle(NUMBER, last.get(), COMMITS_AT_ONCE).get(0, Integer.class);
            });
        }
        return total;
    }
}
