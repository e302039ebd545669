package dev.wasl.core.merchants;

/** One endpoint's subscription to one type of event. */
public record Subscription(String merchant, String endpoint, String eventType) {}
