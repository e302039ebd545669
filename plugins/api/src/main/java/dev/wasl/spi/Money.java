package dev.wasl.spi;

import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;

/** An amount in ISO 4217 minor units, from zero to {@link #MAX}. */
public record Money(long minor, Currency currency) {
    /** Far above any real payment, and low enough that sums cannot overflow. */
    public static final long MAX = 999_999_999_999L;

    public Money {
        if (minor < 0 || minor > MAX) {
            throw new Malformed("the amount " + minor + " is not between 0 and " + MAX + " minor units");
        }
        if (currency.getDefaultFractionDigits() < 0) {
            throw new Malformed(currency + " has no minor unit");
        }
    }

    /** The currency code may be in either case. */
    public static Money of(long minor, String currency) {
        return new Money(minor, currency(currency));
    }

    /** From pounds, dollars or rials. It never rounds: a fraction of a minor unit is {@link Malformed}. */
    public static Money ofMajor(BigDecimal major, String currency) {
        Currency unit = currency(currency);
        try {
            return new Money(
                    major.scaleByPowerOfTen(unit.getDefaultFractionDigits()).longValueExact(), unit);
        } catch (ArithmeticException e) {
            throw new Malformed(major + " is not an amount in " + unit);
        }
    }

    /** With exactly the currency's decimals: 1520.50 for 152050 piastres. */
    public BigDecimal major() {
        return BigDecimal.valueOf(minor, currency.getDefaultFractionDigits());
    }

    /**
     * Any amount, also a negative one, in major units as people write it. ISO 4217 gives IRR two decimals that nobody
     * uses, so whole rials have none.
     */
    public static BigDecimal forDisplay(long minor, Currency currency) {
        return currency.getCurrencyCode().equals("IRR") && minor % 100 == 0
                ? BigDecimal.valueOf(minor / 100)
                : BigDecimal.valueOf(minor, currency.getDefaultFractionDigits());
    }

    /** Another amount in the same currency. */
    public Money withMinor(long other) {
        return new Money(other, currency);
    }

    @Override
    public String toString() {
        return forDisplay(minor, currency).toPlainString() + " " + currency;
    }

    private static Currency currency(String code) {
        try {
            return Currency.getInstance(code.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new Malformed("the currency is not an ISO 4217 code");
        }
    }
}
