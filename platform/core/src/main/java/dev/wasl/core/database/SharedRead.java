package dev.wasl.core.database;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that takes one connection however many threads make it. Those who ask during one read share the next, which
 * begins after they asked, and so sees all that was committed by then. Unlike a {@link Batcher} it has no thread: the first
 * to ask reads for the rest.
 */
public final class SharedRead<K, V> {
    private record Round<K, V>(Set<K> keys, CompletableFuture<Map<K, V>> found) {}

    private final Function<Set<K>, Map<K, V>> read;
    private @Nullable Round<K, V> gathering;
    private CompletableFuture<?> latest = CompletableFuture.completedFuture(true);

    /** @param read leaves out the keys that it does not find. It never runs on two threads at once */
    public SharedRead(Function<Set<K>, Map<K, V>> read) {
        this.read = read;
    }

    /** Throws what the read threw. The caller must hold no connection. */
    public Optional<V> find(K key) {
        Round<K, V> round;
        CompletableFuture<?> earlier = null;
        synchronized (this) {
            if (gathering == null) {
                gathering = new Round<>(new HashSet<>(), new CompletableFuture<>());
                earlier = latest;
                latest = gathering.found().handle((found, failure) -> true);
            }
            round = gathering;
            round.keys().add(key);
        }
        if (earlier != null) {
            earlier.join();
            run(round);
        }
        return Optional.ofNullable(Batcher.await(round.found()).get(key));
    }

    private void run(Round<K, V> round) {
        synchronized (this) {
            gathering = null;
        }
        try {
            round.found().complete(read.apply(round.keys()));
        } catch (RuntimeException | Error e) {
            round.found().completeExceptionally(e);
        }
    }
}
