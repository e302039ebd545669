package ${package};

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class GatewayCheckouts implements Checkouts<GatewaySettings> {
    @Override
    public Offer offer(GatewaySettings settings, Purchase purchase) {
        if (purchase.method() != null) {
            throw new InvalidField("method", "is not used with ${gateway}");
        }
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
        return account.http()
                .send(account.settings().request("POST", "/payments").json(payment))
                .outcome()
                .map(response -> URI.create(response.json().get("url").text()))
                .map(page -> new Checkout(new Action.Redirect(page), null, List.of()));
    }
}
