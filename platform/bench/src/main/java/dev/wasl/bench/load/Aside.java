package dev.wasl.bench.load;

import dev.wasl.core.support.DaemonThreads;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Work on a thread of its own. */
public final class Aside {
    private Aside() {}

    public static <T> CompletableFuture<T> get(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Aside::start);
    }

    public static CompletableFuture<Void> run(Runnable work) {
        return CompletableFuture.runAsync(work, Aside::start);
    }

    private static void start(Runnable work) {
        DaemonThreads.named("aside").newThread(work).start();
    }
}
