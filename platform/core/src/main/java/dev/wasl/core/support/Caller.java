package dev.wasl.core.support;

import org.jspecify.annotations.Nullable;

/**
 * Who asks.
 *
 * @param actor as history will name them: {@code api}, {@code wasl}, or {@code operator:} or {@code partner:} and a name
 */
public record Caller(String actor, @Nullable Idempotency idempotency) {
    public static final Caller WASL = new Caller("wasl", null);

    /** The key includes the request's path; the fingerprint is a hash of what it asks. */
    public record Idempotency(String key, String fingerprint) {}
}
