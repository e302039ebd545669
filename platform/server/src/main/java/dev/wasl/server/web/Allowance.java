package dev.wasl.server.web;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** What one class of request bodies may take: bytes and time for each, and memory for all of them together. */
final class Allowance {
    private final int largest;
    private final Duration patience;
    private final long together;
    private final AtomicLong free;

    Allowance(int largest, Duration patience, long together) {
        this.largest = largest;
        this.patience = patience;
        this.together = together;
        this.free = new AtomicLong(together);
    }

    int largest() {
        return largest;
    }

    Duration patience() {
        return patience;
    }

    boolean isMostlyTaken() {
        return free.get() < together / 2;
    }

    boolean tryTake(int bytes) {
        if (free.addAndGet(-bytes) < 0) {
            giveBack(bytes);
            return false;
        }
        return true;
    }

    void giveBack(int bytes) {
        free.addAndGet(bytes);
    }
}
