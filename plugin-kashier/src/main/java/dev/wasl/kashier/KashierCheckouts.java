package dev.wasl.kashier;

import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checkout is a payment session. */
final class KashierCheckouts implements Checkouts<KashierSettings>, Cancellations<KashierSettings> {
    private static final List<String> CURRENCIES = List.of("EGP", "USD", "GBP", "EUR");
    private static final List<String> METHODS = List.of("card", "wallet");
    private static final int TRIES = 3;

    @Override
    public Offer offer(KashierSettings settings, Purchase purchase) {
        if (!CURRENCIES.contains(purchase.amount().currency().getCurrencyCode())) {
            throw new InvalidField("currency", "must be one of " + String.join(", ", CURRENCIES) + " for Kashier");
        }
        if (purchase.method() != null && !METHODS.contains(purchase.method())) {
            throw new InvalidField("method", "must be card or wallet for Kashier, or left out to offer all");
        }
        if (purchase.customer().email() == null) {
            throw new InvalidField("customer.email", "is required by Kashier");
        }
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
                "maxFailureAttempts", TRIES,
                "type", "one-time",
                "display", purchase.language(),
                "allowedMethods", purchase.method(),
                "manualCapture", false,
                "customer", Json.object("email", purchase.customer().email(), "reference", request.reference()),
                "merchantRedirect", request.returnUrl().toString(),
                "serverWebhook", request.noticeUrl().toString());
        Http.Request post = Api.request(settings, "POST", settings.apiUrl() + Api.SESSIONS)
                .header("api-key", settings.paymentApiKeys().get(0).reveal())
                .json(session);
        return Api.outcome(account.http().send(post))
                .map(opened -> new Checkout(
                        new Action.Redirect(URI.create(opened.get("sessionUrl").text())),
                        opened.get("_id").text(),
                        List.of()));
    }

    /** Kashier also answers 200 for a session that was paid or closed, and leaves it as it is. */
    @Override
    public Outcome<?> cancel(Account<KashierSettings> account, CheckoutKey checkout) {
        if (checkout.gatewayId() == null) {
            return new Outcome.Refused<>("the session's id is not known");
        }
        String url = account.settings().apiUrl() + Api.SESSIONS + "/" + Form.escape(checkout.gatewayId());
        return Api.outcome(account.http()
                        .send(Api.request(account.settings(), "PATCH", url).json(Map.of())))
                .map(session -> Api.first(session, "data.status", "status").optionalText())
                .then(status -> status.equals(Optional.of("ABANDONED"))
                        ? new Outcome.Done<>(status)
                        : new Outcome.Refused<>("the session was not abandoned"));
    }
}
