package dev.wasl.core.order;

/** A charge within its order. Refunds and disputes can name one that has not been seen yet. */
public record ChargeKey(String payment, String id) {}
