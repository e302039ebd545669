package dev.wasl.core.merchants;

import dev.wasl.core.support.Bulkhead;
import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeLimit;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Keeps a plugin that hangs from taking the threads that other providers need. Each loaded version has its own, so an
 * update starts afresh.
 *
 * @param requests limits plugin calls on request threads
 * @param searches limits trying every account's secret on a notice. Anyone can cause that, so one runs at a time
 * @param verifications runs the notices that need a verifier, which may wait for the gateway
 * @param ownServers limits how many of those may wait for a server that a stored merchant chose, and can make hang
 * @param work limits the time of plugin calls anywhere else
 */
public record PluginGuard(
        Bulkhead requests, Bulkhead searches, Executor verifications, Semaphore ownServers, TimeLimit work) {
    /** For loading, starting or stopping a plugin, and for reading one account's settings. */
    public static final Duration SETUP_TIMEOUT = Duration.ofSeconds(10);

    public static PluginGuard of(String provider) {
        ThreadPoolExecutor verifications = new ThreadPoolExecutor(
                32,
                32,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(256),
                DaemonThreads.named("wasl-verifier"),
                (notice, full) -> {
                    throw new Rejection(Rejection.Code.OVERLOADED, "too many notices are being verified; try again");
                });
        verifications.allowCoreThreadTimeOut(true);
        return new PluginGuard(
                new Bulkhead(32, 128, "the " + provider + " plugin is not answering; try again"),
                new Bulkhead(1, 32, "too many notices name no known payment; try again"),
                verifications,
                new Semaphore(16),
                new TimeLimit(64));
    }
}
