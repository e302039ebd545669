package dev.wasl.core.domain;

/**
 * A charge within its order. Refunds and disputes can name one that has not been seen yet.
 *
 * @param id the gateway's id for it, which the API calls {@code transaction_id}
 */
public record ChargeKey(PaymentId payment, String id) {}
