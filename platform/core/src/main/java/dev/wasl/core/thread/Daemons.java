package dev.wasl.core.thread;

import java.util.concurrent.ThreadFactory;

/** Threads that never keep the process alive: whatever they have not committed is safe to lose. */
public final class Daemons {
    private Daemons() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
