package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The token that reads need. Threads that find it stale each fetch one, so that none waits on another's call. */
final class AuthToken {
    /** Paymob honours a token for an hour. */
    private static final Duration LIFETIME = Duration.ofMinutes(50);

    /** The profile is the Paymob account. Its id is in real replies, but not in every document of them. */
    record Issued(Secret token, Instant staleAt, Optional<String> profileId) {}

    private volatile @Nullable Issued issued;

    /** Sends a read. If Paymob has dropped the cached token, the read is sent once more with a new one. */
    Outcome<Http.Response> send(Account<PaymobSettings> account, Function<String, Http.Request> request) {
        Function<Secret, Http.Response> sendWith = token ->
                account.http().send(request.apply(token.reveal()).header("authorization", "Bearer " + token.reveal()));
        Issued cached = issued;
        if (cached != null && account.clock().instant().isBefore(cached.staleAt())) {
            Http.Response response = sendWith.apply(cached.token());
            if (response.status() != 401) {
                return new Outcome.Done<>(masked(response, cached.token()));
            }
            issued = null;
        }
        return renewOrDefer(account).map(Issued::token).map(token -> masked(sendWith.apply(token), token));
    }

    Outcome<Issued> renew(Account<PaymobSettings> account) {
        Instant staleAt = account.clock().instant().plus(LIFETIME);
        Http.Request request = Http.Request.of("POST", account.settings().baseUrl() + "/api/auth/tokens")
                .json(Map.of("api_key", account.settings().apiKey().reveal()));
        Http.Response answer = account.http().send(request);
        // The request holds nothing but the key, so a bad request is a bad key.
        if (answer.status() == 400 && answer.outcome() instanceof Outcome.Refused<Http.Response> refused) {
            return new Outcome.Refused<>(refused.reason(), true);
        }
        return answer.outcome().map(response -> {
            Json reply = response.json();
            String text = reply.get("token").text();
            if (!text.matches("\\p{Graph}+")) {
                throw new Malformed("the token cannot be sent in a header");
            }
            Issued fresh = new Issued(new Secret(text), staleAt, number(reply.get("profile.id")));
            number(reply.get("profile.user.id")).ifPresent(account.settings().owners()::learn);
            issued = fresh;
            return fresh;
        });
    }

    /** The host masks only configured secrets, and does not know this one. */
    String mask(String text) {
        Issued current = issued;
        return current == null ? text : text.replace(current.token().reveal(), Secret.MASK);
    }

    /** Without a token the read was never sent, whatever went wrong. */
    private Outcome<Issued> renewOrDefer(Account<PaymobSettings> account) {
        String problem = "Paymob gave no token for api_key: ";
        try {
            Outcome<Issued> outcome = renew(account);
            if (outcome instanceof Outcome.Refused<Issued> refused) {
                return new Outcome.TryLater<>(problem + refused.reason(), null, refused.unauthorized());
            }
            return outcome instanceof Outcome.Unknown<Issued> unknown
                    ? new Outcome.TryLater<>(problem + unknown.reason(), null)
                    : outcome;
        } catch (Http.NoAnswer | Malformed e) {
            return new Outcome.TryLater<>(problem + e.getMessage(), null);
        }
    }

    private static Optional<String> number(Json value) {
        return Optional.of(value).filter(Json::isValue).map(Json::text).filter(PaymobTransaction::isNumber);
    }

    /** An error's body becomes a reason. */
    private static Http.Response masked(Http.Response response, Secret token) {
        if (response.status() / 100 == 2) {
            return response;
        }
        byte[] body = response.text().replace(token.reveal(), Secret.MASK).getBytes(UTF_8);
        return new Http.Response(response.status(), response.headers(), body);
    }
}
