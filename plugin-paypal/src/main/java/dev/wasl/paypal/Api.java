package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.AccessToken;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** What all calls to PayPal share: the token, the errors and the form of amounts and links. */
final class Api {
    static final String ORDERS = "/v2/checkout/orders";

    private Api() {}

    static Client client(Account<PayPalSettings> account) {
        return Client.of(account, account.settings().baseUrl())
                .bearer(account.settings().token(), () -> issueToken(account))
                .header("prefer", "return=representation")
                .missingWhen((status, body) -> status == 404 && body.get("name").is("RESOURCE_NOT_FOUND"));
    }

    static Outcome<AccessToken.Issued> issueToken(Account<PayPalSettings> account) {
        return Client.of(account, account.settings().baseUrl())
                .basic(account.settings().clientId(), account.settings().secret())
                .postForm("/v1/oauth2/token", Map.of("grant_type", "client_credentials"))
                .map(body -> new AccessToken.Issued(
                        body.get("access_token").secret(),
                        Duration.ofSeconds(body.get("expires_in").integer())));
    }

    /** PayPal performs a request once, however often it gets the same id. */
    static Outcome<Http.Response> post(Account<PayPalSettings> account, String path, String requestId, Object body) {
        Client client = client(account).header("paypal-request-id", requestId);
        return client.send(client.request("POST", path).json(body));
    }

    /** Whether PayPal refused the request for one of these reasons. */
    static boolean hasIssue(Http.Response response, String... issues) {
        List<Json> details =
                response.status() == 422 ? Client.body(response).get("details").list() : List.of();
        return details.stream().anyMatch(detail -> detail.get("issue").is(issues));
    }

    static Money money(Json amount) {
        return Money.ofMajor(
                amount.get("value").decimal().abs(), amount.get("currency_code").text());
    }

    static Map<String, Object> write(Money amount) {
        BigDecimal value = isWholeUnitsOnly(amount) ? amount.major().stripTrailingZeros() : amount.major();
        return Json.object("currency_code", amount.currency().getCurrencyCode(), "value", value.toPlainString());
    }

    /** ISO 4217 gives these two decimals, and PayPal takes none. */
    static boolean isWholeUnitsOnly(Money amount) {
        return List.of("HUF", "TWD").contains(amount.currency().getCurrencyCode());
    }

    static Json link(Json resource, String... relations) {
        return resource.get("links").list().stream()
                .filter(link -> link.get("rel").is(relations))
                .findFirst()
                .orElseThrow(() -> new Malformed("links has no " + relations[0]))
                .get("href");
    }

    /** The id of a refund's capture, or of a capture's order. */
    static String parentId(Json resource) {
        String url = link(resource, "up").text();
        return url.substring(url.lastIndexOf('/') + 1);
    }
}
