package dev.wasl.server.config;

/**
 * A mistake in one merchant's section. It holds back that part of that merchant, and nothing else.
 *
 * @param part the path of the merchant, or of its account, keys or endpoints
 * @param message one line that names the place and holds no secret. It may name another merchant
 */
public record Fault(String merchant, String part, String message) {}
