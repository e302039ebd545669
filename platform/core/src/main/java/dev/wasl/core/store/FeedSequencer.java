package dev.wasl.core.store;

import static dev.wasl.core.schema.Sequences.FEED_POSITIONS;
import static dev.wasl.core.schema.Tables.FEED;
import static dev.wasl.core.schema.Tables.STORED_MERCHANTS;
import static dev.wasl.core.schema.Tables.UNNUMBERED_EVENTS;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.support.Codec;
import java.util.List;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.JSON;
import org.jooq.impl.DSL;

/**
 * Gives public events their places in the feed after they commit. Numbering inside the writing transaction would let
 * a reader pass a position that a slower transaction has yet to commit.
 */
public record FeedSequencer(Database database) {
    private static final BatchStatement<JSON> ENQUEUE = BatchStatement.insert(
            UNNUMBERED_EVENTS, Columns.of(UNNUMBERED_EVENTS.EVENTS, events -> events), insert -> insert);

    private static final long LOCK = 0x7761736c66656564L;
    private static final int COMMITS_PER_BATCH = 500;

    /** The stored form of {@link Unnumbered}. */
    private static final String LIST =
            "rows from (json_to_recordset({0}) as (merchant text, type text, event_id text, stream text, sequence integer)) with ordinality listed";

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
            writes.add(ENQUEUE, List.of(Codec.store(waiting)));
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
                return number(sql, last.get());
            });
        }
        return total;
    }

    /** A later commit of the same order has a higher id, because the id is drawn under the order's lock. */
    private static int number(DSLContext sql, long last) {
        Field<Long> id = UNNUMBERED_EVENTS.ID;
        var oldest = DSL.select(id)
                .from(UNNUMBERED_EVENTS)
                .where(id.le(last))
                .orderBy(id)
                .limit(COMMITS_PER_BATCH);
        var taken = DSL.name("taken")
                .as(DSL.deleteFrom(UNNUMBERED_EVENTS)
                        .where(id.eq(DSL.any(DSL.array(oldest))))
                        .returning(id, UNNUMBERED_EVENTS.EVENTS));
        var events = DSL.select(
                        listed("merchant"),
                        listed("type"),
                        FEED_POSITIONS.nextval(),
                        listed("event_id"),
                        listed("stream"),
                        listed("sequence").coerce(Integer.class),
                        DSL.field(DSL.select(STORED_MERCHANTS.PARTNER)
                                .from(STORED_MERCHANTS)
                                .where(STORED_MERCHANTS.ID.eq(listed("merchant")))))
                .from(taken, DSL.table(LIST, taken.field(UNNUMBERED_EVENTS.EVENTS)))
                // A host of the previous release also queues events without a type, which are not public.
                .where(listed("type").isNotNull())
                .orderBy(taken.field(id), listed("ordinality"));
        var numbered = DSL.name("numbered")
                .as(DSL.insertInto(
                                FEED,
                                FEED.MERCHANT,
                                FEED.TYPE,
                                FEED.POSITION,
                                FEED.EVENT_ID,
                                FEED.STREAM,
                                FEED.SEQUENCE,
                                FEED.PARTNER)
                        .select(events)
                        .returning(FEED.POSITION));
        return sql.with(taken, numbered).selectCount().from(taken).fetchSingle().value1();
    }

    private static Field<String> listed(String name) {
        return DSL.field(DSL.name("listed", name), String.class);
    }
}
