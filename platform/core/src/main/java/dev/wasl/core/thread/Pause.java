package dev.wasl.core.thread;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

public final class Pause {
    private Pause() {}

    /** False if the thread was interrupted, which it then still is. */
    public static boolean of(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
