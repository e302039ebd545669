package dev.wasl.server.console.link;

import dev.wasl.core.domain.Order;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.payments.OrderView;
import dev.wasl.core.payments.PaymentLinks;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator.Role;
import dev.wasl.server.console.ConsoleRequest;
import dev.wasl.server.console.ConsoleRouter;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.time.Duration;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

public record LinkPages(PaymentLinks links) {
    /** The lives that the form offers, in hours. */
    public static final List<Integer> LIFETIMES = List.of(1, 24, 3 * 24, 7 * 24, 14 * 24, 30 * 24);

    public static final int DEFAULT_LIFETIME = 7 * 24;
    private static final String DEFAULT_CURRENCY = "EGP";

    public void addTo(ConsoleRouter router) {
        router.page("/links", this::list);
        router.form("/links/new", Role.SUPPORT, this::showForm, this::create);
        router.page("/links/{id}", showing("link/page"));
        router.form("/links/{id}/cancel", Role.SUPPORT, showing("link/cancel"), this::cancel);
    }

    private void list(ConsoleRequest request) {
        Order.Status status = request.choice("status", Order.Status.class).orElse(null);
        request.render(
                "link/list", "page", links.find(request.merchantId(), request.text("text"), status, request.page()));
    }

    private Consumer<ConsoleRequest> showing(String template) {
        return request -> request.render(template, "link", links.get(request.merchantId(), request.id()));
    }

    /** It suggests the currency of the merchant's latest link. */
    private void showForm(ConsoleRequest request) {
        String currency = request.given("currency")
                .or(() -> links.find(request.merchantId(), "", null, new Page.Request(null, 1)).data().stream()
                        .findFirst()
                        .map(latest -> latest.currency().getCurrencyCode()))
                .orElse(DEFAULT_CURRENCY);
        request.render("link/form", "currency", currency);
    }

    private void create(ConsoleRequest request) {
        Currency currency = request.currency("currency");
        Money amount = new Money(request.groupedAmount(currency), currency);
        String description = TypedText.withoutMarks(request.text("description"));
        if (description.isEmpty()) {
            throw new Problem(422, "no_description", "");
        }
        int hours = LIFETIMES.stream()
                .filter(offered -> offered.toString().equals(request.text("hours")))
                .findFirst()
                .orElseThrow(() -> new InvalidField("hours", "must be one of " + LIFETIMES));
        OrderView link;
        try {
            link = links.create(
                    request.merchant(),
                    amount,
                    description,
                    Duration.ofHours(hours),
                    request.given("locale").orElse(null),
                    request.caller("amount", "currency", "description", "hours", "locale"));
        } catch (InvalidField refused) {
            throw Set.of("amount", "currency", "providers").contains(refused.field())
                    ? new Problem(422, "no_way_to_pay", String.valueOf(refused.getMessage()))
                    : refused;
        }
        finish(request, Activity.Action.CREATE_LINK, link);
    }

    private void cancel(ConsoleRequest request) {
        OrderView link = links.cancel(request.merchantId(), request.id(), request.caller());
        if (link.status() != Order.Status.CANCELLED) {
            throw new Rejection(Rejection.Code.INVALID_STATE, Message.of("link_expired", "the link has expired"));
        }
        finish(request, Activity.Action.CANCEL_LINK, link);
    }

    /** The description is left out of the record, since it may name a customer and the record cannot be erased. */
    private static void finish(ConsoleRequest request, Activity.Action action, OrderView link) {
        request.record(action, link.order(), new Money(link.amount(), link.currency()).toString());
        request.finish("/links/" + link.order(), action);
    }
}
