package dev.wasl.server.payer;

import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.payments.Choice;
import dev.wasl.core.payments.Detail;
import dev.wasl.server.page.Brands;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Form;
import dev.wasl.spi.call.Checkouts;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An order as its payer sees it. It holds none of the customer's details, since a link gets passed on.
 *
 * @param path the page's own, without a query
 * @param choices empty unless the order is open
 * @param languages those that the payer can switch to
 */
public record ChooserPage(
        Order order,
        OrderSpec spec,
        @Nullable String description,
        Optional<String> shop,
        List<Choice> choices,
        String path,
        PublicUrls urls,
        Brands.Header brand,
        ZoneId zone,
        Language language,
        List<Language> languages,
        Instant now) {
    public enum State {
        OPEN,
        /** Every account that could take it is failing. The payer may try all the same. */
        DOWN,
        /** No account can take it. */
        UNPAYABLE,
        AUTHORIZED,
        PAID,
        CANCELLED,
        EXPIRED
    }

    /** An earlier payment that the payer should know of before paying again. */
    public record Earlier(String text, String link, String path) {}

    /**
     * The details that a choice asks for.
     *
     * @param typed what the payer has just sent
     * @param errors keys of texts
     */
    public record DetailsForm(Choice choice, Map<Detail, String> typed, Map<Detail, String> errors) {}

    public State state() {
        return switch (order.status()) {
            case AUTHORIZED -> State.AUTHORIZED;
            case PAID -> State.PAID;
            case CANCELLED -> State.CANCELLED;
            case EXPIRED -> State.EXPIRED;
            case OPEN ->
                order.isOverdue(now)
                        ? State.EXPIRED
                        : choices.isEmpty()
                                ? State.UNPAYABLE
                                : choices.stream().allMatch(Choice::isDown) ? State.DOWN : State.OPEN;
        };
    }

    public Messages messages() {
        return new Messages("chooser", language);
    }

    /** The texts that it shares with a payment's page. */
    public Messages common() {
        return new Messages("payer", language);
    }

    public String path(Language wanted) {
        return path + "?lang=" + wanted.code();
    }

    public String path(Language wanted, String parameter, Choice choice) {
        return path(wanted) + "&" + parameter + "=" + Form.escape(choice.way());
    }

    Optional<Choice> choice(@Nullable String way) {
        return choices.stream().filter(choice -> choice.way().equals(way)).findFirst();
    }

    /** A way that is one gateway's own goes by the name that the merchant gave that account. */
    public String nameOf(Choice choice) {
        return messages().has("way." + choice.way())
                ? messages().get("way." + choice.way())
                : choice.routes().stream()
                        .map(Choice.Route::account)
                        .filter(account -> account.providerId().equals(choice.way()))
                        .flatMap(account -> Stream.ofNullable(account.displayName()))
                        .findFirst()
                        .orElseGet(() -> messages().gateway(choice.way()).replace('_', ' '));
    }

    public String amount() {
        return messages().money(spec.terms().amount());
    }

    public String deadline() {
        return messages().time(spec.expiresAt(), zone) + " " + messages().offset(spec.expiresAt(), zone);
    }

    /** The page of the payment that paid the order, or holds its money. */
    public Optional<String> receipt() {
        return order.appliedCharge()
                .map(charge -> charge.key().payment())
                .or(() -> order.activeHold().map(Hold::payment))
                .map(payment -> pathOf(order.payment(payment)));
    }

    /** The latest of each kind. */
    public List<Earlier> earlier() {
        Map<String, Earlier> latest = new TreeMap<>();
        order.payments()
                .forEach(payment -> kindOf(payment)
                        .ifPresent(kind -> latest.put(
                                kind,
                                new Earlier(
                                        messages()
                                                .get(
                                                        "earlier." + kind,
                                                        messages()
                                                                .gateway(payment.spec()
                                                                        .provider())),
                                        messages().get(kind.equals("code") ? "see_code" : "see_payment"),
                                        pathOf(payment)))));
        return List.copyOf(latest.values());
    }

    private Optional<String> kindOf(Payment payment) {
        boolean payable = order.acceptsPayers(now) && order.isPayable(payment);
        if (order.status(payment) == Payment.Status.MISMATCH) {
            return Optional.of("mismatch");
        } else if (payment.cancelled() && !order.chargesOf(payment.id()).isEmpty()) {
            return Optional.of(order.holdsMoneyOf(payment.id()) ? "surplus" : "returned");
        } else if (payable && payment.action() instanceof Checkouts.Action.Code) {
            return Optional.of("code").filter(any -> now.isBefore(payment.spec().expiresAt()));
        }
        return Optional.of("processing")
                .filter(any -> payable && (payment.hasPendingAttempt() || order.isConfirming(payment.id())));
    }

    private String pathOf(Payment payment) {
        return urls.payerPage(payment.spec()).getRawPath() + "/status?lang=" + language.code();
    }
}
