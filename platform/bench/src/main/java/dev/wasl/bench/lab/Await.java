package dev.wasl.bench.lab;

import dev.wasl.core.support.Sleep;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Waits for another process, and never for ever. */
public final class Await {
    private Await() {}

    /** Whether it came true in time. The pauses grow with the wait, so a long one costs little and a short one is exact. */
    public static boolean within(Duration limit, BooleanSupplier condition) {
        long began = System.nanoTime();
        while (!condition.getAsBoolean()) {
            long waited = System.nanoTime() - began;
            if (waited > limit.toNanos() || Thread.currentThread().isInterrupted()) {
                return false;
            }
            LockSupport.parkNanos(Math.max(5_000_000, waited / 100));
        }
        return true;
    }

    public static void pause(Duration time) {
        Sleep.of(time);
    }

    public static void until(String what, BooleanSupplier condition) {
        if (!within(Duration.ofMinutes(3), condition)) {
            throw new IllegalStateException("waited three minutes in vain until " + what);
        }
    }
}
