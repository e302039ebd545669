package dev.wasl.core.support;

import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;

/** Threads that never keep the process alive: whatever they have not committed is safe to lose. */
public final class DaemonThreads {
    private DaemonThreads() {}

    /**
     * A new thread inherits the security context of the stack that creates it. With a plugin on that stack, a pool's thread
     * would keep the plugin's classes for as long as it lived.
     */
    @SuppressWarnings("removal") // Java 17 has no other way to leave that context out.
    public static ThreadFactory named(String name) {
        return work -> {
            PrivilegedAction<Thread> make = () -> new Thread(work, name);
            Thread thread = java.security.AccessController.doPrivileged(make);
            thread.setDaemon(true);
            return thread;
        };
    }
}
