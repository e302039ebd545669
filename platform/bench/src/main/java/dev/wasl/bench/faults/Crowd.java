package dev.wasl.bench.faults;

import dev.wasl.core.support.DaemonThreads;
import java.util.Collection;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Many callers at once. What any of them did not expect is kept for the audit. */
final class Crowd implements AutoCloseable {
    private final ExecutorService threads;
    private final AtomicInteger unfinished = new AtomicInteger();
    private final Collection<String> surprises;

    Crowd(String name, int size, Collection<String> surprises) {
        threads = Executors.newFixedThreadPool(size, DaemonThreads.named(name));
        this.surprises = surprises;
    }

    void add(Runnable errand) {
        unfinished.incrementAndGet();
        threads.execute(() -> {
            try {
                errand.run();
            } catch (RuntimeException e) {
                surprises.add(e.toString());
            } finally {
                unfinished.decrementAndGet();
            }
        });
    }

    int unfinished() {
        return unfinished.get();
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
