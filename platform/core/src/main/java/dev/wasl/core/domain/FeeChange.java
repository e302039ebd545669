package dev.wasl.core.domain;

import java.time.Instant;
import java.util.Currency;

/**
 * By how much a fee grew, or with a negative amount shrank.
 *
 * @param id tells the fee from the charge's other fees
 */
public record FeeChange(ChargeKey charge, String id, long amount, Currency currency, Instant at) {}
