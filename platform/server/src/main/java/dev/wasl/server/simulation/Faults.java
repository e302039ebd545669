package dev.wasl.server.simulation;

import java.time.Duration;

/**
 * How a simulated gateway misbehaves. Each number is a chance in a hundred.
 *
 * @param reorder a notice is held back for a second, so that a later one can pass it
 * @param fail a call gets 500, and is not performed
 * @param hang a call is not performed, and times out after {@link #HANG}
 * @param loseReply a call is performed, and its answer is lost
 * @param latency added to every call
 */
public record Faults(
        int drop, int repeat, int reorder, Duration noticeDelay, int fail, int hang, int loseReply, Duration latency) {
    public static final Faults NONE = new Faults(0, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO);
    public static final Duration HANG = Duration.ofSeconds(10);
}
