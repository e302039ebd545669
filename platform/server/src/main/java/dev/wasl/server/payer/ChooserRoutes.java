package dev.wasl.server.payer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.payments.Choice;
import dev.wasl.core.payments.Choices;
import dev.wasl.core.payments.Detail;
import dev.wasl.core.payments.Orders;
import dev.wasl.core.payments.PayerRedirects;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TypedText;
import dev.wasl.server.page.Brands;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Pages;
import dev.wasl.server.payer.ChooserPage.DetailsForm;
import dev.wasl.server.web.Bodies;
import dev.wasl.server.web.Replies;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The page where a payer chooses how to pay an order. Only a POST starts a payment, so a link's preview calls no gateway. */
public record ChooserRoutes(
        Orders orders,
        Choices choices,
        Fallback fallback,
        PayerRedirects redirects,
        Brands brands,
        Replies replies,
        Environment environment) {
    private static final int MAX_FORM_BYTES = 16 << 10;

    public void addTo(RoutesConfig routes) {
        PayerSite.addTo(routes, "checkout", root(), (http, address) -> {
            StoredOrder stored = orders.byToken(address.token()).orElseThrow(() -> Rejection.notFound("order"));
            ChooserPage page = pageOf(http, stored);
            if (http.method().equals(HandlerType.POST)) {
                choose(http, stored, page);
            } else {
                // A payer who comes back may have paid, and the notice been lost.
                stored.order().payments().stream()
                        .filter(stored.order()::isPayable)
                        .forEach(payment -> redirects.onPoll(stored.order(), payment));
                page.choice(http.queryParam("way"))
                        .filter(choice -> !choice.needs().isEmpty())
                        .ifPresentOrElse(
                                choice -> showForm(http, page, new DetailsForm(choice, Map.of(), Map.of())),
                                () -> render(
                                        http,
                                        200,
                                        "chooser/order.jte",
                                        Map.of("page", page, "failed", page.choice(http.queryParam("failed")))));
            }
        });
    }

    private void choose(Context http, StoredOrder stored, ChooserPage page) {
        Map<String, String> form = formOf(http);
        Choice choice = page.choice(form.get("way")).orElse(null);
        if (choice == null) {
            Pages.redirect(http, page.path(page.language()));
            return;
        }
        Map<Detail, String> typed = new EnumMap<>(Detail.class);
        Map<Detail, String> errors = new EnumMap<>(Detail.class);
        for (Detail detail : choice.needs()) {
            String text = TypedText.trimmed(form.getOrDefault(EnumNames.of(detail), ""));
            typed.put(detail, text);
            if (!detail.accepts(text)) {
                errors.put(detail, "invalid");
            }
        }
        if (!typed.isEmpty() && typed.keySet().stream().map(EnumNames::of).noneMatch(form::containsKey)) {
            Pages.redirect(http, page.path(page.language(), "way", choice));
        } else if (!errors.isEmpty()) {
            showForm(http, page, new DetailsForm(choice, typed, errors));
        } else {
            replies.eventually(http, fallback.pay(stored, choice, Detail.customer(typed::get)), result -> {
                result.refused().stream().filter(typed::containsKey).forEach(detail -> errors.put(detail, "refused"));
                if (result.payment().isPresent()) {
                    Pages.redirect(
                            http,
                            result.payment().get().checkoutUrl().getRawPath() + "?lang="
                                    + page.language().code());
                } else if (!errors.isEmpty()) {
                    showForm(http, page, new DetailsForm(choice, typed, errors));
                } else {
                    Pages.redirect(http, page.path(page.language(), "failed", choice));
                }
            });
        }
    }

    /** A damaged form chooses nothing, and so leads back to the page. */
    private static Map<String, String> formOf(Context http) {
        try {
            return Form.decode(new String(Bodies.read(http, MAX_FORM_BYTES), UTF_8));
        } catch (Malformed e) {
            return Map.of();
        }
    }

    private ChooserPage pageOf(Context http, StoredOrder stored) {
        Order order = stored.order();
        OrderSpec spec = order.spec().orElseThrow();
        PersonalDetails details = stored.detailsOf(spec);
        Instant now = environment.now();
        Language language = PayerSite.languageOf(http, spec.locale());
        return new ChooserPage(
                order,
                spec,
                details.description(),
                Optional.ofNullable(details.returnUrl())
                        .map(url -> PayerSite.withQuery(
                                url, Json.object("order", spec.order().value()))),
                order.acceptsPayers(now) ? choices.of(stored) : List.of(),
                environment.urls().checkoutPage(spec).getRawPath(),
                environment.urls(),
                brands.headerOf(order.merchant()),
                environment
                        .merchants()
                        .get()
                        .merchant(order.merchant())
                        .map(Merchant::zone)
                        .orElse(ZoneOffset.UTC),
                language,
                PayerSite.otherLanguages(
                        http, language, spec.locale(), spec.terms().amount().currency()),
                now);
    }

    private static void showForm(Context http, ChooserPage page, DetailsForm form) {
        render(http, form.errors().isEmpty() ? 200 : 422, "chooser/details.jte", Map.of("page", page, "form", form));
    }

    private static void render(Context http, int status, String template, Map<String, Object> parameters) {
        Pages.render(http, status, template, parameters);
        Pages.letFormsLeave(http);
    }

    private String root() {
        return environment.urls().root();
    }
}
