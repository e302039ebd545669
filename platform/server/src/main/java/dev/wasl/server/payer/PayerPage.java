package dev.wasl.server.payer;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.payments.PaymentView;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.page.Brands;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Checkouts;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One payment as its payer sees it. It shows nothing of the customer, since a link gets passed on.
 *
 * @param languages those that the payer can switch to
 * @param chooser the order's page, if the payer came from it and it is still open
 * @param leaving whether the payer has chosen to go to the gateway
 * @param kiosk where a simulated gateway takes a code
 */
public record PayerPage(
        PayerStatus status,
        ReturnState returned,
        boolean leaving,
        Order order,
        PaymentView payment,
        ZoneId zone,
        Brands.Header brand,
        Optional<URI> chooser,
        Messages messages,
        List<Language> languages,
        Instant now,
        @Nullable String kiosk) {

    PayerPage withStatus(PayerStatus other) {
        return new PayerPage(
                other, returned, leaving, order, payment, zone, brand, chooser, messages, languages, now, kiosk);
    }

    /** What changes when the page has news. */
    public String state() {
        return EnumNames.of(status) + (status == PayerStatus.CODE ? "." + EnumNames.of(returned) : "");
    }

    /** Where the page is looked at again, which never counts as a return. */
    public String statusPath(Language language) {
        return leaving
                        && (status == PayerStatus.PREPARING
                                || status == PayerStatus.STALLED
                                || status == PayerStatus.CHECKOUT)
                ? path("checkout", language)
                : path("status", language) + (returned == ReturnState.NONE ? "" : "&returned");
    }

    /** One of the payment's own addresses, such as {@code return}. */
    public String path(String ending) {
        return path(ending, messages.language());
    }

    private String path(String ending, Language language) {
        return payment.checkoutUrl().getRawPath() + "/" + ending + "?lang=" + language.code();
    }

    /** The way to the gateway, while it is worth going there. */
    public Optional<String> checkout() {
        boolean open = status.allowsCheckout() && stored().closure() == null && now.isBefore(deadline());
        return action(PaymentView.RedirectAction.class)
                .filter(redirect -> open)
                .map(any -> stored().action() instanceof Checkouts.Action.Redirect gateway
                        ? gateway.url().toString()
                        : path("checkout"));
    }

    /** Whether Wasl serves the checkout's first page: a launch page, a form or a widget. */
    boolean isHosted() {
        return payment.action() instanceof PaymentView.RedirectAction
                && !(stored().action() instanceof Checkouts.Action.Redirect);
    }

    /** The page is about to change, and a link to the shop's page of thanks would mislead. */
    public boolean isBrief() {
        return status == PayerStatus.PREPARING || (status == PayerStatus.CONFIRMING && returned == ReturnState.WAITING);
    }

    /** Whether nothing is left to do or to wait for here, so that the shop is the payer's next step. */
    public boolean isOver() {
        return !offersAnotherTry()
                && switch (status) {
                    case PREPARING, CHECKOUT, SAVING, AUTHENTICATE, BROKEN, CODE, CONFIRMING, UNCONFIRMED, COMPLETING ->
                        false;
                    case STALLED,
                            PROCESSING,
                            UNPAID,
                            DECLINED,
                            EXPIRED,
                            ORDER_EXPIRED,
                            REFUSED,
                            CANCELLED,
                            ALREADY_PAID,
                            SURPLUS,
                            SURPLUS_REFUNDED,
                            MISMATCH,
                            AUTHORIZED,
                            RELEASED,
                            PAID,
                            REFUNDED -> true;
                };
    }

    /** The order's page, unless money is known to be on its way, or the gateway is about to say whether it is. */
    public Optional<String> anotherWay() {
        boolean waiting = Set.of(
                        PayerStatus.CONFIRMING, PayerStatus.PROCESSING, PayerStatus.COMPLETING, PayerStatus.MISMATCH)
                .contains(status);
        return chooser.filter(page -> !waiting)
                .map(page -> page.getRawPath() + "?lang=" + messages.language().code());
    }

    public boolean mayRetry() {
        return (status == PayerStatus.DECLINED || status == PayerStatus.AUTHENTICATE)
                && PaymentCommands.mayRetry(order, stored(), now);
    }

    /** Without this, the page must not invite another try. */
    public boolean offersAnotherTry() {
        return mayRetry() || checkout().isPresent();
    }

    Payment stored() {
        return order.payment(new PaymentId(payment.id()));
    }

    public Optional<String> code() {
        return action(PaymentView.ReferenceAction.class).map(PaymentView.ReferenceAction::code);
    }

    /** The charge that paid the order. */
    public Optional<PaymentView.ChargeView> charge() {
        return payment.charges().stream()
                .filter(charge -> charge.state().equals("applied"))
                .findFirst();
    }

    /** The payment's expiry, or its order's if that is sooner. */
    public Instant deadline() {
        return order.expiryOf(stored());
    }

    public String money(long minor) {
        return messages.money(minor, payment.currency());
    }

    /** With its offset, since the payer may be elsewhere than the merchant. */
    public String time(Instant time) {
        return messages.time(time, zone) + " " + messages.offset(time, zone);
    }

    /** The merchant's {@code return_url}, with {@code payment} and {@code order} added to its query. */
    public Optional<String> shop() {
        return Optional.ofNullable(payment.returnUrl())
                .map(url -> PayerSite.withQuery(url, Json.object("payment", payment.id(), "order", payment.order())));
    }

    /** Whether the shop is an app, which a browser may refuse to open unless the payer presses something. */
    boolean returnsToApp() {
        return shop().filter(url -> !url.matches("(?i)https?:.*")).isPresent();
    }

    private <A> Optional<A> action(Class<A> kind) {
        return Optional.ofNullable(payment.action()).filter(kind::isInstance).map(kind::cast);
    }
}
