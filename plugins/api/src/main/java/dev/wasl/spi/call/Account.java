package dev.wasl.spi.call;

import java.time.Clock;

/**
 * What a call works with.
 *
 * @param http has timeouts and size limits, keeps to the rate limit, and never retries
 * @param beforeSend for a plugin with a connection of its own, to run just before each request. It waits for the rate
 *     limit, and throws if the request may no longer leave; let that pass. The HTTP client runs it by itself
 */
public record Account<S>(S settings, Http http, Clock clock, Runnable beforeSend) {
    public Account(S settings, Http http, Clock clock) {
        this(settings, http, clock, () -> {});
    }
}
