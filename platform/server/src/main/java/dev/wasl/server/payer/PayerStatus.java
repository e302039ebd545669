package dev.wasl.server.payer;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.spi.call.Checkouts;
import java.time.Instant;

/** What the payer needs to be told. */
public enum PayerStatus {
    PREPARING("wait"),
    /** The gateway's own page is next. */
    CHECKOUT("wait"),
    CODE("wait"),
    CONFIRMING("wait"),
    DECLINED("bad"),
    EXPIRED("warn"),
    REFUSED("bad"),
    CANCELLED("warn"),
    /** Money came for a payment that had been cancelled. */
    SURPLUS("warn"),
    MISMATCH("warn"),
    PAID("good"),
    REFUNDED("back");

    private final String sign;

    PayerStatus(String sign) {
        this.sign = sign;
    }

    static PayerStatus of(Order order, Payment payment, boolean returned, Instant now) {
        // Wasl expires a payment only after an inquiry, but nobody should be sent to a checkout meanwhile.
        boolean late = !now.isBefore(order.expiryOf(payment));
        return switch (order.status(payment)) {
            case PAID -> PAID;
            case REFUNDED -> REFUNDED;
            case MISMATCH -> MISMATCH;
            case CANCELLED -> order.chargesOf(payment.id()).isEmpty() ? CANCELLED : SURPLUS;
            case PENDING ->
                late ? (returned || payment.hasPendingAttempt() ? CONFIRMING : EXPIRED) : payable(payment, returned);
            case FAILED ->
                switch (order.failure(payment).orElseThrow()) {
                    case EXPIRED -> EXPIRED;
                    case GATEWAY_REFUSED, GATEWAY_UNAVAILABLE -> REFUSED;
                    case RETURNED -> REFUNDED;
                    case DECLINED ->
                        late ? EXPIRED : payment.action() instanceof Checkouts.Action.Code ? CODE : DECLINED;
                };
        };
    }

    private static PayerStatus payable(Payment payment, boolean returned) {
        if (payment.action() instanceof Checkouts.Action.Code) {
            return CODE;
        }
        if (returned || payment.spec().gatewayReference() != null) {
            return CONFIRMING;
        }
        return payment.action() == null ? PREPARING : CHECKOUT;
    }

    /** The picture above the heading. */
    public String sign() {
        return sign;
    }

    /** A link to the shop's page of thanks would then mislead. */
    public boolean isWaiting() {
        return sign.equals("wait");
    }

    /** How often a browser without JavaScript looks again; zero if the page is at its end. */
    public int refreshSeconds() {
        return switch (this) {
            case PREPARING, CHECKOUT -> 2;
            case CONFIRMING -> 4;
            case DECLINED -> 10;
            case CODE, MISMATCH -> 30;
            case EXPIRED, REFUSED, CANCELLED, SURPLUS, PAID, REFUNDED -> 0;
        };
    }
}
