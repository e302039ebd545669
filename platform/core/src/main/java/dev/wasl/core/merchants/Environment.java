package dev.wasl.core.merchants;

import dev.wasl.core.secrets.Encryption;
import dev.wasl.core.support.IdGenerator;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Supplier;

/** What all of the core works with. The merchants change when the configuration is reloaded. */
public record Environment(
        Supplier<Merchants> merchants,
        IdGenerator ids,
        Clock clock,
        PublicUrls urls,
        Options options,
        Encryption encryption) {
    /**
     * @param sweepFirstAfter how long a payment may be silent before its gateway is asked
     * @param unmatchedAfter how long a notice may match nothing before a person is told
     */
    public record Options(Duration sweepFirstAfter, Duration unmatchedAfter) {}

    /** Empty while it is not configured. */
    public Optional<Merchant> merchant(String id) {
        return merchants.get().merchant(id);
    }

    /** Empty while it is not configured, or its plugin is missing. */
    public Optional<GatewayAccount<?>> account(int id) {
        return merchants.get().account(id);
    }

    /** To the millisecond, so that it reads back from the database as it was written. */
    public Instant now() {
        return clock.instant().truncatedTo(ChronoUnit.MILLIS);
    }
}
