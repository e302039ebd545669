package dev.wasl.spi.call;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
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

    /**
     * @param id Wasl's: use it as the idempotency key, and have the gateway echo it where it can
     * @param noticeUrl where the refund's notices go; if it is null, name none
     * @param charged the whole amount of the charge, or null if the caller does not know
     */
    record Request(
            String id,
            String charge,
            Money amount,
            CheckoutKey checkout,
            @Nullable URI noticeUrl,
            @Nullable Money charged) {

        public Request(String id, String charge, Money amount, CheckoutKey checkout) {
            this(id, charge, amount, checkout, null, null);
        }
    }

    record Receipt(Fact.RefundStatus status, @Nullable String gatewayId) {}
}
