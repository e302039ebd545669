package dev.wasl.core.history;

/** Names the events of one order, or of one case that belongs to no order. */
public record StreamKey(String merchant, String id) {}
