package dev.wasl.server.api;

import dev.wasl.core.merchants.ApiKey;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.merchants.Merchants;
import dev.wasl.core.merchants.Partner;
import dev.wasl.core.merchants.Scope;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.web.Bearer;
import dev.wasl.server.web.Problem;
import io.javalin.http.Context;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides from a request's key and its {@code Wasl-Merchant} header whether it may call a route, and for whom. */
public final class Authenticator {
    private static final String MERCHANT_HEADER = "Wasl-Merchant";
    private static final String CHALLENGE = "send a valid API key as Authorization: Bearer <key>";

    private final Supplier<Merchants> merchants;
    private final FailedKeys failures;

    public Authenticator(Supplier<Merchants> merchants, Clock clock) {
        this.merchants = merchants;
        this.failures = new FailedKeys(clock);
    }

    Principal admit(Context http, Operation operation) {
        Merchants known = merchants.get();
        String hash = ApiKey.hash(Bearer.of(http).orElseThrow(() -> Bearer.challenge(http, CHALLENGE)));
        Optional<Merchant> merchant = known.withKey(hash);
        if (merchant.isPresent()) {
            return admitMerchant(merchant.get(), hash, namedMerchant(http), operation);
        }
        Optional<Partner> partner = known.partnerWithKey(hash);
        if (partner.isPresent()) {
            return admitPartner(partner.get(), known, namedMerchant(http), operation);
        }
        // Only now, so that a good key works even from an address that it shares with a stranger.
        failures.count(http.ip()).ifPresent(wait -> {
            http.header("Retry-After", Long.toString(wait.toSeconds() + 1));
            throw new Problem(429, "too_many_requests", "too many wrong API keys came from this address; " + CHALLENGE);
        });
        throw Bearer.challenge(http, CHALLENGE);
    }

    private static Principal admitMerchant(
            Merchant merchant, String hash, @Nullable String named, Operation operation) {
        Scope needed =
                operation.route().access().scope().orElseThrow(() -> forbidden("this route needs a partner's key"));
        if (named != null && !named.equals(merchant.id())) {
            throw forbidden("this key is a merchant's own, and cannot act for another");
        }
        if (merchant.keys().stream().noneMatch(key -> key.hash().equals(hash) && key.allows(needed))) {
            throw forbidden("this route needs a key with the scope " + EnumNames.of(needed));
        }
        return new Principal(null, merchant);
    }

    private static Principal admitPartner(
            Partner partner, Merchants known, @Nullable String named, Operation operation) {
        Merchant merchant = named == null
                ? null
                : known.merchant(named).filter(partner::owns).orElseThrow(() -> Rejection.notFound("merchant"));
        if (operation.route().access() == Access.PARTNER) {
            return new Principal(partner, null);
        }
        if (merchant == null && !operation.has(Route.Option.ACROSS_MERCHANTS)) {
            throw merchantRequired();
        }
        return new Principal(partner, merchant);
    }

    private static @Nullable String namedMerchant(Context http) {
        List<String> named = Collections.list(http.req().getHeaders(MERCHANT_HEADER));
        if (named.size() > 1) {
            throw new Problem(400, "malformed", "send " + MERCHANT_HEADER + " only once");
        }
        return named.isEmpty() ? null : named.get(0);
    }

    static Problem merchantRequired() {
        return new Problem(
                400,
                "merchant_required",
                "with a partner's key, name the merchant in a " + MERCHANT_HEADER + " header");
    }

    private static Problem forbidden(String detail) {
        return new Problem(403, "forbidden", detail);
    }
}
