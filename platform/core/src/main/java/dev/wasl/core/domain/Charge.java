package dev.wasl.core.domain;

import dev.wasl.spi.Money;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Money that a gateway took. {@code at} is the gateway's time where it gave one. */
public record Charge(
        ChargeKey key,
        Money amount,
        State state,
        Instant at,
        @Nullable String method,
        @Nullable String lastFour) {
    public enum State {
        /** It paid the order. This never changes again. */
        APPLIED,
        /** The wrong amount or currency. */
        MISMATCHED,
        /** Surplus that goes back once an inquiry confirms it. */
        UNCONFIRMED_SURPLUS,
        /** Surplus that is going back, or waits for a person. */
        SURPLUS,
        /** It was wholly returned when first seen, so it pays nothing unless a refund fails. */
        RETURNED
    }

    public Charge in(State next) {
        return new Charge(key, amount, next, at, method, lastFour);
    }
}
