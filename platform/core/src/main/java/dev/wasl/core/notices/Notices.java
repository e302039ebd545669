package dev.wasl.core.notices;

import static dev.wasl.core.schema.Tables.NOTICES;
import static dev.wasl.core.schema.Tables.NOTICE_BODIES;
import static dev.wasl.core.schema.Tables.PAYMENT_NOTICES;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.RawNotice;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.SortField;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * One payment's stored evidence, oldest first. There may be any amount of it, so it is read a little at a time, and no
 * connection is held in between.
 */
public final class Notices implements Iterable<StoredNotice> {
    private static final int FETCH_SIZE = 500;
    private static final Table<?> ATTACHED = PAYMENT_NOTICES
            .join(NOTICES)
            .on(NOTICES.MERCHANT.eq(PAYMENT_NOTICES.MERCHANT), NOTICES.ID.eq(PAYMENT_NOTICES.NOTICE_ID));
    private static final Field<Integer> SIZE = DSL.coalesce(
            DSL.field(DSL.select(DSL.field(
                            "coalesce(octet_length({0}::text) + octet_length({1}) + octet_length({2}), {3})",
                            Integer.class,
                            NOTICE_BODIES.HEADERS,
                            NOTICE_BODIES.QUERY,
                            NOTICE_BODIES.BODY,
                            NOTICE_BODIES.SIZE))
                    .from(NOTICE_BODIES)
                    .where(NOTICE_BODIES.MERCHANT.eq(NOTICES.MERCHANT), NOTICE_BODIES.ID.eq(NOTICES.BODY_ID))),
            0);

    /** The body is read as it is written out, once. */
    public record NoticeView(
            String id,
            @Schema(implementation = RawNotice.Source.class) String source,

            @Schema(description = "Null once erased, as are the headers and the query.", implementation = String.class)
            NoticeContent.@Nullable Base64Body bodyBase64,

            @Nullable Map<String, String> headers,
            @Nullable String query,
            Instant receivedAt,

            @Schema(description = "Of the body as it arrived.", pattern = "^[0-9a-f]{64}$")
            String sha256,

            @Schema(description = "Whether something was taken out of the stored body.")
            boolean altered) {}

    private final Database database;
    private final String merchant;
    private final Condition ofPayment;

    public Notices(Database database, String merchant, String payment, Set<RawNotice.Source> sources) {
        this.database = database;
        this.merchant = merchant;
        this.ofPayment = DSL.and(
                PAYMENT_NOTICES.MERCHANT.eq(merchant),
                PAYMENT_NOTICES.PAYMENT_ID.eq(payment),
                NOTICES.SOURCE.in(sources.stream().map(EnumNames::of).toList()));
    }

    public int count() {
        return database.read(sql -> sql.fetchCount(ATTACHED, ofPayment));
    }

    public Page<StoredNotice> page(Page.Request page) {
        String after = page.after() == null
                ? ""
                : find(page.after()).orElseThrow(page::unknownCursor).bodyId();
        return page.page(after(after, page.toFetch()), StoredNotice::id);
    }

    public Optional<StoredNotice> find(String id) {
        return findAll(List.of(id)).stream().findFirst();
    }

    public List<StoredNotice> findAll(Collection<String> ids) {
        return fetch(NOTICES.ID.in(ids), NOTICES.BODY_ID.asc(), ids.size());
    }

    /** Newest first. */
    public List<StoredNotice> latest(int limit) {
        return fetch(DSL.noCondition(), NOTICES.BODY_ID.desc(), limit);
    }

    @Override
    public Iterator<StoredNotice> iterator() {
        return new Iterator<>() {
            private List<StoredNotice> fetched = after("", FETCH_SIZE);
            private int position;

            @Override
            public boolean hasNext() {
                if (position == FETCH_SIZE) {
                    fetched = after(fetched.get(position - 1).bodyId(), FETCH_SIZE);
                    position = 0;
                }
                return position < fetched.size();
            }

            @Override
            public StoredNotice next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return fetched.get(position++);
            }
        };
    }

    /** Empty once it has been erased. */
    public Optional<NoticeContent> open(StoredNotice notice) {
        return NoticeContent.open(database, merchant, notice.bodyId());
    }

    /** Each is opened only when its turn comes. */
    public Iterator<NoticeView> views(Iterable<StoredNotice> notices) {
        return StreamSupport.stream(notices.spliterator(), false)
                .map(this::view)
                .iterator();
    }

    private NoticeView view(StoredNotice notice) {
        NoticeContent content = open(notice).orElse(null);
        return new NoticeView(
                notice.id(),
                notice.source(),
                content == null ? null : new NoticeContent.Base64Body(content.body()),
                content == null ? null : content.headers(),
                content == null ? null : content.query(),
                notice.receivedAt(),
                notice.sha256(),
                notice.altered());
    }

    private List<StoredNotice> after(String bodyId, int limit) {
        return fetch(NOTICES.BODY_ID.gt(bodyId), NOTICES.BODY_ID.asc(), limit);
    }

    private List<StoredNotice> fetch(Condition wanted, SortField<String> order, int limit) {
        return database.read(sql -> sql.select(
                        NOTICES.ID,
                        NOTICES.SOURCE,
                        NOTICES.RECEIVED_AT,
                        NOTICES.SHA256,
                        NOTICES.ALTERED,
                        NOTICES.BODY_ID,
                        SIZE)
                .from(ATTACHED)
                .where(ofPayment, wanted)
                .orderBy(order)
                .limit(limit)
                .fetch(Records.mapping(StoredNotice::new)));
    }
}
