package dev.wasl.spi.call;

import dev.wasl.spi.InvalidField;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * The usual checks of {@link Checkouts#offer}. Each throws {@link InvalidField} under the field's name in Wasl's API.
 *
 * @param gateway its name as a merchant reads it, such as {@code PayPal}
 */
public record PurchaseCheck(String gateway, Checkouts.Purchase purchase) {
    public PurchaseCheck currency(Collection<String> codes) {
        return oneOf("currency", purchase.amount().currency().getCurrencyCode(), codes);
    }

    /** A purchase that names no method passes. */
    public PurchaseCheck method(Collection<String> methods) {
        String method = purchase.method();
        return method == null ? this : oneOf("method", method, methods);
    }

    /** Both are in minor units, and allowed. */
    public PurchaseCheck amountBetween(long min, long max) {
        long minor = purchase.amount().minor();
        return require(
                minor >= min && minor <= max,
                "amount",
                "must be from " + purchase.amount().withMinor(min) + " to "
                        + purchase.amount().withMinor(max));
    }

    /** For a gateway that takes fewer decimals than the currency has: 100 allows only whole rials or forints. */
    public PurchaseCheck amountMultipleOf(long minor) {
        return require(
                purchase.amount().minor() % minor == 0,
                "amount",
                "must be a multiple of " + purchase.amount().withMinor(minor));
    }

    /** The customer's name, which must be there. */
    public String name() {
        return required("customer.name", purchase.customer().name());
    }

    /** The customer's email address, which must be there. */
    public String email() {
        return required("customer.email", purchase.customer().email());
    }

    /** The customer's phone number, which must be there. */
    public String phone() {
        return required("customer.phone", purchase.customer().phone());
    }

    private PurchaseCheck oneOf(String field, String value, Collection<String> allowed) {
        String problem = allowed.isEmpty()
                ? "must be left out"
                : (allowed.size() == 1 ? "must be " : "must be one of ") + String.join(", ", allowed);
        return require(allowed.contains(value), field, problem);
    }

    private PurchaseCheck require(boolean holds, String field, String problem) {
        if (!holds) {
            throw new InvalidField(field, problem + " for " + gateway);
        }
        return this;
    }

    private String required(String field, @Nullable String value) {
        if (value == null || value.isBlank()) {
            throw new InvalidField(field, "is required by " + gateway);
        }
        return value.strip();
    }
}
