package dev.wasl.core.order;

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
 * @param declined by attempt id: true if declined, false if under way
 * @param closure why the checkout can no longer be paid, as far as Wasl knows
 */
public record Payment(
        Intent intent,
        List<CheckoutKey> checkouts,
        Checkouts.@Nullable Action action,
        Map<String, Boolean> declined,
        @Nullable Failure closure,
        boolean cancelled,
        boolean erased) {
    public enum Status {
        PENDING,
        FAILED,
        CANCELLED,
        MISMATCH,
        PAID,
        REFUNDED
    }

    public enum Failure {
        DECLINED,
        EXPIRED,
        GATEWAY_REFUSED,
        /** Money came and went back without paying the order. */
        RETURNED
    }

    static Payment created(Intent intent, @Nullable String reference) {
        List<CheckoutKey> checkouts = reference == null
                ? List.of()
                : List.of(new CheckoutKey(reference, intent.gatewayReference() != null, null));
        return new Payment(intent, checkouts, null, Map.of(), null, false, false);
    }

    public String id() {
        return intent.id();
    }

    public CheckoutKey latestCheckout() {
        return checkouts.get(checkouts.size() - 1);
    }

    /** Whether the gateway is known to have a checkout for it. */
    public boolean hasCheckout() {
        return action != null || intent.gatewayReference() != null;
    }

    Payment renewed(String reference) {
        List<CheckoutKey> more = new ArrayList<>(checkouts);
        more.add(new CheckoutKey(reference, false, null));
        return new Payment(intent, List.copyOf(more), action, declined, closure, cancelled, erased);
    }

    Payment opened(CheckoutKey opened, Checkouts.Action next) {
        List<CheckoutKey> known = checkouts.stream()
                .map(key -> key.reference().equals(opened.reference()) ? opened : key)
                .toList();
        return new Payment(intent, known, next, declined, closure, cancelled, erased);
    }

    Payment attempted(String attempt, boolean wasDeclined) {
        Map<String, Boolean> more = new HashMap<>(declined);
        more.put(attempt, wasDeclined);
        return new Payment(intent, checkouts, action, Collections.unmodifiableMap(more), closure, cancelled, erased);
    }

    Payment closed(Failure why) {
        return new Payment(intent, checkouts, action, declined, why, cancelled, erased);
    }

    Payment asCancelled() {
        return new Payment(intent, checkouts, action, declined, closure, true, erased);
    }

    Payment asErased() {
        return new Payment(intent, checkouts, action, declined, closure, cancelled, true);
    }
}
