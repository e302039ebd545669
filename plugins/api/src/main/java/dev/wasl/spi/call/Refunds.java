package dev.wasl.spi.call;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Returns money to the payer. */
public interface Refunds<S> {
    /** Sends one request that moves money, and sends it once. */
    Outcome<Receipt> refund(Account<S> account, Request request);

    /**
     * For how long the gateway performs a request only once, however often it is sent with the same id. With zero, Wasl
     * never resends a refund, and sends one at a time for each charge.
     */
    default Duration resendWindow() {
        return Duration.ZERO;
    }

    /** The id is Wasl's: use it as the idempotency key, and have the gateway echo it where it can. */
    record Request(String id, String charge, Money amount, CheckoutKey checkout) {}

    record Receipt(Fact.RefundStatus status, @Nullable String gatewayId) {}
}
