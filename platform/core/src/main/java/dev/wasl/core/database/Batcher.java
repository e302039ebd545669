package dev.wasl.core.database;

import dev.wasl.core.support.DaemonThreads;
import dev.wasl.core.support.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A thread takes whatever is waiting and handles it together. There is no timer: a lone item goes at once, and
 * batches grow with the load. A future's callbacks run on that thread unless they name an executor.
 */
public final class Batcher<I, O> implements AutoCloseable {
    private static final int MAX_BATCH = 256;
    /** What follows a batch, such as its answers and jobs, all wants a processor at once. */
    static final int MAX_YIELDING_BATCH =
            Math.min(MAX_BATCH, 16 * Runtime.getRuntime().availableProcessors());

    /** Past this, small batches are not keeping up, and the queue must not fill because of them. */
    static final int MAX_WAITING_TO_YIELD = 1024;

    /** With this many waiting, a batch of their own is worth its fixed cost. */
    private static final int OVERFLOW_THRESHOLD = 24;

    /** The handler completes each result. If it throws, those it left get the exception. */
    public record Item<I, O>(I input, CompletableFuture<O> result) {}

    private final BlockingQueue<Item<I, O>> queue;
    private final Consumer<List<Item<I, O>>> handler;
    private final List<Thread> threads = new ArrayList<>();
    private final Semaphore overflow = new Semaphore(0);
    /** Closing queues it, so that an idle thread need not wait out its poll. No handler sees it. */
    @SuppressWarnings("NullAway")
    private final Item<I, O> wakeUp = new Item<>(null, new CompletableFuture<>());

    private volatile BooleanSupplier yielding = () -> false;
    private volatile boolean closed;

    public Batcher(String name, int capacity, Consumer<List<Item<I, O>>> handler) {
        this.queue = new ArrayBlockingQueue<>(capacity);
        this.handler = handler;
        start(name, () -> queue.poll(100, TimeUnit.MILLISECONDS));
    }

    /** Adds a thread that works only under load, so that one batch is computed while another waits for the database. */
    public Batcher<I, O> withOverflowThread(String name) {
        start(name, () -> {
            overflow.drainPermits();
            boolean wanted = isOverflowing() || (overflow.tryAcquire(100, TimeUnit.MILLISECONDS) && isOverflowing());
            return wanted ? queue.poll() : null;
        });
        return this;
    }

    /** While the condition holds it handles small batches on one thread, which leaves processors free for other work. */
    public Batcher<I, O> yieldingWhile(BooleanSupplier condition) {
        yielding = condition;
        return this;
    }

    private boolean isOverflowing() {
        return queue.size() >= OVERFLOW_THRESHOLD && !isYielding();
    }

    private boolean isYielding() {
        return yielding.getAsBoolean() && queue.size() < MAX_WAITING_TO_YIELD;
    }

    private void start(String name, Callable<@Nullable Item<I, O>> next) {
        Thread thread = DaemonThreads.named(name).newThread(() -> run(next));
        threads.add(thread);
        thread.start();
    }

    /** Fails at once, as overloaded, when the queue is full. */
    public CompletableFuture<O> submit(I input) {
        Item<I, O> item = new Item<>(input, new CompletableFuture<>());
        if (!queue.offer(item) || (closed && queue.remove(item))) {
            item.result()
                    .completeExceptionally(
                            new Rejection(Rejection.Code.OVERLOADED, "too much work is waiting; try again"));
        } else if (threads.size() > 1 && queue.size() == OVERFLOW_THRESHOLD) {
            overflow.release();
        }
        return item.result();
    }

    /** Waits, and throws what the handler threw. */
    public static <T> T await(CompletableFuture<T> result) {
        try {
            return result.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private void run(Callable<@Nullable Item<I, O>> next) {
        while (!closed || !queue.isEmpty()) {
            List<Item<I, O>> batch = new ArrayList<>();
            try {
                Item<I, O> first = next.call();
                if (first != null) {
                    batch.add(first);
                    queue.drainTo(batch, (isYielding() ? MAX_YIELDING_BATCH : MAX_BATCH) - 1);
                }
                if (closed) {
                    batch.removeIf(wakeUp::equals);
                }
                if (!batch.isEmpty()) {
                    handler.accept(batch);
                }
            } catch (Exception | Error e) {
                if (Database.isOutage(e)) {
                    // Each batch behind this one would wait for a connection in turn, the last of them for minutes.
                    queue.drainTo(batch);
                }
                batch.forEach(item -> item.result().completeExceptionally(e));
            }
        }
    }

    /** Finishes what is waiting. */
    @Override
    public void close() {
        closed = true;
        queue.offer(wakeUp);
        overflow.release();
        try {
            for (Thread thread : threads) {
                thread.join();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
