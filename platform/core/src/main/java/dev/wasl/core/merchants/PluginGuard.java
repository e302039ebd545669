package dev.wasl.core.merchants;

import dev.wasl.core.support.Bulkhead;
import dev.wasl.core.support.TimeLimit;
import java.time.Duration;

/**
 * Keeps a plugin that hangs from taking the threads that other providers need. Each loaded version has its own, so an
 * update starts afresh.
 *
 * @param requests limits plugin calls on request threads
 * @param searches limits trying every account's secret on a notice. Anyone can cause that, so one runs at a time
 * @param work limits the time of plugin calls anywhere else
 */
public record PluginGuard(Bulkhead requests, Bulkhead searches, TimeLimit work) {
    /** For loading, starting or stopping a plugin, and for reading one account's settings. */
    public static final Duration SETUP_TIMEOUT = Duration.ofSeconds(10);

    public static PluginGuard of(String provider) {
        return new PluginGuard(
                new Bulkhead(32, 128, "the " + provider + " plugin is not answering; try again"),
                new Bulkhead(1, 32, "too many notices name no known payment; try again"),
                new TimeLimit(64));
    }
}
