package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import org.jspecify.annotations.Nullable;

/**
 * What an order costs, and the wallet that paying it tops up.
 *
 * @param hold whether the money is only held until the merchant captures it
 * @param save whether the card that pays is kept for the customer
 */
public record Terms(Money amount, @Nullable String wallet, boolean hold, boolean save) {
    public Terms(Money amount, @Nullable String wallet) {
        this(amount, wallet, false);
    }

    public Terms(Money amount, @Nullable String wallet, boolean hold) {
        this(amount, wallet, hold, false);
    }
}
