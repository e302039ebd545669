package dev.wasl.fawry;

import java.util.Locale;
import java.util.Optional;

/** The statuses whose meaning is certain. {@code DELIVERED} is not one: nothing says that it implies payment. */
enum OrderStatus {
    UNPAID,
    UNDER_WAY,
    FAILED,
    CLOSED,
    PAID,
    PARTLY_REFUNDED,
    REFUNDED;

    /** No word here may begin another, or letters could move between a signed status and the method after it. */
    static Optional<OrderStatus> of(String word) {
        return Optional.ofNullable(
                switch (word.toUpperCase(Locale.ROOT)) {
                    case "NEW", "UNPAID" -> UNPAID;
                    case "PENDING", "AUTHORIZED" -> UNDER_WAY;
                    case "FAILED" -> FAILED;
                    case "EXPIRED", "CANCELED", "CANCELLED" -> CLOSED;
                    case "PAID" -> PAID;
                    case "PARTIAL_REFUNDED" -> PARTLY_REFUNDED;
                    case "REFUNDED" -> REFUNDED;
                    default -> null;
                });
    }
}
