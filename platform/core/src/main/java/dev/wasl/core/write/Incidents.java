package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.CASES;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Query;
import dev.wasl.core.history.Projections;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.request.Caller;
import dev.wasl.core.schema.tables.records.CasesRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jooq.DSLContext;

/** The cases of a batch that belong to no order. Each has a stream of its own, and its row is its lock. */
final class Incidents {
    private final Pipeline pipeline;
    private final Context context;
    private final Instant now;
    private final Journal journal;
    private final FollowUps followUps;
    private final Map<Name, List<Incident>> raised = new TreeMap<>();

    Incidents(Pipeline pipeline, Context context, Instant now, Journal journal, FollowUps followUps) {
        this.pipeline = pipeline;
        this.context = context;
        this.now = now;
        this.journal = journal;
        this.followUps = followUps;
    }

    void raise(String merchant, Incident incident) {
        raised.computeIfAbsent(new Name(merchant, incident.topic()), any -> new ArrayList<>())
                .add(incident);
    }

    Result.Receipt close(Input.Closed closed) {
        DSLContext sql = pipeline.sql();
        Query.lock(CASES, List.of(List.of(closed.merchant(), closed.caseId()))).fetch(sql);
        Order stream = journal.history(sql, new StreamKey(closed.merchant(), closed.caseId()))
                .order();
        Case matter = stream.matter(closed.caseId());
        if (matter.wasResolvedBy(closed.resolution())) {
            return new Result.Receipt(stream, matter.id(), false);
        }
        Event resolved = new Event.CaseResolved(matter.resolved(closed.resolution()));
        // At once, so that trouble later in this batch opens a new case instead of counting on the closed one.
        sql.update(CASES)
                .set(CASES.STATUS, "resolved")
                .where(CASES.MERCHANT.eq(closed.merchant()), CASES.ID.eq(matter.id()))
                .execute();
        if (closed.resolution().action() == Case.Action.RETRY) {
            followUps.retry(closed.merchant(), matter);
        }
        return new Result.Receipt(
                journal.append(stream, List.of(resolved), closed.caller().actor(), null, entry -> {}),
                matter.id(),
                true);
    }

    /** Opens a case for each topic that has none open, and counts the rest. */
    void open() {
        DSLContext sql = pipeline.sql();
        List<Name> once = raised.entrySet().stream()
                .filter(each -> each.getValue().get(0).once())
                .map(Map.Entry::getKey)
                .toList();
        Query.find(CASES, List.of(CASES.MERCHANT, CASES.TOPIC), Name.keys(once), "limit 1")
                .fetch(sql)
                .forEach(earlier -> raised.remove(new Name(earlier.getMerchant(), earlier.getTopic())));
        Map<String, Case> candidates = new HashMap<>();
        List<CasesRecord> rows = new ArrayList<>();
        raised.forEach((topic, incidents) -> {
            Case matter = incidents.get(0).open(context.ids().next("case"), now);
            CasesRecord row = Projections.matter(new StreamKey(topic.merchant(), matter.id()), matter);
            row.setOccurrences(incidents.size());
            candidates.put(matter.id(), matter);
            rows.add(row);
        });
        String count =
                "(merchant, topic) where status = 'open' do update set occurrences = cases.occurrences + excluded.occurrences";
        for (CasesRecord row : Query.insert(CASES, rows, count).fetch(sql)) {
            Case opened = candidates.get(row.getId());
            if (opened != null) {
                journal.append(
                        Order.replay(row.getMerchant(), row.getId(), List.of()),
                        List.of(new Event.CaseOpened(opened)),
                        Caller.WASL.actor(),
                        null,
                        entry -> {});
            }
        }
    }
}
