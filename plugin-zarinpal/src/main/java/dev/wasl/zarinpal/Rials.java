package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;

/** Zarinpal counts whole rials, and ISO 4217 gives the rial two decimals. */
final class Rials {
    static final String CURRENCY = "IRR";
    static final long MINOR_UNITS = 100;

    private Rials() {}

    static boolean areWhole(Money amount) {
        return amount.currency().getCurrencyCode().equals(CURRENCY) && amount.minor() % MINOR_UNITS == 0;
    }

    static long of(Money amount) {
        if (!areWhole(amount)) {
            throw new Malformed(amount + " is not a whole number of rials");
        }
        return amount.minor() / MINOR_UNITS;
    }

    static Money read(Json rials) {
        return Money.ofMajor(rials.decimal(), CURRENCY);
    }
}
