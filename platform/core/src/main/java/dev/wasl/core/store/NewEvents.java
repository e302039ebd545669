package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.PAYOUTS;

import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.domain.PostingRules;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.core.support.IdGenerator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A transaction's new events, with all that must commit with them: entries, case rows, places in the feed, and jobs. */
final class NewEvents {
    private static final int POSTINGS_VERSION = PostingRules.VERSIONS.size();
    private static final PostingRules POSTINGS = PostingRules.VERSIONS.get(POSTINGS_VERSION - 1);

    private final IdGenerator ids;
    private final Instant now;
    private final FollowUpJobs followUps;
    private final EventFanOut fanOut;
    private final LockedWallets wallets;
    private final StandaloneCases newCases;
    private final List<StoredEvent> events = new ArrayList<>();
    private final List<EntriesRecord> entries = new ArrayList<>();
    private final Map<CaseId, CasesRecord> cases = new LinkedHashMap<>();
    private final Map<String, PayoutsRecord> payouts = new LinkedHashMap<>();

    NewEvents(
            Environment environment,
            Instant now,
            FollowUpJobs followUps,
            LockedWallets wallets,
            StandaloneCases newCases) {
        this.ids = environment.ids();
        this.fanOut = new EventFanOut(environment, now);
        this.now = now;
        this.followUps = followUps;
        this.wallets = wallets;
        this.newCases = newCases;
    }

    /** Returns the order after the events. */
    Order append(Order order, List<Event> decided, String actor, @Nullable String cause) {
        int firstEntry = entries.size();
        Order after = order;
        for (Event event : decided) {
            Order before = after;
            after = before.evolve(event);
            add(
                    new StoredEvent(order.key(), after.sequence(), ids.next("evt"), event, actor, cause, now),
                    event instanceof Event.AboutCharge ? POSTINGS.between(before, after, now) : List.of());
        }
        for (Event event : decided) {
            followUps.followOrderEvent(after, event);
        }
        for (EntriesRecord entry : entries.subList(firstEntry, entries.size())) {
            wallets.overdraft(entry).ifPresent(overdraft -> newCases.add(order.merchant(), overdraft));
        }
        return after;
    }

    void append(StreamKey stream, int sequence, Event event, String actor) {
        StoredEvent stored = new StoredEvent(stream, sequence, ids.next("evt"), event, actor, null, now);
        add(stored, POSTINGS.of(event));
        Projections.payout(stored).ifPresent(row -> payouts.put(row.getId(), row));
        if (event instanceof Event.CaseResolved resolved) {
            followUps.followResolution(stream.merchant(), resolved.supportCase());
        }
    }

    List<StoredEvent> all() {
        return Collections.unmodifiableList(events);
    }

    void write(Writes writes) {
        writes.insert(
                EVENTS,
                events.stream().map(event -> event.toRow(POSTINGS_VERSION)).toList());
        writes.insert(ENTRIES, entries);
        writes.upsert(CASES, cases.values(), CASES.STATUS, CASES.DATA);
        writes.upsert(
                PAYOUTS,
                payouts.values(),
                PAYOUTS.SEQUENCE,
                PAYOUTS.REFERENCE,
                PAYOUTS.STATUS,
                PAYOUTS.DEPOSITED_AT,
                PAYOUTS.DATA);
        FeedSequencer.enqueue(writes, events);
    }

    private void add(StoredEvent stored, List<Posting> postings) {
        events.add(stored);
        for (EntriesRecord entry : Projections.entries(stored, postings)) {
            if (entry.getWallet() != null) {
                wallets.post(entry);
            }
            entries.add(entry);
        }
        if (stored.event() instanceof Event.OfCase changed) {
            cases.put(changed.supportCase().id(), Projections.supportCase(stored.stream(), changed.supportCase()));
            followUps.alertIfOpen(stored.stream().merchant(), changed.supportCase());
        }
        if (stored.type().published()) {
            fanOut.deliveriesOf(stored).forEach(followUps::add);
        }
    }
}
