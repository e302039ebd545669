package dev.wasl.spi.call;

import java.time.Clock;

/** What a call works with. The client has timeouts and size limits, keeps to the rate limit, and never retries. */
public record Account<S>(S settings, Http http, Clock clock) {}
