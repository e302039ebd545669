package dev.wasl.core.store;

import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.StreamKey;
import org.jspecify.annotations.Nullable;

/**
 * What a request came to. A repeat with the same idempotency key gets the first request's receipt.
 *
 * @param sequence the number of events in the stream just after the request
 * @param subject the id of what answers it, such as a payment, a refund or a case
 * @param changed whether it led to any event
 * @param order the order at that moment, if the transaction had it; {@link OrderReader#at} finds it either way
 */
public record Receipt(
        StreamKey stream,
        int sequence,
        String subject,
        boolean changed,
        @Nullable Order order) {
    /** For something that has no order. */
    public static Receipt of(String merchant, String id) {
        return new Receipt(StreamKey.of(merchant, id), 0, id, true, null);
    }

    public static Receipt of(Order order, Decision decision) {
        return new Receipt(
                order.key(),
                order.sequence(),
                decision.subject(),
                !decision.events().isEmpty(),
                order);
    }
}
