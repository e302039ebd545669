package dev.wasl.paymob;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The token that reads need. Threads that find it stale each fetch one, so that none waits on another's call. */
final class AuthToken {
    /** Paymob honours a token for an hour. */
    private static final Duration LIFETIME = Duration.ofMinutes(50);

    private record Issued(Secret token, Instant staleAt) {}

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
        return renewOrDefer(account).map(token -> masked(sendWith.apply(token), token));
    }

    Outcome<Secret> renew(Account<PaymobSettings> account) {
        Instant staleAt = account.clock().instant().plus(LIFETIME);
        Http.Request request = Http.Request.of("POST", account.settings().baseUrl() + "/api/auth/tokens")
                .json(Map.of("api_key", account.settings().apiKey().reveal()));
        return account.http().send(request).outcome().map(response -> {
            String text = response.json().get("token").text();
            if (!text.matches("\\p{Graph}+")) {
                throw new Malformed("the token cannot be sent in a header");
            }
            Secret token = new Secret(text);
            issued = new Issued(token, staleAt);
            return token;
        });
    }

    /** The host masks only configured secrets, and does not know this one. */
    String mask(String text) {
        Issued current = issued;
        return current == null ? text : text.replace(current.token().reveal(), Secret.MASK);
    }

    /** Without a token the read was never sent, whatever went wrong. */
    private Outcome<Secret> renewOrDefer(Account<PaymobSettings> account) {
        String problem = "Paymob gave no token for api_key: ";
        try {
            Outcome<Secret> outcome = renew(account);
            if (outcome instanceof Outcome.Refused<Secret> refused) {
                return new Outcome.TryLater<>(problem + refused.reason(), null);
            }
            return outcome instanceof Outcome.Unknown<Secret> unknown
                    ? new Outcome.TryLater<>(problem + unknown.reason(), null)
                    : outcome;
        } catch (Http.NoAnswer | Malformed e) {
            return new Outcome.TryLater<>(problem + e.getMessage(), null);
        }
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
