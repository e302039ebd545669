package dev.wasl.core.history;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.order.Order;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jooq.DSLContext;

/** An order's history with its payments' details: all that is needed to show any of it. */
public record Story(History history, Order order, Map<String, Details> details) {
    public static Map<StreamKey, Story> load(DSLContext sql, Collection<StreamKey> streams) {
        Map<StreamKey, Order> orders = new HashMap<>();
        Map<StreamKey, History> histories = History.load(sql, streams);
        histories.forEach((stream, history) -> orders.put(stream, history.order()));
        Map<String, Details> details = Details.load(sql, orders.values());
        Map<StreamKey, Story> stories = new HashMap<>();
        orders.forEach((stream, order) ->
                stories.put(stream, new Story(requireNonNull(histories.get(stream)), order, details)));
        return stories;
    }

    public Details detailsOf(String payment) {
        return details.getOrDefault(payment, Details.NONE);
    }
}
