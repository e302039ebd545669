package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CASES;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.CasesRecord;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.IdGenerator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jooq.impl.DSL;

/** A transaction's new cases that belong to no order. Each is a stream of its own, and its row is its lock. */
final class StandaloneCases {
    private static final KeyedQuery<LockKey, CasesRecord> ANY_EARLIER =
            KeyedQuery.find(CASES, LockKey.columns(CASES.MERCHANT, CASES.TOPIC), select -> select.limit(1));
    private static final KeyedQuery<CasesRecord, CasesRecord> OPEN_OR_COUNT = KeyedQuery.insert(
            CASES,
            insert -> insert.onConflict(CASES.MERCHANT, CASES.TOPIC)
                    .where(CASES.STATUS.eq("open"))
                    .doUpdate()
                    .set(CASES.OCCURRENCES, CASES.OCCURRENCES.plus(DSL.excluded(CASES.OCCURRENCES))));

    private final IdGenerator ids;
    private final Instant now;
    private final Map<LockKey, List<NewCase>> byTopic = new TreeMap<>();

    StandaloneCases(IdGenerator ids, Instant now) {
        this.ids = ids;
        this.now = now;
    }

    void add(String merchant, NewCase newCase) {
        byTopic.computeIfAbsent(new LockKey(merchant, newCase.topic()), any -> new ArrayList<>())
                .add(newCase);
    }

    /** Opens a case for each topic that has none open, and counts the rest. */
    void open(Pipeline pipeline, NewEvents events) {
        if (byTopic.isEmpty()) {
            return;
        }
        List<LockKey> once = byTopic.entrySet().stream()
                .filter(each -> each.getValue().get(0).once())
                .map(Map.Entry::getKey)
                .toList();
        ANY_EARLIER
                .fetch(pipeline.sql(), once)
                .forEach(earlier -> byTopic.remove(new LockKey(earlier.getMerchant(), earlier.getTopic())));
        Map<String, Case> candidates = new HashMap<>();
        List<CasesRecord> rows = new ArrayList<>();
        byTopic.forEach((topic, same) -> {
            Case opened = same.get(0).open(new CaseId(ids.next("case")), topic.name(), now);
            candidates.put(opened.id().value(), opened);
            rows.add(Projections.supportCase(
                            StreamKey.of(topic.merchant(), opened.id().value()), opened)
                    .setOccurrences(same.size()));
        });

        for (CasesRecord row : OPEN_OR_COUNT.fetch(pipeline.sql(), rows)) {
            Case opened = candidates.get(row.getId());
            if (opened != null) {
                events.append(
                        StreamKey.of(row.getMerchant(), row.getId()),
                        1,
                        new Event.CaseOpened(opened),
                        Caller.WASL.actor());
            }
        }
    }
}
