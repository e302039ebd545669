package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.BatchStatement;
import dev.wasl.core.database.Columns;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import dev.wasl.core.schema.tables.records.NoticesRecord;
import dev.wasl.core.schema.tables.records.PaymentNoticesRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Stores a batch's evidence, each repeat once, and notes which payments it concerns. */
final class NewNotices {
    private static final KeyedQuery<NoticesRecord, NoticesRecord> INSERT_NEW =
            KeyedQuery.insert(NOTICES, insert -> insert.onConflictDoNothing()).only(NOTICES.ID);

    private static final BatchStatement<NoticeBodiesRecord> INSERT_BODIES = BatchStatement.insert(
            NOTICE_BODIES,
            Columns.of(
                    NOTICE_BODIES,
                    List.of(
                            NOTICE_BODIES.MERCHANT,
                            NOTICE_BODIES.ID,
                            NOTICE_BODIES.HEADERS,
                            NOTICE_BODIES.QUERY,
                            NOTICE_BODIES.BODY,
                            NOTICE_BODIES.LOOSE)),
            insert -> insert);
    private static final BatchStatement<LockKey> NO_LONGER_LOOSE = noLongerLoose();

    private final Set<String> unseen = new HashSet<>();
    /** By notice. Each is loose until it is attached to a payment. */
    private final Map<String, NoticeBodiesRecord> bodies = new LinkedHashMap<>();

    private final Set<LockKey> attachedLater = new HashSet<>();
    private final List<PaymentNoticesRecord> attachments = new ArrayList<>();

    NewNotices(Pipeline pipeline, List<RawNotice> rawNotice) {
        Map<String, RawNotice> sorted = new TreeMap<>();
        rawNotice.forEach(each -> sorted.putIfAbsent(each.id(), each));
        List<NoticesRecord> rows = sorted.values().stream().map(RawNotice::row).toList();
        pipeline.read(INSERT_NEW, rows, inserted -> {
            unseen.add(inserted.getId());
            bodies.put(
                    inserted.getId(),
                    requireNonNull(sorted.get(inserted.getId())).body().setLoose(true));
        });
    }

    /** True once for each notice that was not stored before. */
    boolean takeIfNew(RawNotice rawNotice) {
        return unseen.remove(rawNotice.id());
    }

    void attach(String merchant, String payment, String notice) {
        NoticeBodiesRecord body = bodies.get(notice);
        if (body == null) {
            attachedLater.add(new LockKey(merchant, notice));
        } else {
            body.setLoose(false);
        }
        attachments.add(new PaymentNoticesRecord()
                .setMerchant(merchant)
                .setPaymentId(payment)
                .setNoticeId(notice));
    }

    void write(Writes writes) {
        writes.add(INSERT_BODIES, bodies.values());
        writes.add(NO_LONGER_LOOSE, attachedLater);
        writes.insertNew(PAYMENT_NOTICES, attachments);
    }

    private static BatchStatement<LockKey> noLongerLoose() {
        Columns<LockKey> notice = LockKey.columns(NOTICES.MERCHANT, NOTICES.ID);
        Table<?> stored =
                Columns.forEachRow(DSL.select(NOTICES.BODY_ID).from(NOTICES).where(notice.equalGiven()));
        return new BatchStatement<>(
                notice,
                DSL.update(NOTICE_BODIES)
                        .set(NOTICE_BODIES.LOOSE, false)
                        .setNull(NOTICE_BODIES.MENTIONS)
                        .where(
                                NOTICE_BODIES.MERCHANT.eq(DSL.any(DSL.array(DSL.select(Columns.given(NOTICES.MERCHANT))
                                        .from(notice.batch())))),
                                NOTICE_BODIES.ID.eq(DSL.any(DSL.array(DSL.select(Columns.found(NOTICES.BODY_ID))
                                        .from(notice.batch(), stored)))),
                                NOTICE_BODIES.LOOSE.isTrue()));
    }
}
