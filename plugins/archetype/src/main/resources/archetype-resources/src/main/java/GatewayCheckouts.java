package ${package};

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.PurchaseCheck;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class GatewayCheckouts implements Checkouts<GatewaySettings> {
    @Override
    public Offer offer(GatewaySettings settings, Purchase purchase) {
        new PurchaseCheck("${gateway}", purchase).currency(List.of("EGP", "USD", "KWD", "JPY")).method(List.of());
        return new Offer(null, Duration.ofMinutes(5), Duration.ofHours(1), Duration.ofDays(1));
    }

    @Override
    public Outcome<Checkout> open(Account<GatewaySettings> account, Request request) {
        Money amount = request.purchase().amount();
        Map<String, Object> payment = Json.object(
                "reference", request.reference(),
                "amount", amount.major(),
                "currency", amount.currency().getCurrencyCode(),
                "expires_at", request.expiresAt().toString(),
                "return_url", request.returnUrl().toString());
        return GatewaySettings.client(account)
                .post("/payments", payment)
                .map(opened -> opened.get("url").url())
                .map(page -> new Checkout(new Action.Redirect(page), null, List.of()));
    }
}
