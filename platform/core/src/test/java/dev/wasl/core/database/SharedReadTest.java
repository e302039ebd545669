package dev.wasl.core.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class SharedReadTest {
    private final BlockingQueue<Set<String>> reads = new LinkedBlockingQueue<>();
    private final Semaphore mayEnd = new Semaphore(0);
    private final SharedRead<String, Integer> lengths = new SharedRead<>(keys -> {
        reads.add(Set.copyOf(keys));
        mayEnd.acquireUninterruptibly();
        if (keys.contains("broken")) {
            throw new IllegalStateException("broken");
        }
        return keys.stream().filter(key -> !key.isEmpty()).collect(Collectors.toMap(key -> key, String::length));
    });

    @Test
    void thoseWhoAskDuringAReadShareTheNextAndNotThatOne() throws InterruptedException {
        CompletableFuture<Optional<Integer>> first = ask("a");
        assertThat(reads.take()).containsExactly("a");

        List<CompletableFuture<Optional<Integer>>> later =
                Stream.of("a", "bb", "").map(this::ask).toList();
        mayEnd.release(2);

        assertThat(first.join()).contains(1);
        assertThat(later)
                .map(CompletableFuture::join)
                .containsExactly(Optional.of(1), Optional.of(2), Optional.empty());
        assertThat(reads).containsExactly(Set.of("a", "bb", ""));
    }

    @Test
    void aReadThatFailsDoesNotFailTheNext() {
        CompletableFuture<Optional<Integer>> first = ask("broken");
        CompletableFuture<Optional<Integer>> second = ask("a");
        mayEnd.release(2);

        assertThatThrownBy(first::join).hasRootCauseMessage("broken");
        assertThat(second.join()).contains(1);
    }

    /** Returns once its thread waits. */
    private CompletableFuture<Optional<Integer>> ask(String key) {
        return CompletableFuture.supplyAsync(() -> lengths.find(key), work -> {
            Thread thread = new Thread(work);
            thread.start();
            while (thread.isAlive() && LockSupport.getBlocker(thread) == null) {
                Thread.onSpinWait();
            }
        });
    }
}
