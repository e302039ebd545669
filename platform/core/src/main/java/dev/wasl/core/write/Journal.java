package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.EVENTS;

import dev.wasl.core.database.Writes;
import dev.wasl.core.history.History;
import dev.wasl.core.history.Projections;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.Sequencer;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** The events of a batch, with all that must commit with them: entries, case rows, places in the feed, and jobs. */
final class Journal {
    private final Context context;
    private final Instant now;
    private final FollowUps followUps;
    private final LockedWallets wallets;
    private final List<Recorded> events = new ArrayList<>();
    private final List<EntriesRecord> entries = new ArrayList<>();
    private final Map<String, CasesRecord> cases = new LinkedHashMap<>();

    Journal(Context context, Instant now, FollowUps followUps, LockedWallets wallets) {
        this.context = context;
        this.now = now;
        this.followUps = followUps;
        this.wallets = wallets;
    }

    /** Returns the order after the events, and tells of each entry that they made. */
    Order append(
            Order order, List<Event> decided, String actor, @Nullable String cause, Consumer<EntriesRecord> posted) {
        StreamKey stream = new StreamKey(order.merchant(), order.id());
        Order after = order;
        for (Event event : decided) {
            Order before = after;
            after = before.evolve(event);
            Recorded recorded =
                    new Recorded(stream, after.sequence(), context.ids().next("evt"), event, actor, cause, now);
            events.add(recorded);
            for (EntriesRecord entry : Projections.entries(before, after, recorded)) {
                if (entry.getWallet() != null) {
                    wallets.post(entry);
                }
                entries.add(entry);
                posted.accept(entry);
            }
            if (event instanceof Event.OfCase changed) {
                cases.put(changed.matter().id(), Projections.matter(stream, changed.matter()));
            }
            if (recorded.type().published()) {
                followUps.publish(recorded);
            }
        }
        for (Event event : decided) {
            if (event instanceof Event.OfPayment ofPayment) {
                followUps.follow(after, ofPayment);
            } else if (event instanceof Event.CaseResolved resolved
                    && !after.payments().isEmpty()) {
                followUps.follow(after, resolved.matter());
            }
        }
        return after;
    }

    List<Recorded> events() {
        return Collections.unmodifiableList(events);
    }

    /** A stream's committed history, followed by what this batch has added to it. */
    History history(DSLContext sql, StreamKey stream) {
        Stream<Recorded> added =
                events.stream().filter(recorded -> recorded.stream().equals(stream));
        return new History(
                stream,
                Stream.concat(History.load(sql, stream).events().stream(), added)
                        .toList());
    }

    void write(Writes writes) {
        writes.insert(EVENTS, events.stream().map(Recorded::toRow).toList());
        writes.insert(ENTRIES, entries);
        writes.upsert(CASES, cases.values(), CASES.STATUS, CASES.DATA);
        Sequencer.enqueue(writes, events, entries);
    }
}
