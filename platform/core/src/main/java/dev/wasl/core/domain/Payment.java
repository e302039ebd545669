package dev.wasl.core.domain;

import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way of paying an order. Its status also depends on its charges: see {@link Order#status}.
 *
 * @param checkouts one for each reference that may have reached the gateway, oldest first
 * @param attempts those that took no money, by id
 * @param closure why the checkout can no longer be paid, as far as Wasl knows
 * @param refusal the gateway's reason for refusing the checkout
 */
public record Payment(
        PaymentSpec spec,
        List<CheckoutKey> checkouts,
        Checkouts.@Nullable Action action,
        Map<String, Attempt> attempts,
        @Nullable Failure closure,
        @Nullable String refusal,
        @Nullable CancelReason cancelReason,
        boolean erased) {
    public enum Status {
        PENDING,
        FAILED,
        CANCELLED,
        MISMATCH,
        AUTHORIZED,
        PAID,
        REFUNDED
    }

    public enum Failure {
        DECLINED,
        EXPIRED,
        GATEWAY_REFUSED,
        /** Every try to open its checkout failed. One whose answer was lost may exist, so it is still watched. */
        GATEWAY_UNAVAILABLE,
        /** The bank will not charge the saved card without the payer, who can still pay on the payment's page. */
        AUTHENTICATION_REQUIRED,
        /** Money came and went back without paying the order. */
        RETURNED
    }

    public enum Attempt {
        PENDING,
        DECLINED,
        /** Declined, and it closed its checkout. */
        FINALLY_DECLINED
    }

    public enum CancelReason {
        MERCHANT,
        NEW_TERMS,
        ORDER_PAID,
        /** Another payment of the order placed a hold. */
        ORDER_AUTHORIZED,
        /** Its hold was voided at the gateway. */
        HOLD_RELEASED,
        ORDER_EXPIRED,
        /** Its checkout did not open in time, and the payer went on to another account. */
        FALLBACK
    }

    static Payment created(PaymentSpec spec, @Nullable String reference) {
        List<CheckoutKey> checkouts = reference == null
                ? List.of()
                : List.of(new CheckoutKey(reference, spec.gatewayReference() != null, null));
        return new Payment(spec, checkouts, null, Map.of(), null, null, null, false);
    }

    public PaymentId id() {
        return spec.id();
    }

    public boolean cancelled() {
        return cancelReason != null;
    }

    public CheckoutKey latestCheckout() {
        return checkouts.get(checkouts.size() - 1);
    }

    /** The one that the payer was last sent to, as far as Wasl knows. */
    public CheckoutKey openedCheckout() {
        return checkouts.stream()
                .filter(key -> key.gatewayId() != null)
                .reduce((earlier, later) -> later)
                .orElseGet(this::latestCheckout);
    }

    /** Whether the gateway is known to have a checkout for it. */
    public boolean hasCheckout() {
        return action != null || spec.gatewayReference() != null;
    }

    public boolean hasPendingAttempt() {
        return attempts.containsValue(Attempt.PENDING);
    }

    Payment onSavedCard() {
        List<CheckoutKey> only = List.of(new CheckoutKey(latestCheckout().reference(), false, null, true));
        return new Payment(spec, only, action, attempts, closure, refusal, cancelReason, erased);
    }

    Payment renewed(String reference) {
        List<CheckoutKey> more = new ArrayList<>(checkouts);
        more.add(new CheckoutKey(reference, false, null));
        return new Payment(spec, List.copyOf(more), action, attempts, closure, refusal, cancelReason, erased);
    }

    Payment retried(String reference) {
        return new Payment(spec, checkouts, null, attempts, null, null, cancelReason, erased).renewed(reference);
    }

    Payment opened(CheckoutKey opened, Checkouts.Action next) {
        List<CheckoutKey> known = checkouts.stream()
                .map(key -> key.reference().equals(opened.reference()) ? opened : key)
                .toList();
        return new Payment(spec, known, next, attempts, closure, refusal, cancelReason, erased);
    }

    Payment attempted(String attempt, Attempt state) {
        Map<String, Attempt> more = new HashMap<>(attempts);
        more.put(attempt, state);
        return new Payment(
                spec, checkouts, action, Collections.unmodifiableMap(more), closure, refusal, cancelReason, erased);
    }

    Payment closed(Failure why, @Nullable String gatewaysReason) {
        return new Payment(spec, checkouts, action, attempts, why, gatewaysReason, cancelReason, erased);
    }

    Payment cancelledFor(CancelReason reason) {
        return new Payment(spec, checkouts, action, attempts, closure, refusal, reason, erased);
    }

    Payment asErased() {
        return new Payment(spec, checkouts, action, attempts, closure, refusal, cancelReason, true);
    }
}
