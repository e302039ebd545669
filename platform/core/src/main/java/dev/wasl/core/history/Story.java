package dev.wasl.core.history;

import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jooq.DSLContext;

/** An order's history with its payments' details: all that is needed to show any of it. */
public record Story(History history, Order order, Function<String, Details> details) {
    /** Nearly every order has fewer. It bounds the memory that a read of hundreds of orders takes. */
    private static final int MAX_SHARED_EVENTS = 32;

    /** In two statements. An order that is long or unreadable is left out, and must be read alone. */
    static Map<StreamKey, Story> loadTogether(DSLContext sql, Collection<StreamKey> streams) {
        Map<StreamKey, Story> stories = new HashMap<>();
        History.rows(sql, Set.copyOf(streams), "order by t.sequence limit " + MAX_SHARED_EVENTS).stream()
                .collect(Collectors.groupingBy(row -> new StreamKey(row.getMerchant(), row.getStream())))
                .forEach((stream, rows) -> {
                    if (rows.size() < MAX_SHARED_EVENTS) {
                        try {
                            History history = History.of(stream, rows);
                            stories.put(stream, new Story(history, history.order(), payment -> Details.NONE));
                        } catch (RuntimeException damaged) {
                            // Reading it alone fails again, for its own reader only.
                        }
                    }
                });
        Map<String, PaymentDetailsRecord> details =
                Details.rows(sql, stories.values().stream().map(Story::order).toList());
        stories.replaceAll((stream, story) -> story.withOwn(details));
        return stories;
    }

    /** It keeps no other order's rows, and parses its own only when asked, since parsed metadata is far larger. */
    private Story withOwn(Map<String, PaymentDetailsRecord> details) {
        Map<String, PaymentDetailsRecord> own = new HashMap<>();
        order.payments().forEach(payment -> own.put(payment.id(), details.get(payment.id())));
        return new Story(history, order, payment -> Details.of(own.get(payment)));
    }

    /** For a long order this reads the database, so the caller must hold no connection. */
    public Details detailsOf(String payment) {
        return details.apply(payment);
    }
}
