package dev.wasl.spi.call;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import org.jspecify.annotations.Nullable;

/**
 * What a call works with.
 *
 * @param http has timeouts and size limits, keeps to the rate limit, and never retries
 * @param beforeSend for a plugin with a connection of its own, to run just before each request. It waits for the rate
 *     limit, and throws if the request may no longer leave; let that pass. The HTTP client runs it by itself
 * @param connection null unless the plugin has a {@link Connector}
 * @param dispatch null unless the plugin has {@link Reversals} and the call moves money
 */
public record Account<S>(
        S settings,
        Http http,
        Clock clock,
        Runnable beforeSend,
        @Nullable Connection connection,
        @Nullable Dispatch dispatch) {

    public Account(S settings, Http http, Clock clock) {
        this(settings, http, clock, () -> {});
    }

    public Account(S settings, Http http, Clock clock, Runnable beforeSend) {
        this(settings, http, clock, beforeSend, null, null);
    }

    /** What the plugin's {@link Connector#open} returned. */
    public <C extends Connection> C connection(Class<C> type) {
        return type.cast(requireNonNull(connection, "the account has no connection"));
    }

    public Account<S> with(Connection opened) {
        return new Account<>(settings, http, clock, beforeSend, opened, dispatch);
    }

    public Account<S> with(Dispatch request) {
        return new Account<>(settings, http, clock, beforeSend, connection, request);
    }
}
