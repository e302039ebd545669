package dev.wasl.core.domain;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the merchant asked for when it opened an order for the payer to choose how to pay. New terms, and each
 * reopening, make a new one.
 *
 * @param id names its personal details, which lie outside history
 * @param providers those that the payer may choose from; empty for all of the merchant's
 * @param token opens the order's page
 * @param expiresAt is final, unlike a payment's
 */
public record OrderSpec(
        String id,
        OrderName order,
        Terms terms,
        List<String> providers,
        @Nullable String method,
        @Nullable String locale,
        boolean live,
        String token,
        Instant createdAt,
        Instant expiresAt) {

    public boolean allows(String provider) {
        return providers.isEmpty() || providers.contains(provider);
    }

    boolean asksTheSameAs(OrderSpec other) {
        return terms.equals(other.terms) && providers.equals(other.providers) && Objects.equals(method, other.method);
    }

    OrderSpec with(Terms newTerms, String newToken) {
        return new OrderSpec(id, order, newTerms, providers, method, locale, live, newToken, createdAt, expiresAt);
    }
}
