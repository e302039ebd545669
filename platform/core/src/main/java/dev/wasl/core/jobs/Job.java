package dev.wasl.core.jobs;

import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A claimed job.
 *
 * @param attempt from 1
 * @param mayHaveRun whether the attempt before this one may have had an effect: it timed out, or its host died
 * @param retryingSince when an attempt first ended without finishing it
 */
public record Job<T extends JobPayload>(
        String merchant,
        String id,
        T task,
        int attempt,
        boolean mayHaveRun,
        Instant createdAt,
        @Nullable Instant retryingSince) {
    /** A gateway that asks for more is tried sooner all the same: someone is waiting, and it may have recovered. */
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(5);

    /** A second, doubling with each attempt up to the given wait, less up to a quarter as jitter. */
    public Duration backoff(Duration longest) {
        return backoff(attempt, longest);
    }

    /** The same, but no sooner than the gateway asked, within reason. */
    public Duration backoff(Duration longest, Outcome<?> outcome) {
        Duration asked = outcome instanceof Outcome.TryLater<?> later ? later.retryAfter() : null;
        return atLeast(backoff(longest), asked == null ? null : Collections.min(List.of(asked, MAX_RETRY_AFTER)));
    }

    public static Duration atLeast(Duration wait, @Nullable Duration asked) {
        return asked == null
                ? wait
                : Collections.max(List.of(wait, Collections.min(List.of(asked, Duration.ofDays(1)))));
    }

    static Duration backoff(int attempt, Duration longest) {
        long millis = Math.min(1000L << Math.min(attempt - 1, 30), longest.toMillis());
        return Duration.ofMillis(millis - ThreadLocalRandom.current().nextLong(millis / 4));
    }
}
