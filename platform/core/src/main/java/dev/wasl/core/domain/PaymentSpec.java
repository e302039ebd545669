package dev.wasl.core.domain;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The part of a payment that never changes.
 *
 * @param account the gateway account's id, {@link #NO_ACCOUNT} for a payment from a wallet, or {@link #OUTSIDE}
 * @param token opens the payer's page
 * @param gatewayReference names a checkout that the merchant's own code made
 */
public record PaymentSpec(
        PaymentId id,
        OrderName order,
        Terms terms,
        String provider,
        int account,
        boolean live,
        @Nullable String payingWallet,
        @Nullable String method,
        @Nullable String gatewayReference,
        @Nullable String locale,
        String token,
        Instant createdAt,
        Instant expiresAt) {
    public static final int NO_ACCOUNT = 0;

    /** In place of an account, for money that the merchant says came without a gateway. */
    public static final int OUTSIDE = -1;

    public boolean hasGateway() {
        return account > NO_ACCOUNT;
    }

    /** Whether a second click on the same button would give this. */
    public boolean asksTheSameAs(PaymentSpec other) {
        return terms.equals(other.terms)
                && account == other.account
                && Objects.equals(method, other.method)
                && Objects.equals(gatewayReference, other.gatewayReference);
    }
}
