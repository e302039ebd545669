package dev.wasl.core.merchants;

/** That an endpoint wants one type of event. */
public record Subscription(String merchant, String endpoint, String eventType) {}
