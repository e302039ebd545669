package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import dev.wasl.core.schema.tables.records.NoticesRecord;
import dev.wasl.core.schema.tables.records.PaymentNoticesRecord;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Stores a batch's evidence, each repeat once, and notes which payments it concerns. */
final class NewNotices {
    private static final KeyedQuery<NoticesRecord, NoticesRecord> INSERT_NEW =
            KeyedQuery.insert(NOTICES, insert -> insert.onConflictDoNothing()).only(NOTICES.ID);

    private final Set<String> unseen = new HashSet<>();
    private final List<NoticeBodiesRecord> bodies = new ArrayList<>();
    private final List<PaymentNoticesRecord> attachments = new ArrayList<>();

    NewNotices(Pipeline pipeline, List<RawNotice> rawNotice) {
        Map<String, RawNotice> sorted = new TreeMap<>();
        rawNotice.forEach(each -> sorted.putIfAbsent(each.id(), each));
        List<NoticesRecord> rows = sorted.values().stream().map(RawNotice::row).toList();
        pipeline.read(INSERT_NEW, rows, inserted -> {
            unseen.add(inserted.getId());
            bodies.add(requireNonNull(sorted.get(inserted.getId())).body());
        });
    }

    /** True once for each notice that was not stored before. */
    boolean takeIfNew(RawNotice rawNotice) {
        return unseen.remove(rawNotice.id());
    }

    void attach(String merchant, String payment, String notice) {
        attachments.add(new PaymentNoticesRecord()
                .setMerchant(merchant)
                .setPaymentId(payment)
                .setNoticeId(notice));
    }

    void write(Writes writes) {
        writes.insert(NOTICE_BODIES, bodies);
        writes.insertNew(PAYMENT_NOTICES, attachments);
    }
}
