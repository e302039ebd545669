package dev.wasl.server.demo;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;

/** The shop's pages. */
public record Storefront(Orders orders, List<ShopGateway> gateways, FaultInjection faults) {
    /**
     * One line of an order's timeline.
     *
     * @param subject an event's type, or else the gateway that it is about
     */
    public record TimelineItem(Instant at, String kind, String subject) {}

    /** One of an order's payments. */
    public record Attempt(String provider, String status) {}

    public static String pathOf(String order, Language language) {
        return "/shop/orders/" + order + "?lang=" + language.code();
    }

    public static String timeOf(Instant time, Messages messages) {
        return messages.format(time, Demo.ZONE, "HH:mm:ss");
    }

    void addTo(RoutesConfig routes) {
        routes.get("/", this::home);
        routes.post("/shop/orders", this::buy);
        routes.get("/shop/orders/{order}", this::order);
    }

    private void home(Context http) {
        Pages.render(
                http,
                200,
                "demo/home.jte",
                Map.of(
                        "messages",
                        messages(http),
                        "cart",
                        UUID.randomUUID().toString(),
                        "gateways",
                        gateways,
                        "faults",
                        faults,
                        "orders",
                        orders.latest(8)));
    }

    private void buy(Context http) {
        String cart = Fields.name("cart", http.formParam("cart"));
        Product product =
                EnumNames.parse(Product.class, "product", Fields.required("product", http.formParam("product")));
        String provider = requireNonNullElse(http.formParam("provider"), "");
        ShopGateway only = provider.isEmpty()
                ? null
                : gateways.stream()
                        .filter(gateway -> gateway.provider().equals(provider))
                        .findFirst()
                        .orElseThrow(() -> new InvalidField("provider", "is not one of the shop's gateways"));
        faults.switchOn(http.formParams("fault").stream()
                .map(name -> EnumNames.parse(FaultInjection.Switch.class, "fault", name))
                .collect(Collectors.toSet()));
        Pages.redirect(
                http,
                URI.create(orders.place(cart, product, only, Language.wantedBy(http))
                                .checkoutUrl())
                        .getRawPath());
    }

    private void order(Context http) {
        ShopOrder order = orders.find(http.pathParam("order")).orElseThrow(() -> Rejection.notFound("order"));
        Json atWasl = orders.atWasl(order);
        List<Json> payments = atWasl.get("payments").list();
        Pages.render(
                http,
                200,
                "demo/order.jte",
                Map.of(
                        "messages",
                        messages(http),
                        "order",
                        order,
                        "status",
                        atWasl.get("status").text(),
                        "attempts",
                        payments.stream().map(Storefront::attemptOf).toList(),
                        "timeline",
                        timelineOf(order, payments)));
    }

    private static Attempt attemptOf(Json payment) {
        boolean unavailable = payment.get("cancel_reason").is("fallback")
                || payment.get("failure_reason").is("gateway_unavailable");
        return new Attempt(
                payment.get("provider").text(),
                unavailable ? "unavailable" : payment.get("status").text());
    }

    private List<TimelineItem> timelineOf(ShopOrder order, List<Json> payments) {
        List<TimelineItem> timeline = new ArrayList<>(List.of(new TimelineItem(order.placedAt(), "placed", "")));
        for (Json payment : payments) {
            String provider = payment.get("provider").text();
            timeline.add(
                    new TimelineItem(Instant.parse(payment.get("created_at").text()), "started", provider));
            for (String source : List.of("notice", "inquiry")) {
                orders.evidenceOf(payment.get("id").text(), source)
                        .forEach(at -> timeline.add(new TimelineItem(at, source, provider)));
            }
        }
        order.events().forEach(event -> timeline.add(new TimelineItem(event.at(), "event", event.type())));
        timeline.sort(Comparator.comparing(TimelineItem::at));
        return timeline;
    }

    private static Messages messages(Context http) {
        return new Messages("demo", Language.wantedBy(http));
    }
}
