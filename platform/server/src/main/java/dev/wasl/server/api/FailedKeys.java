package dev.wasl.server.api;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts wrong API keys by address. It does so in memory, so that strangers cannot load the database. */
final class FailedKeys {
    static final int MAX_PER_WINDOW = 20;
    static final Duration WINDOW = Duration.ofMinutes(1);

    private static final Logger LOG = LoggerFactory.getLogger(FailedKeys.class);
    private static final int MAX_ADDRESSES = 10_000;

    private record Window(Instant end, long failures) {}

    private final Clock clock;
    private final Cache<String, Window> windows = Caffeine.newBuilder()
            .maximumSize(MAX_ADDRESSES)
            .executor(Runnable::run)
            .build();

    FailedKeys(Clock clock) {
        this.clock = clock;
    }

    /** Counts one more, and returns how long the address should wait if that was too many. */
    Optional<Duration> count(String address) {
        Instant now = clock.instant();
        Window window = requireNonNull(windows.asMap()
                .merge(
                        address,
                        new Window(now.plus(WINDOW), 1),
                        (last, fresh) ->
                                now.isBefore(last.end()) ? new Window(last.end(), last.failures() + 1) : fresh));
        if (window.failures() == MAX_PER_WINDOW + 1) {
            LOG.warn("More than {} wrong API keys came from {} within a minute", MAX_PER_WINDOW, address);
        }
        return window.failures() > MAX_PER_WINDOW ? Optional.of(Duration.between(now, window.end())) : Optional.empty();
    }
}
