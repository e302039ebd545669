package dev.wasl.server.demo;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The shop's books, in memory. All that it knows of payments comes from the API and from signed events. */
final class Orders {
    private static final int KEPT = 1000;
    private static final Duration TIME_TO_PAY = Duration.ofMinutes(15);
    static final Checkouts.Customer CUSTOMER =
            new Checkouts.Customer("Demo Customer", "customer@example.com", "+201001234567");

    private final WaslClient wasl;
    private final String shopUrl;
    private final Clock clock;
    private final Cache<String, String> namesByCart =
            Caffeine.newBuilder().maximumSize(KEPT).build();
    private final AtomicInteger numbers = new AtomicInteger(1000);
    private final Map<String, ShopOrder> orders = new LinkedHashMap<>();
    /** By order and then by event id, since a delivery may be repeated, and may even outrun the answer to the POST. */
    private final Map<String, Map<String, ShopOrder.ReceivedEvent>> received = new HashMap<>();

    Orders(WaslClient wasl, String shopUrl, Clock clock) {
        this.wasl = wasl;
        this.shopUrl = shopUrl;
        this.clock = clock;
    }

    /**
     * A cart keeps its order's name, and Wasl answers a repeated request with the same order, so a double click buys once.
     *
     * @param only null to let the payer choose among all gateways
     */
    ShopOrder place(String cart, Product product, @Nullable ShopGateway only, Language language) {
        String name = namesByCart.get(cart + " " + product + " " + only, any -> "B-" + numbers.incrementAndGet());
        synchronized (this) {
            if (orders.containsKey(name)) {
                return withEvents(orders.get(name));
            }
            received.putIfAbsent(name, new LinkedHashMap<>());
        }
        Money price = only == null ? product.price() : product.priceIn(only.currency());
        Instant placedAt = clock.instant();
        Json order = wasl.post(
                "/v1/orders",
                Json.object(
                        "order",
                        name,
                        "amount",
                        price.minor(),
                        "currency",
                        price.currency().getCurrencyCode(),
                        "providers",
                        only == null ? null : List.of(only.provider()),
                        "customer",
                        Json.object("name", CUSTOMER.name(), "email", CUSTOMER.email(), "phone", CUSTOMER.phone()),
                        "description",
                        product.nameIn(new Messages("demo", language)),
                        "locale",
                        language.code(),
                        "expires_in",
                        TIME_TO_PAY.toSeconds(),
                        "return_url",
                        shopUrl + Storefront.pathOf(name, language)));
        return keep(
                new ShopOrder(name, product, price, order.get("checkout_url").text(), placedAt, List.of()));
    }

    private synchronized ShopOrder keep(ShopOrder order) {
        orders.putIfAbsent(order.name(), order);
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

    /** The order as the API has it now, with its payments. */
    Json atWasl(ShopOrder order) {
        return wasl.get("/v1/orders/" + order.name());
    }

    /** When Wasl stored each message from the gateway, of a source: {@code notice} or {@code inquiry}. */
    List<Instant> evidenceOf(String payment, String source) {
        return wasl.get("/v1/payments/" + payment + "/notices?source=" + source).get("data").list().stream()
                .map(notice -> Instant.parse(notice.get("received_at").text()))
                .toList();
    }

    private ShopOrder withEvents(ShopOrder order) {
        return new ShopOrder(
                order.name(),
                order.product(),
                order.price(),
                order.checkoutUrl(),
                order.placedAt(),
                List.copyOf(received.getOrDefault(order.name(), Map.of()).values()));
    }
}
