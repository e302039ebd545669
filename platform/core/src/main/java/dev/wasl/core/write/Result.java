package dev.wasl.core.write;

import dev.wasl.core.order.Order;

/** What a committed input came to. */
public sealed interface Result {
    /** What became of a notice. */
    enum Stored implements Result {
        APPLIED,
        REPEAT,
        PARKED,
        IGNORED,
        UNREADABLE
    }

    /**
     * The order as the request left it, which for a repeated idempotency key is as the first request left it.
     *
     * @param subject the id of the payment, refund or case that answers it
     * @param changed whether the request led to any event
     */
    record Receipt(Order order, String subject, boolean changed) implements Result {}

    record Refused(RuntimeException reason) implements Result {}
}
