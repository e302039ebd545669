package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Text;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class PayPalCheckouts implements Checkouts<PayPalSettings> {
    /** PayPal keeps an order for three hours at least, and takes no expiry. Wasl ends one by not capturing it. */
    static final Duration ORDER_LIFETIME = Duration.ofHours(3);

    private static final String CURRENCIES =
            "AUD BRL CAD CHF CNY CZK DKK EUR GBP HKD HUF ILS JPY MXN MYR NOK NZD PHP PLN RUB SEK SGD THB TWD USD";

    @Override
    public Offer offer(PayPalSettings settings, Purchase purchase) {
        new PurchaseCheck("PayPal", purchase)
                .currency(List.of(CURRENCIES.split(" ")))
                .method(List.of())
                .amountMultipleOf(Api.isWholeUnitsOnly(purchase.amount()) ? 100 : 1);
        return new Offer(null, Duration.ofMinutes(5), Duration.ofHours(1), ORDER_LIFETIME);
    }

    @Override
    public Outcome<Checkout> open(Account<PayPalSettings> account, Request request) {
        Map<String, Object> unit =
                Json.object("amount", Api.write(request.purchase().amount()));
        unit.put("custom_id", request.reference());
        unit.put("description", Text.shortenToBytes(request.purchase().title(127), 127));
        Map<String, Object> context = Json.object("user_action", "PAY_NOW", "shipping_preference", "NO_SHIPPING");
        context.put("return_url", request.returnUrl().toString());
        context.put("cancel_url", request.returnUrl().toString());
        Object source = Map.of("paypal", Map.of("experience_context", context));
        Object order = Json.object(
                "intent",
                request.purchase().hold() ? "AUTHORIZE" : "CAPTURE",
                "purchase_units",
                List.of(unit),
                "payment_source",
                source);
        return Api.post(account, Api.ORDERS, request.reference(), order)
                .then(Client::read)
                .map(made -> {
                    String id = made.get("id").text();
                    URI page = Api.link(made, "payer-action", "approve").url();
                    return new Checkout(new Action.Redirect(page), id, List.of(id));
                });
    }
}
