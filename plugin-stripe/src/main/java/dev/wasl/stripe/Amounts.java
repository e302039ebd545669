package dev.wasl.stripe;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Currency;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Stripe's units, which for a few currencies are not those of ISO 4217. */
final class Amounts {
    private static final Map<String, Integer> DECIMALS_UNLIKE_ISO = Map.of("ISK", 2, "UGX", 2, "MGA", 0);
    private static final Set<String> THREE_DECIMALS = Set.of("BHD", "JOD", "KWD", "OMR", "TND");

    private Amounts() {}

    static Money read(Json resource, String field) {
        return read(resource.get(field).integer(), resource.get("currency").text());
    }

    static Money read(long units, String currency) {
        return Money.ofMajor(
                BigDecimal.valueOf(units, decimals(Money.of(0, currency).currency())), currency);
    }

    /** To the nearest minor unit: a fee can be a fraction of a króna, though a charge cannot. */
    static Money rounded(long units, String currency) {
        Currency unit = Money.of(0, currency).currency();
        BigDecimal major = BigDecimal.valueOf(units, decimals(unit));
        return Money.ofMajor(major.setScale(unit.getDefaultFractionDigits(), RoundingMode.HALF_UP), currency);
    }

    /** @throws InvalidField if Stripe cannot charge or refund exactly this amount */
    static long write(Money amount) {
        Currency currency = amount.currency();
        if (!hasKnownUnit(currency)) {
            throw new InvalidField("currency", "cannot be " + currency + ": Stripe publishes no unit for it");
        }
        int decimals = decimals(currency);
        int usable = Math.min(decimals, 2);
        if (amount.major().stripTrailingZeros().scale() > usable) {
            throw new InvalidField(
                    "amount",
                    "must be a multiple of " + BigDecimal.valueOf(1, usable) + " " + currency + " for Stripe");
        }
        return amount.major().movePointRight(decimals).longValueExact();
    }

    static String code(Money amount) {
        return amount.currency().getCurrencyCode().toLowerCase(Locale.ROOT);
    }

    private static int decimals(Currency currency) {
        if (!hasKnownUnit(currency)) {
            throw new Malformed("Stripe publishes no unit for " + currency);
        }
        return DECIMALS_UNLIKE_ISO.getOrDefault(currency.getCurrencyCode(), currency.getDefaultFractionDigits());
    }

    private static boolean hasKnownUnit(Currency currency) {
        return currency.getDefaultFractionDigits() <= 2 || THREE_DECIMALS.contains(currency.getCurrencyCode());
    }
}
