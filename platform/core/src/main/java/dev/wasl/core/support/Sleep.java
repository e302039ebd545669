package dev.wasl.core.support;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

public final class Sleep {
    private Sleep() {}

    /** In whole milliseconds. False if the thread was interrupted, which it then still is. */
    public static boolean of(Duration time) {
        try {
            TimeUnit.MILLISECONDS.sleep(time.toMillis());
            return !Thread.currentThread().isInterrupted();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
