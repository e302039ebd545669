package dev.wasl.core.merchant;

/** That an endpoint wants one type of event. */
public record Subscription(String merchant, String endpoint, String eventType) {}
