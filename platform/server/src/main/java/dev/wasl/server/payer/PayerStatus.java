package dev.wasl.server.payer;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.spi.call.Checkouts;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/** What the payer needs to be told. */
public enum PayerStatus {
    PREPARING("wait", 2),
    /** The checkout is long in coming. */
    STALLED("warn", 5),
    /** The gateway's own page is next. */
    CHECKOUT("wait", 2),
    /** The same, once the payer has read that the card will be kept. */
    SAVING("wait", 0),
    /** The plugin could not complete its form or widget. */
    BROKEN("warn", 0),
    CODE("wait", 10),
    CONFIRMING("wait", 2),
    /** The gateway has not answered since the payer came back, so the payer may or may not have paid. */
    UNCONFIRMED("warn", 10),
    /** The gateway says that an attempt is under way. */
    PROCESSING("wait", 10),
    /** Wasl is taking the money that the payer approved. */
    COMPLETING("wait", 2),
    UNPAID("warn", 10),
    DECLINED("bad", 10),
    /** The bank will not charge a saved card unless the payer confirms. */
    AUTHENTICATE("warn", 10),
    EXPIRED("warn", 30),
    /** Unlike a payment's expiry this is final, and later money is surplus. */
    ORDER_EXPIRED("warn", 30),
    REFUSED("bad", 30),
    CANCELLED("warn", 30),
    /** Another payment paid the order, and this one took nothing. */
    ALREADY_PAID("good", 30),
    /** Money came for a payment that had been cancelled. */
    SURPLUS("warn", 30),
    SURPLUS_REFUNDED("back", 0),
    MISMATCH("warn", 30),
    /** The money is held, and the shop has yet to take it. */
    AUTHORIZED("good", 0),
    /** The hold has ended, or is being ended, with nothing taken. */
    RELEASED("back", 0),
    PAID("good", 0),
    REFUNDED("back", 0);

    /** How long a payer waits before being told that the gateway is not answering. */
    static final Duration GATEWAY_TIMEOUT = Duration.ofSeconds(10);

    private final String sign;
    private final int refreshSeconds;

    PayerStatus(String sign, int refreshSeconds) {
        this.sign = sign;
        this.refreshSeconds = refreshSeconds;
    }

    static PayerStatus of(StoredOrder stored, PaymentId id, ReturnState returned, Instant now) {
        Order order = stored.order();
        Payment payment = order.payment(id);
        boolean charged = !order.chargesOf(id).isEmpty();
        boolean released = !charged && !order.holds().of(id).isEmpty();

        return switch (order.status(payment)) {
            case PAID -> PAID;
            case REFUNDED -> REFUNDED;
            case MISMATCH -> MISMATCH;
            case AUTHORIZED -> AUTHORIZED;
            case CANCELLED ->
                released
                        ? RELEASED
                        : !charged ? cancelled(order, payment) : order.holdsMoneyOf(id) ? SURPLUS : SURPLUS_REFUNDED;
            case PENDING, FAILED ->
                charged
                        ? REFUNDED
                        : released
                                ? RELEASED
                                : order.isConfirming(id) ? COMPLETING : unpaid(stored, payment, returned, now);
        };
    }

    private static PayerStatus cancelled(Order order, Payment payment) {
        if (order.appliedCharge()
                        .filter(charge -> !order.balanceOf(charge).whollyRefunded())
                        .isPresent()
                || order.activeHold().isPresent()) {
            return ALREADY_PAID;
        }
        return payment.cancelReason() == Payment.CancelReason.ORDER_EXPIRED ? ORDER_EXPIRED : CANCELLED;
    }

    private static PayerStatus unpaid(StoredOrder stored, Payment payment, ReturnState returned, Instant now) {
        // Wasl expires a payment only after an inquiry, but nobody should be sent to a checkout meanwhile.
        boolean late = !now.isBefore(stored.order().expiryOf(payment)) || payment.closure() == Payment.Failure.EXPIRED;
        if (payment.closure() == Payment.Failure.GATEWAY_REFUSED
                || payment.closure() == Payment.Failure.GATEWAY_UNAVAILABLE) {
            return REFUSED;
        } else if (payment.closure() == Payment.Failure.DECLINED) {
            // A checkout that allows one attempt cannot have been paid since its decline.
            boolean wantsPayer =
                    stored.order().failure(payment).orElseThrow() == Payment.Failure.AUTHENTICATION_REQUIRED;
            return late
                    ? EXPIRED
                    : wantsPayer && PaymentCommands.mayRetry(stored.order(), payment, now) ? AUTHENTICATE : DECLINED;
        } else if (!late && !payment.hasCheckout()) {
            return now.isBefore(stored.checkoutRequested(payment.id()).at().plus(GATEWAY_TIMEOUT))
                    ? PREPARING
                    : STALLED;
        } else if (!late && payment.action() instanceof Checkouts.Action.Code) {
            return CODE;
        } else if (returned.isUnanswered()) {
            return returned == ReturnState.WAITING ? CONFIRMING : UNCONFIRMED;
        } else if (payment.closure() == null && payment.hasPendingAttempt() && (late || returned != ReturnState.NONE)) {
            return PROCESSING;
        } else if (late) {
            return EXPIRED;
        } else if (!payment.hasPendingAttempt() && payment.attempts().containsValue(Payment.Attempt.DECLINED)) {
            return DECLINED;
        } else if (returned == ReturnState.ANSWERED) {
            return UNPAID;
        }
        return returned == ReturnState.NONE && payment.action() != null ? CHECKOUT : CONFIRMING;
    }

    /** The picture above the heading. */
    public String sign() {
        return sign;
    }

    /** Whether the payer has done all that the shop asked, and is sent back to it. */
    public boolean isSuccess() {
        return this == PAID || this == AUTHORIZED;
    }

    /** Whether the payer may be offered the checkout, if it is still open. */
    boolean allowsCheckout() {
        return Set.of(CHECKOUT, SAVING, CONFIRMING, UNCONFIRMED, PROCESSING, UNPAID, DECLINED)
                .contains(this);
    }

    /** How often a browser without JavaScript looks again; zero if the page is at its end. */
    public int refreshSeconds() {
        return refreshSeconds;
    }
}
