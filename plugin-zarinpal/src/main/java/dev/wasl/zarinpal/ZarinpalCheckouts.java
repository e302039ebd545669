package dev.wasl.zarinpal;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

final class ZarinpalCheckouts implements Checkouts<ZarinpalSettings> {
    private static final long MIN_RIALS = 10_000;
    private static final long MAX_RIALS = 1_000_000_000;

    @Override
    public List<Way> ways(ZarinpalSettings settings) {
        return List.of(new Way(Way.CARD, null));
    }

    @Override
    public Offer offer(ZarinpalSettings settings, Purchase purchase) {
        new PurchaseCheck("Zarinpal", purchase)
                .currency(List.of(Rials.CURRENCY))
                .method(List.of("card"))
                .amountMultipleOf(Rials.MINOR_UNITS)
                .amountBetween(MIN_RIALS * Rials.MINOR_UNITS, MAX_RIALS * Rials.MINOR_UNITS);
        return new Offer(purchase.method(), Duration.ofMinutes(1), Duration.ofMinutes(30), Duration.ofDays(1));
    }

    /** Automatic verification is turned off for each payment, so that nothing depends on the panel's setting. */
    @Override
    public Outcome<Checkout> open(Account<ZarinpalSettings> account, Request request) {
        Purchase purchase = request.purchase();
        Map<String, Object> fields = Json.object(
                "amount", Rials.of(purchase.amount()),
                "currency", Rials.CURRENCY,
                "description", purchase.title(500),
                "callback_url", request.returnUrl().toString(),
                "metadata",
                        Json.object(
                                "order_id",
                                request.reference(),
                                "auto_verify",
                                false,
                                "mobile",
                                mobile(purchase.customer().phone())));
        return Reply.to(account, "request", fields)
                .then(Reply::success)
                .then(body -> checkout(
                        new Authority(account, body.get("data.authority").text())));
    }

    private static Outcome<Checkout> checkout(Authority authority) {
        if (authority.isSandboxOnLiveAccount()) {
            return new Outcome.Refused<>("a live merchant was given a sandbox checkout");
        }
        URI page = URI.create(authority.account().settings().baseUrl() + "/pg/StartPay/" + Form.escape(authority.id()));
        return new Outcome.Done<>(new Checkout(new Action.Launch(page), authority.id(), List.of(authority.id())));
    }

    /** Zarinpal takes only an Iranian mobile in its national form. */
    private static @Nullable String mobile(@Nullable String phone) {
        return phone != null && phone.matches("(\\+98|0)9\\d{9}") ? "0" + phone.substring(phone.length() - 10) : null;
    }
}
