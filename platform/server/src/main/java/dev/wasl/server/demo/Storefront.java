package dev.wasl.server.demo;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.page.Pages;
import dev.wasl.spi.InvalidField;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The shop's pages. */
public final class Storefront {
    /** One line of an order's timeline. An event's has its type. */
    public record TimelineItem(Instant at, String kind, String type) {}

    private final Orders orders;
    private final List<String> providers;
    private final FaultInjection faults;

    Storefront(Orders orders, List<String> providers, FaultInjection faults) {
        this.orders = orders;
        this.providers = providers;
        this.faults = faults;
    }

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
                        "providers",
                        providers,
                        "faults",
                        faults.switchedOn(),
                        "orders",
                        orders.latest(8)));
        Pages.letFormsLeave(http);
    }

    private void buy(Context http) {
        Product product =
                EnumNames.parse(Product.class, "product", Fields.required("product", http.formParam("product")));
        String provider = Fields.required("provider", http.formParam("provider"));
        if (!providers.contains(provider)) {
            throw new InvalidField("provider", "must be one of " + providers);
        }
        faults.switchOn(http.formParams("fault").stream()
                .map(name -> EnumNames.parse(FaultInjection.Switch.class, "fault", name))
                .collect(Collectors.toSet()));
        Pages.redirect(
                http, orders.place(product, provider, Language.wantedBy(http)).checkoutUrl());
    }

    private void order(Context http) {
        ShopOrder order = orders.find(http.pathParam("order")).orElseThrow(() -> Rejection.notFound("order"));
        List<TimelineItem> timeline = new ArrayList<>(List.of(new TimelineItem(order.placedAt(), "placed", "")));
        for (String source : List.of("notice", "inquiry")) {
            orders.evidenceOf(order, source).forEach(at -> timeline.add(new TimelineItem(at, source, "")));
        }
        order.events().forEach(event -> timeline.add(new TimelineItem(event.at(), "event", event.type())));
        timeline.subList(1, timeline.size()).sort(Comparator.comparing(TimelineItem::at));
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
                        orders.statusOf(order),
                        "timeline",
                        timeline));
    }

    private static Messages messages(Context http) {
        return new Messages("demo", Language.wantedBy(http));
    }
}
