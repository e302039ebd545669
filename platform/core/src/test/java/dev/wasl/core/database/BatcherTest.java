package dev.wasl.core.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.support.Rejection;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.exception.DataAccessException;
import org.junit.jupiter.api.Test;

class BatcherTest {
    @Test
    void whileItYieldsOneThreadTakesSmallBatches() {
        Map<String, Integer> largest = largestBatchesWhileYielding(Batcher.MAX_WAITING_TO_YIELD - 1);

        assertThat(largest).isEqualTo(Map.of("main", Batcher.MAX_YIELDING_BATCH));
    }

    @Test
    void itStopsYieldingOnceItFallsBehind() {
        Map<String, Integer> largest = largestBatchesWhileYielding(4 * Batcher.MAX_WAITING_TO_YIELD);

        assertThat(largest).containsValue(256);
    }

    /** By thread. */
    private static Map<String, Integer> largestBatchesWhileYielding(int items) {
        CompletableFuture<Boolean> allWaiting = new CompletableFuture<>();
        Map<String, Integer> largest = new ConcurrentHashMap<>();
        try (Batcher<Integer, Integer> batcher = new Batcher<Integer, Integer>("main", items, batch -> {
                    allWaiting.join();
                    largest.merge(Thread.currentThread().getName(), batch.size(), Math::max);
                    batch.forEach(item -> item.result().complete(item.input()));
                })
                .withOverflowThread("overflow")
                .yieldingWhile(() -> true)) {
            List<CompletableFuture<Integer>> results =
                    IntStream.range(0, items).mapToObj(batcher::submit).toList();
            allWaiting.complete(true);
            results.forEach(Batcher::await);
        }
        return largest;
    }

    @Test
    void aFullQueueRefusesAtOnceAndAnOutageFailsAllThatWait() {
        CompletableFuture<Boolean> handling = new CompletableFuture<>();
        CompletableFuture<Boolean> timedOut = new CompletableFuture<>();
        AtomicInteger batches = new AtomicInteger();
        List<CompletableFuture<Integer>> waiting;
        try (Batcher<Integer, Integer> batcher = new Batcher<>("test", 1000, batch -> {
            batches.incrementAndGet();
            handling.complete(true);
            timedOut.join();
            throw new DataAccessException("down", new SQLTransientConnectionException());
        })) {
            CompletableFuture<Integer> first = batcher.submit(0);
            handling.join();
            waiting = Stream.concat(Stream.of(first), IntStream.range(0, 1000).mapToObj(batcher::submit))
                    .toList();

            CompletableFuture<Integer> refused = batcher.submit(0);
            timedOut.complete(true);
            assertThatThrownBy(() -> Batcher.await(refused)).isInstanceOf(Rejection.class);
        }
        assertThat(waiting).allMatch(CompletableFuture::isCompletedExceptionally);
        assertThat(batches).hasValue(1);
    }
}
