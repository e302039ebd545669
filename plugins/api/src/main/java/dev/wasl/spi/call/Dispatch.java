package dev.wasl.spi.call;

import dev.wasl.spi.Secret;
import java.time.YearMonth;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a plugin with {@link Reversals} is told about the one request that a call sends.
 *
 * @param trace as {@link Reversals#trace} gave it
 * @param repeat whether it may have been sent before
 * @param original for a reversal, what it undoes. For a capture, a release or a refund, the payment's charge or hold
 * @param token the payment's saved card, unless that has been removed
 * @param approvedLate takes the gateway's words, without any token, if it approves after the call ended as unknown. It does not block
 */
public record Dispatch(
        String trace,
        boolean repeat,
        @Nullable Original original,
        @Nullable Secret token,
        @Nullable YearMonth expires,
        Consumer<byte[]> approvedLate) {

    public Dispatch asRepeat() {
        return new Dispatch(trace, true, original, token, expires, approvedLate);
    }

    public record Original(Kind kind, String trace) {}

    public enum Kind {
        CHARGE,
        HOLD,
        CAPTURE,
        REFUND
    }
}
