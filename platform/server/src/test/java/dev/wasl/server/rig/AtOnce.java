package dev.wasl.server.rig;

import dev.wasl.core.support.DaemonThreads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs pieces of work on threads that all start together. */
public final class AtOnce {
    private static final ExecutorService THREADS = Executors.newCachedThreadPool(DaemonThreads.named("at-once"));

    private AtOnce() {}

    public static <T> List<T> run(int count, IntFunction<T> work) {
        Phaser start = new Phaser(count);
        List<CompletableFuture<T>> results = IntStream.range(0, count)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            return work.apply(i);
                        },
                        THREADS))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }
}
