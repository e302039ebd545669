package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.BODY_DICTIONARIES;
import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Compresses payments' bodies once they have reached an age. Each is updated in its own row, so an erasure that runs at
 * the same moment, on a host of any release, still deletes it. Loose bodies are left, because erasures search them.
 * Every host may do this at once.
 */
public record BodyCompression(Database database, Clock clock, Duration age) {
    private static final int BATCH_SIZE = 500;

    /** PostgreSQL compresses a larger one by itself, and readers take it in chunks. */
    private static final int MAX_BYTES = 16 << 10;

    /** So many of a batch must share their names for a dictionary to be stored. Fewer would not repay it. */
    private static final int MIN_SHARING = 20;

    public void run() {
        database.read(sql -> sql.fetchValues(DSL.select(MERCHANTS.ID).from(MERCHANTS)))
                .forEach(this::compress);
    }

    /** Goes on from the newest compressed body, which needs no index that the writer would have to keep. */
    private void compress(String merchant) {
        Condition old = RawNotice.bodiesBefore(merchant, clock.instant().minus(age));
        String after = database.read(sql -> sql.select(NOTICE_BODIES.ID)
                        .from(NOTICE_BODIES)
                        .where(old, NOTICE_BODIES.COMPRESSED.isNotNull())
                        .orderBy(NOTICE_BODIES.ID.desc())
                        .limit(1)
                        .fetchOptional(NOTICE_BODIES.ID))
                .orElse("");
        while (!Thread.currentThread().isInterrupted()) {
            Condition next = old.and(NOTICE_BODIES.ID.gt(after));
            List<NoticeBodiesRecord> done = database.writeByKey(pipeline -> compressBatch(pipeline.sql(), next));
            if (done.size() < BATCH_SIZE) {
                return;
            }
            after = done.get(BATCH_SIZE - 1).getId();
        }
    }

    private static List<NoticeBodiesRecord> compressBatch(DSLContext sql, Condition next) {
        List<NoticeBodiesRecord> rows = sql.selectFrom(NOTICE_BODIES)
                .where(next, NOTICE_BODIES.LOOSE.isFalse())
                .and("octet_length({0}) <= {1}", NOTICE_BODIES.BODY, DSL.inline(MAX_BYTES))
                .orderBy(NOTICE_BODIES.ID)
                .limit(DSL.inline(BATCH_SIZE))
                .forNoKeyUpdate()
                .skipLocked()
                .fetch();
        if (rows.isEmpty()) {
            return rows;
        }
        List<BodyDictionary> wanted =
                rows.stream().map(BodyCodec::joined).map(BodyDictionary::of).toList();
        Map<Long, BodyDictionary> stored = store(sql, wanted);
        List<NoticeBodiesRecord> compressed = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            compressed.add(
                    BodyCodec.compress(rows.get(i), stored.get(wanted.get(i).id())));
        }
        Writes writes = new Writes();
        writes.update(
                NOTICE_BODIES,
                compressed,
                List.of(NOTICE_BODIES.MERCHANT, NOTICE_BODIES.ID),
                NOTICE_BODIES.HEADERS,
                NOTICE_BODIES.QUERY,
                NOTICE_BODIES.BODY,
                NOTICE_BODIES.SIZE,
                NOTICE_BODIES.DICTIONARY,
                NOTICE_BODIES.COMPRESSED);
        writes.execute(sql);
        return compressed;
    }

    /** Stores those that enough bodies share, and returns by id all that are stored now. */
    private static Map<Long, BodyDictionary> store(DSLContext sql, List<BodyDictionary> wanted) {
        Map<Long, List<BodyDictionary>> byId =
                wanted.stream().collect(Collectors.groupingBy(BodyDictionary::id, TreeMap::new, Collectors.toList()));
        byId.forEach((id, alike) -> {
            if (alike.size() >= MIN_SHARING) {
                sql.insertInto(BODY_DICTIONARIES)
                        .set(BODY_DICTIONARIES.ID, id)
                        .set(BODY_DICTIONARIES.CONTENT, alike.get(0).content())
                        .onConflictDoNothing()
                        .execute();
            }
        });
        Map<Long, BodyDictionary> stored = new HashMap<>();
        sql.fetch(
                        BODY_DICTIONARIES,
                        BODY_DICTIONARIES.ID.eq(DSL.any(byId.keySet().toArray(Long[]::new))))
                .forEach(row -> stored.put(row.getId(), new BodyDictionary(row.getId(), row.getContent())));
        return stored;
    }
}
