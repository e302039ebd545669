package dev.wasl.core.event;

import static dev.wasl.core.schema.Tables.FEED;

import dev.wasl.core.database.Database;
import dev.wasl.core.database.Query;
import dev.wasl.core.history.Recorded;
import dev.wasl.core.history.Sequencer;
import dev.wasl.core.history.Stories;
import dev.wasl.core.history.Story;
import dev.wasl.core.history.StreamKey;
import dev.wasl.core.order.EventType;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.StreamedPage;
import dev.wasl.core.schema.tables.records.FeedRecord;
import dev.wasl.core.view.EventView;
import dev.wasl.core.view.PublicUrls;
import dev.wasl.spi.InvalidField;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events for apps that would rather poll. A reader that follows {@code after} misses none. */
public final class Feed {
    private final Database database;
    private final Stories stories;
    private final Sequencer sequencer;
    private final PublicUrls urls;

    public Feed(Database database, Stories stories, Sequencer sequencer, PublicUrls urls) {
        this.database = database;
        this.stories = stories;
        this.sequencer = sequencer;
        this.urls = urls;
    }

    public StreamedPage<EventView> list(
            String merchant, @Nullable String payment, @Nullable String type, Page.Request page) {
        if (type != null && !EventType.PUBLISHED.contains(type)) {
            throw new InvalidField("type", "must be one of " + EventType.PUBLISHED);
        }
        List<String> types = type == null ? EventType.PUBLISHED : List.of(type);
        return payment == null ? ofMerchant(merchant, types, page) : ofPayment(merchant, payment, types, page);
    }

    private StreamedPage<EventView> ofMerchant(String merchant, List<String> types, Page.Request page) {
        sequencer.catchUp();
        List<FeedRecord> rows = database
                .read(sql -> {
                    long after = page.after() == null
                            ? 0
                            : sql.fetchOptional(FEED, FEED.MERCHANT.eq(merchant), FEED.EVENT_ID.eq(page.after()))
                                    .orElseThrow(page::unknownCursor)
                                    .getPosition();
                    // One index serves a single type and, merged, all of them.
                    return Query.find(
                                    FEED,
                                    List.of(FEED.MERCHANT, FEED.TYPE),
                                    types.stream()
                                            .map(type -> List.of(merchant, type))
                                            .toList(),
                                    "and t.position > " + after + " order by t.position limit " + page.toFetch())
                            .fetch(sql);
                })
                .stream()
                .sorted(Comparator.comparing(FeedRecord::getPosition))
                .limit(page.toFetch())
                .toList();
        return stories.show(
                page.page(rows, FeedRecord::getEventId),
                row -> new StreamKey(merchant, row.getStream()),
                (story, row) -> EventView.of(story, row.getSequence(), urls));
    }

    /** Straight from the order's stream, which needs no numbering. */
    private StreamedPage<EventView> ofPayment(String merchant, String payment, List<String> types, Page.Request page) {
        Story story = stories.ofPayment(merchant, payment);
        Page<Recorded> events = page.pageOfAll(
                story.history().events(),
                Recorded::id,
                recorded -> types.contains(recorded.type().name())
                        && payment.equals(recorded.event().payment()));
        return StreamedPage.of(events, recorded -> EventView.of(story, recorded.sequence(), urls));
    }
}
