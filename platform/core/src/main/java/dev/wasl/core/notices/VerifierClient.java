package dev.wasl.core.notices;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Notice;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Runs a plugin's {@link Verifier} for one account. Anyone can send a notice, so its requests go only to the URLs that
 * the plugin declared, and have a small rate limit of their own, which cannot slow the account's other calls.
 */
public final class VerifierClient {
    private static final Duration REQUEST_INTERVAL = Duration.ofSeconds(1);
    private static final int MAX_BURST = 10;
    private static final Duration CACHE_LIFETIME = Duration.ofHours(1);
    private static final int MAX_CACHED_URLS = 32;
    private static final int MAX_CACHED_BYTES = 64 << 10;

    private record Cached(Http.Response response, Instant staleAt) {}

    private final Clock clock;
    private final Cache<URI, Cached> cache = Caffeine.newBuilder()
            .maximumSize(MAX_CACHED_URLS)
            .executor(Runnable::run)
            .build();

    /** When the rate limit will allow a whole burst again. */
    private Instant refilledAt = Instant.MIN;

    public VerifierClient(Clock clock) {
        this.clock = clock;
    }

    /** Any outcome but done, and anything thrown, means that there is no verdict yet. */
    public <S> Outcome<Verifier.Result> verify(Verifier<S> verifier, S settings, Http http, Notice notice) {
        List<String> allowed = verifier.allowedUrls(settings);
        AtomicInteger requests = new AtomicInteger();
        Runnable count =
                () -> require(requests.incrementAndGet() <= Verifier.MAX_REQUESTS, "too many requests for one notice");
        Http limited = request -> {
            count.run();
            require(Verifier.allows(allowed, request.url()), "the plugin has not declared that URL");
            return send(http, request);
        };
        Runnable beforeOwnRequest = () -> {
            count.run();
            takePermit();
        };
        try {
            return verifier.verify(new Account<>(settings, limited, clock, beforeOwnRequest), notice);
        } catch (Malformed e) {
            // After a request, it may be the gateway's answer that is malformed.
            String reason = String.valueOf(e.getMessage());
            return requests.get() == 0
                    ? new Outcome.Done<>(new Verifier.Forged(reason))
                    : new Outcome.Unknown<>(reason);
        } catch (Http.NoAnswer e) {
            return new Outcome.Unknown<>(String.valueOf(e.getMessage()));
        }
    }

    private Http.Response send(Http http, Http.Request request) {
        boolean cacheable = request.method().equals("GET") && !request.headers().containsKey("authorization");
        Cached known = cacheable ? cache.getIfPresent(request.url()) : null;
        if (known != null && clock.instant().isBefore(known.staleAt())) {
            return known.response();
        }
        // One refresh of a known URL needs no permit, so that forgeries cannot keep genuine notices out.
        if (known == null || !cache.asMap().remove(request.url(), known)) {
            takePermit();
        }
        Http.Response response = http.send(request);
        if (cacheable && response.status() == 200 && response.body().length <= MAX_CACHED_BYTES) {
            cache.put(request.url(), new Cached(response, clock.instant().plus(CACHE_LIFETIME)));
        }
        return response;
    }

    private synchronized void takePermit() {
        Instant now = clock.instant();
        Instant limit = now.plus(REQUEST_INTERVAL.multipliedBy(MAX_BURST));
        // It is past the limit only if the clock was set back.
        refilledAt = Collections.min(List.of(limit, Collections.max(List.of(now, refilledAt))));
        require(!refilledAt.plus(REQUEST_INTERVAL).isAfter(limit), "too many notices have needed a request");
        refilledAt = refilledAt.plus(REQUEST_INTERVAL);
    }

    private static void require(boolean mayLeave, String otherwise) {
        if (!mayLeave) {
            throw new Http.NoAnswer(otherwise, false);
        }
    }
}
