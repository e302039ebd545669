package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One account's cached access token. Make it in {@link dev.wasl.spi.Provider#settings} and keep it in the typed
 * settings, so that it goes when the credentials change. Threads that find it stale each fetch one, so that none waits
 * for another's call.
 */
public final class AccessToken {
    private volatile @Nullable Cached cached;

    /** A token as the gateway gave it. It is used for nine tenths of its lifetime. */
    public record Issued(Secret token, Duration lifetime) {
        public Issued {
            if (!token.reveal().matches("\\p{Graph}+")) {
                throw new Malformed("the token cannot be sent in a header");
            }
        }
    }

    private record Cached(Issued issued, Instant asked) {
        Secret token() {
            return issued.token();
        }

        /** By its age, since the lifetime that a gateway gives may end past the last {@link Instant}. */
        boolean isFresh(Instant now) {
            Duration usable = issued.lifetime().dividedBy(10).multipliedBy(9);
            return Duration.between(asked, now).compareTo(usable) < 0;
        }
    }

    /**
     * Sends a request with the token, and is done with whatever answer comes. If a cached token gets 401, the request is
     * sent once more with a new one; so use this only where 401 means that nothing was done. If no token can be had, the
     * request was not sent, and the outcome is "try later". The token is masked in the body of an error.
     */
    public Outcome<Http.Response> send(
            Clock clock, Supplier<Outcome<Issued>> issuer, Function<Secret, Http.Response> request) {
        Cached known = cached;
        if (known != null && known.isFresh(clock.instant())) {
            Http.Response response = request.apply(known.token());
            if (response.status() != 401) {
                return new Outcome.Done<>(masked(response, known.token()));
            }
            cached = null;
        }
        Instant asked = clock.instant();
        return fetch(issuer).map(issued -> {
            cached = new Cached(issued, asked);
            return masked(request.apply(issued.token()), issued.token());
        });
    }

    /** Masks the current token in text that will be stored. The host masks only configured secrets. */
    public String mask(String text) {
        Cached known = cached;
        return known == null ? text : text.replace(known.token().reveal(), Secret.MASK);
    }

    private static Outcome<Issued> fetch(Supplier<Outcome<Issued>> issuer) {
        String problem = "the gateway gave no access token: ";
        try {
            Outcome<Issued> outcome = issuer.get();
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

    private static Http.Response masked(Http.Response response, Secret token) {
        if (response.status() / 100 == 2) {
            return response;
        }
        byte[] body = response.text().replace(token.reveal(), Secret.MASK).getBytes(UTF_8);
        return new Http.Response(response.status(), response.headers(), body);
    }
}
