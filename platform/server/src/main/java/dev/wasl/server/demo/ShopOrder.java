package dev.wasl.server.demo;

import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;

/** An order in the shop's own books. */
public record ShopOrder(
        String name, Product product, Money price, String checkoutUrl, Instant placedAt, List<ReceivedEvent> events) {
    /** An event that reached the shop's endpoint. */
    public record ReceivedEvent(String type, Instant at) {}

    /** The shop sends a parcel for every {@code payment.paid}, and does not ask whether it has sent one already. */
    public long parcels() {
        return events.stream()
                .filter(event -> event.type().equals("payment.paid"))
                .count();
    }
}
