package dev.wasl.kashier;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;

/** A checkout is a payment session. */
final class KashierCheckouts implements Checkouts<KashierSettings>, Cancellations<KashierSettings> {
    private static final List<String> CURRENCIES = List.of("EGP", "USD", "GBP", "EUR");

    @Override
    public List<Way> ways(KashierSettings settings) {
        return List.of(new Way(Way.CARD, "card"), new Way(Way.MOBILE_WALLET, "wallet"));
    }

    @Override
    public Offer offer(KashierSettings settings, Purchase purchase) {
        new PurchaseCheck("Kashier", purchase)
                .currency(CURRENCIES)
                .method(List.of("card", "wallet"))
                .email();
        return new Offer(purchase.method(), Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(7));
    }

    /** Kashier files saved cards under the customer's reference, so no two payers may share one. */
    @Override
    public Outcome<Checkout> open(Account<KashierSettings> account, Request request) {
        KashierSettings settings = account.settings();
        Purchase purchase = request.purchase();
        Map<String, Object> session = Json.object(
                "merchantId", settings.merchantId(),
                "order", request.reference(),
                "amount", purchase.amount().major().toPlainString(),
                "currency", purchase.amount().currency().getCurrencyCode(),
                "expireAt", request.expiresAt().truncatedTo(ChronoUnit.MILLIS).toString(),
                "maxFailureAttempts", 3,
                "type", "one-time",
                "display", purchase.language(),
                "allowedMethods", purchase.method(),
                "manualCapture", false,
                "customer", Json.object("email", purchase.customer().email(), "reference", request.reference()),
                "merchantRedirect", request.returnUrl().toString(),
                "serverWebhook", request.noticeUrl().toString());
        Client api = Api.client(account);
        String key = settings.paymentApiKeys().get(0).reveal();
        Http.Request post = api.request("POST", Api.SESSIONS).header("api-key", key);
        return api.call(post.json(session)).map(opened -> {
            URI page = opened.get("sessionUrl").url();
            return new Checkout(new Action.Redirect(page), opened.get("_id").text(), List.of());
        });
    }

    /** Kashier also answers 200 for a session that was paid or closed, and leaves it as it is. */
    @Override
    public Outcome<?> cancel(Account<KashierSettings> account, CheckoutKey checkout) {
        if (checkout.gatewayId() == null) {
            return new Outcome.Refused<>("the session's id is not known");
        }
        Client api = Api.client(account);
        Http.Request patch = api.request("PATCH", Api.SESSIONS + "/" + Form.escape(checkout.gatewayId()));
        return api.call(patch.json(Map.of()))
                .then(session -> session.first("data.status", "status").is("ABANDONED")
                        ? new Outcome.Done<>(session)
                        : new Outcome.Refused<>("the session was not abandoned"));
    }
}
