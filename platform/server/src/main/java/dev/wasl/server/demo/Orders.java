package dev.wasl.server.demo;

import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Json;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** The shop's books, in memory. All that it knows of payments comes from the API and from signed events. */
final class Orders {
    private static final int KEPT = 1000;
    private static final Map<String, String> CUSTOMER =
            Map.of("name", "Demo Customer", "email", "customer@example.com", "phone", "010 0123 4567");

    private final WaslClient wasl;
    private final String shopUrl;
    private final Clock clock;
    private final AtomicInteger numbers = new AtomicInteger(1000);
    private final Map<String, ShopOrder> orders = new LinkedHashMap<>();
    /** By order and then by event id, since a delivery may be repeated, and may even outrun the answer to the POST. */
    private final Map<String, Map<String, ShopOrder.ReceivedEvent>> received = new HashMap<>();

    Orders(WaslClient wasl, String shopUrl, Clock clock) {
        this.wasl = wasl;
        this.shopUrl = shopUrl;
        this.clock = clock;
    }

    ShopOrder place(Product product, String provider, Language language) {
        String name = "B-" + numbers.incrementAndGet();
        synchronized (this) {
            received.put(name, new LinkedHashMap<>());
        }
        Json payment = wasl.post(
                "/v1/payments",
                Map.of(
                        "provider",
                        provider,
                        "order",
                        name,
                        "amount",
                        product.price().minor(),
                        "currency",
                        product.price().currency().getCurrencyCode(),
                        "customer",
                        CUSTOMER,
                        "description",
                        product.nameIn(new Messages("demo", language)),
                        "locale",
                        language.code(),
                        "return_url",
                        shopUrl + Storefront.pathOf(name, language)));
        return keep(new ShopOrder(
                name,
                product,
                provider,
                payment.get("id").text(),
                payment.get("checkout_url").text(),
                clock.instant(),
                List.of()));
    }

    private synchronized ShopOrder keep(ShopOrder order) {
        orders.put(order.name(), order);
        if (orders.size() > KEPT) {
            String oldest = orders.keySet().iterator().next();
            orders.remove(oldest);
            received.remove(oldest);
        }
        return order;
    }

    /** Events of orders that the shop did not place are ignored. */
    synchronized void receive(Json event) {
        event.get("data.order")
                .optionalText()
                .map(received::get)
                .ifPresent(events -> events.putIfAbsent(
                        event.get("id").text(),
                        new ShopOrder.ReceivedEvent(event.get("type").text(), clock.instant())));
    }

    synchronized Optional<ShopOrder> find(String name) {
        return Optional.ofNullable(orders.get(name)).map(this::withEvents);
    }

    /** Newest first. */
    synchronized List<ShopOrder> latest(int most) {
        List<ShopOrder> all = new ArrayList<>(orders.values());
        Collections.reverse(all);
        return all.stream().limit(most).map(this::withEvents).toList();
    }

    String statusOf(ShopOrder order) {
        return wasl.get("/v1/payments/" + order.payment()).get("status").text();
    }

    /** When Wasl stored each message from the gateway, of a source: {@code notice} or {@code inquiry}. */
    List<Instant> evidenceOf(ShopOrder order, String source) {
        return wasl.get("/v1/payments/" + order.payment() + "/notices?source=" + source).get("data").list().stream()
                .map(notice -> Instant.parse(notice.get("received_at").text()))
                .toList();
    }

    private ShopOrder withEvents(ShopOrder order) {
        return new ShopOrder(
                order.name(),
                order.product(),
                order.provider(),
                order.payment(),
                order.checkoutUrl(),
                order.placedAt(),
                List.copyOf(received.getOrDefault(order.name(), Map.of()).values()));
    }
}
