package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.AccessToken;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What Paymob gives for the API key: the token that reads need.
 *
 * @param profileId names the Paymob account. It is in real replies, but not in every document of them
 */
record Login(AccessToken.Issued token, Optional<String> profileId) {
    /** Paymob honours a token for an hour, and this leaves a margin. */
    private static final Duration LIFETIME = Duration.ofMinutes(55);

    static Outcome<Login> of(Account<PaymobSettings> account) {
        PaymobSettings settings = account.settings();
        return Client.of(account, settings.baseUrl())
                .reading(Login::read)
                .post("/api/auth/tokens", Map.of("api_key", settings.apiKey().reveal()))
                .map(reply -> {
                    if (reply.get("token").text().isBlank()) {
                        throw new Malformed("the token is empty");
                    }
                    AccessToken.Issued token =
                            new AccessToken.Issued(reply.get("token").secret(), LIFETIME);
                    number(reply.get("profile.user.id")).ifPresent(settings.owners()::learn);
                    return new Login(token, number(reply.get("profile.id")));
                });
    }

    /** The request holds nothing but the key, so a bad request is a bad key. */
    private static Outcome<Json> read(Http.Response response) {
        Outcome<Json> outcome = Client.read(response);
        return outcome instanceof Outcome.Refused<Json> refused
                ? new Outcome.Refused<>(
                        "api_key: " + refused.reason(), refused.unauthorized() || response.status() == 400)
                : outcome;
    }

    private static Optional<String> number(Json value) {
        return Optional.of(value).filter(Json::isValue).map(Json::text).filter(PaymobTransaction::isNumber);
    }
}
