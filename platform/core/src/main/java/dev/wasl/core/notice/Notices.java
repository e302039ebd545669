package dev.wasl.core.notice;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;

import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.schema.tables.records.NoticeBodiesRecord;
import dev.wasl.core.schema.tables.records.NoticesRecord;
import dev.wasl.core.text.Names;
import dev.wasl.core.write.Evidence;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The stored evidence. */
public final class Notices {
    /** The body, headers and query are null once they have been erased. The hash is of the body as it arrived. */
    public record NoticeView(
            String id,
            String source,
            @Nullable String bodyBase64,
            @Nullable Map<String, String> headers,
            @Nullable String query,
            Instant receivedAt,
            String sha256,
            boolean altered) {}

    private final Database database;
    private final Stories stories;

    public Notices(Database database, Stories stories) {
        this.database = database;
        this.stories = stories;
    }

    /** Oldest first. */
    public List<NoticeView> of(String merchant, String payment, Set<Evidence.Source> sources) {
        stories.ofPayment(merchant, payment);
        return database.read(sql -> sql.select(NOTICES, NOTICE_BODIES)
                .from(PAYMENT_NOTICES)
                .join(NOTICES)
                .on(NOTICES.MERCHANT.eq(merchant), NOTICES.ID.eq(PAYMENT_NOTICES.NOTICE_ID))
                .leftJoin(NOTICE_BODIES)
                .on(NOTICE_BODIES.MERCHANT.eq(merchant), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID))
                .where(PAYMENT_NOTICES.MERCHANT.eq(merchant), PAYMENT_NOTICES.PAYMENT_ID.eq(payment))
                .and(NOTICES.SOURCE.in(sources.stream().map(Names::of).toList()))
                .orderBy(NOTICES.BODY_ID)
                .fetch(row -> view(row.value1(), row.value2())));
    }

    private static NoticeView view(NoticesRecord row, NoticeBodiesRecord body) {
        Notice kept = body.getId() == null ? null : new Evidence(row, body).notice();
        return new NoticeView(
                row.getId(),
                row.getSource(),
                kept == null ? null : Base64.getEncoder().encodeToString(kept.body()),
                kept == null ? null : kept.headers(),
                kept == null ? null : kept.query(),
                row.getReceivedAt(),
                row.getSha256(),
                row.getAltered());
    }
}
