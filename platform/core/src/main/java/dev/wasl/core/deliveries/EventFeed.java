package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.FEED;

import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.schema.tables.records.FeedRecord;
import dev.wasl.core.store.FeedSequencer;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.StoredEvent;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.spi.InvalidField;
import java.util.Comparator;
import java.util.List;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** The events for apps that would rather poll. A reader that follows {@code after} misses none. */
public record EventFeed(Database database, OrderReader orderReader, FeedSequencer sequencer, PublicUrls urls) {

    public StreamedPage<EventView> list(
            String merchant, @Nullable PaymentId payment, @Nullable String type, Page.Request page) {
        return payment == null
                ? numbered(FEED.MERCHANT, merchant, types(type), page)
                : ofPayment(merchant, payment, types(type), page);
    }

    /** The events of all a partner's merchants, in one order. */
    public StreamedPage<EventView> ofPartner(String partner, @Nullable String type, Page.Request page) {
        return numbered(FEED.PARTNER, partner, types(type), page);
    }

    private static List<String> types(@Nullable String type) {
        if (type != null && !EventType.PUBLISHED.contains(type)) {
            throw new InvalidField("type", "must be one of " + EventType.PUBLISHED);
        }
        return type == null ? EventType.PUBLISHED : List.of(type);
    }

    private StreamedPage<EventView> numbered(
            Field<String> ownerColumn, String owner, List<String> types, Page.Request page) {
        sequencer.catchUp();
        List<FeedRecord> rows = database
                .read(sql -> {
                    long after = page.after() == null
                            ? 0
                            : sql.fetchOptional(FEED, ownerColumn.eq(owner), FEED.EVENT_ID.eq(page.after()))
                                    .orElseThrow(page::unknownCursor)
                                    .getPosition();
                    // One index serves a single type and, merged, all of them.
                    return KeyedQuery.find(
                                    FEED,
                                    Columns.of(FEED.TYPE, (String type) -> type).and(ownerColumn, any -> owner),
                                    select -> select.and(FEED.POSITION.gt(after))
                                            .orderBy(FEED.POSITION)
                                            .limit(page.toFetch()))
                            .fetch(sql, types);
                })
                .stream()
                .sorted(Comparator.comparing(FeedRecord::getPosition))
                .limit(page.toFetch())
                .toList();
        return orderReader.show(
                page.page(rows, FeedRecord::getEventId),
                row -> StreamKey.of(row.getMerchant(), row.getStream()),
                (storedOrder, row) -> EventView.of(storedOrder, row.getSequence(), urls));
    }

    /** Straight from the order's stream, which needs no numbering. */
    private StreamedPage<EventView> ofPayment(
            String merchant, PaymentId payment, List<String> types, Page.Request page) {
        StoredOrder storedOrder = orderReader.ofPayment(merchant, payment);
        Page<StoredEvent> events = page.pageOfAll(
                storedOrder.history().events(),
                StoredEvent::id,
                recorded -> types.contains(recorded.type().code())
                        && payment.equals(recorded.event().payment()));
        return StreamedPage.of(events, recorded -> EventView.of(storedOrder, recorded.sequence(), urls));
    }
}
