package dev.wasl.server.console;

import dev.wasl.core.cards.PaymentMethodView;
import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.operators.Activity;
import dev.wasl.core.support.Sort;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.config.Operator.Role;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Saved cards. Charging one is the app's job, since only the app knows what the customer agreed to. */
public record CardPages(PaymentMethods methods) {
    public void addTo(ConsoleRouter router) {
        router.page("/cards", this::list);
        router.form("/cards/{id}/remove", Role.ACCOUNTANT, this::confirm, this::remove);
    }

    private void list(ConsoleRequest request) {
        String customer = request.given("customer")
                .map(TypedText::trimmed)
                .filter(text -> !text.isEmpty())
                .orElse(null);
        request.render("cards", "page", methods.list(request.merchantId(), customer, Sort.NEWEST, request.page()));
    }

    private void confirm(ConsoleRequest request) {
        PaymentMethodView card = methods.get(request.merchantId(), request.id());
        request.confirm("cards", "cards.remove", card.customer() + " · " + nameOf(card), "/cards");
    }

    private void remove(ConsoleRequest request) {
        methods.remove(request.merchantId(), request.id());
        request.record(Activity.Action.REMOVE_CARD, request.id(), "");
        request.finish("/cards", Activity.Action.REMOVE_CARD);
    }

    /** Such as {@code visa •••• 4242}. An imported card may have only its id. */
    public static String nameOf(PaymentMethodView card) {
        String name = Stream.of(card.brand(), card.lastFour() == null ? null : "•••• " + card.lastFour())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        return name.isEmpty() ? card.id() : name;
    }
}
