package dev.wasl.server.payer;

import dev.wasl.core.payments.PaymentView;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One payment as its payer sees it. It shows nothing of the customer, since a link gets passed on.
 *
 * @param returned whether the payer has come back from the gateway
 * @param kiosk where a simulated gateway takes a code
 */
public record PayerPage(
        PayerStatus status,
        PaymentView payment,
        String merchant,
        ZoneId zone,
        Messages messages,
        boolean returned,
        Instant now,
        @Nullable String kiosk) {

    /** Where the page is looked at again, which never counts as a return. */
    public String statusPath(Language language) {
        return payment.checkoutUrl().getRawPath() + "/status?lang=" + language.code() + (returned ? "&returned" : "");
    }

    public String returnPath() {
        return payment.checkoutUrl().getRawPath() + "/return?lang="
                + messages.language().code();
    }

    /** The gateway's page, while it is worth going there. */
    public Optional<String> checkout() {
        boolean open =
                status == PayerStatus.CHECKOUT || status == PayerStatus.CONFIRMING || status == PayerStatus.DECLINED;
        return action(PaymentView.RedirectAction.class)
                .map(redirect -> redirect.url().toString())
                .filter(url -> open && now.isBefore(payment.expiresAt()));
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

    public String money(long minor) {
        return messages.money(minor, payment.currency());
    }

    /** With its offset, since the payer may be elsewhere than the merchant. */
    public String time(Instant time) {
        return messages.time(time, zone) + " "
                + messages.format(time, zone, "'UTC'x").replace("UTC+00", "UTC");
    }

    /** The merchant's {@code return_url}, with {@code payment} and {@code order} added to its query. */
    public Optional<String> shop() {
        return Optional.ofNullable(payment.returnUrl()).map(url -> {
            String[] parts = URI.create(url).toASCIIString().split("#", 2);
            String separator = !parts[0].contains("?") ? "?" : parts[0].matches("[^?]*\\?(.*&)?") ? "" : "&";
            return parts[0]
                    + separator
                    + Form.encode(Json.object("payment", payment.id(), "order", payment.order()))
                    + (parts.length == 2 ? "#" + parts[1] : "");
        });
    }

    /** Where to go instead of showing a page. */
    Optional<String> destination() {
        return status == PayerStatus.PAID ? shop() : status == PayerStatus.CHECKOUT ? checkout() : Optional.empty();
    }

    private <A> Optional<A> action(Class<A> kind) {
        return Optional.ofNullable(payment.action()).filter(kind::isInstance).map(kind::cast);
    }
}
