package dev.wasl.core.merchants;

/**
 * How a gateway account is reconciled.
 *
 * @param shared whether another site takes payments through it too
 * @param maxFeePercent of its transaction, above which a statement's fee is held for a person
 */
public record Bookkeeping(boolean shared, int maxFeePercent) {
    public static final int DEFAULT_MAX_FEE_PERCENT = 10;
}
