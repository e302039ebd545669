package dev.wasl.core.privacy;

import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.database.Database;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;

/** Finds a customer in the bodies that belong to no payment, by an index that is filled in the background. */
public record LooseBodies(Database database) {
    private static final int BATCH_SIZE = 200;
    private static final int MAX_INDEXED_BYTES = 64 << 10;

    private static final Field<byte[]> CONTENT =
            DSL.field("({0} || convert_to({1}, 'UTF8'))", byte[].class, NOTICE_BODIES.BODY, NOTICE_BODIES.QUERY);

    private static final Condition UNINDEXED =
            DSL.condition(NOTICE_BODIES.LOOSE).and(NOTICE_BODIES.MENTIONS.isNull());

    /** Returns whether there may be more. */
    private static boolean indexBatch(DSLContext sql) {
        Field<byte[]> start = DSL.field("substring({0} for {1})", byte[].class, CONTENT, DSL.inline(MAX_INDEXED_BYTES));
        List<Query> updates = sql.select(NOTICE_BODIES.MERCHANT, NOTICE_BODIES.ID, start)
                .from(NOTICE_BODIES)
                .where(UNINDEXED)
                .limit(DSL.inline(BATCH_SIZE))
                .forNoKeyUpdate()
                .skipLocked()
                .fetch(row -> DSL.update(NOTICE_BODIES)
                        .set(
                                NOTICE_BODIES.MENTIONS,
                                row.value3().length < MAX_INDEXED_BYTES
                                        ? Mentions.keysOf(row.value1(), row.value3())
                                        : new Integer[] {Mentions.ANYTHING})
                        .where(NOTICE_BODIES.MERCHANT.eq(row.value1()), NOTICE_BODIES.ID.eq(row.value2())));
        updates.forEach(sql::execute);
        return updates.size() == BATCH_SIZE;
    }

    /** Every host may do this at once. */
    public void index() {
        boolean more = database.read(sql -> sql.fetchExists(NOTICE_BODIES, UNINDEXED));
        while (more && !Thread.currentThread().isInterrupted()) {
            more = database.writeByKey(pipeline -> indexBatch(pipeline.sql()));
        }
    }

    /** The ids of those that hold one of the texts, in either case. Any that is not yet indexed is read. */
    List<String> holding(String merchant, List<String> texts) {
        Select<Record1<String>> candidates = DSL.select(NOTICE_BODIES.ID)
                .from(NOTICE_BODIES)
                .where(NOTICE_BODIES.MERCHANT.eq(merchant), UNINDEXED)
                .unionAll(withKeys(Mentions.ANYTHING));
        for (String text : texts) {
            candidates = candidates.unionAll(withKeys(Mentions.keysOf(merchant, text.getBytes(UTF_8))));
        }
        Condition matches = DSL.and(
                NOTICE_BODIES.MERCHANT.eq(merchant),
                NOTICE_BODIES.ID.eq(DSL.any(DSL.array(candidates))),
                DSL.or(texts.stream()
                        .map(text -> DSL.position(folded(CONTENT), folded(DSL.val(text.getBytes(UTF_8))))
                                .gt(0))
                        .toList()));
        return texts.isEmpty()
                ? List.of()
                : database.read(sql -> sql.fetchValues(
                        DSL.select(NOTICE_BODIES.ID).from(NOTICE_BODIES).where(matches)));
    }

    private static Select<Record1<String>> withKeys(Integer... keys) {
        return DSL.select(NOTICE_BODIES.ID).from(NOTICE_BODIES).where(NOTICE_BODIES.MENTIONS.contains(keys));
    }

    private static Field<String> folded(Field<byte[]> bytes) {
        return DSL.lower(DSL.field("encode({0}, 'escape')", String.class, bytes));
    }
}
