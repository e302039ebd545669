package dev.wasl.core.support;

import java.util.Iterator;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A page whose items may be large. Each is made as it is read, so only one is in memory at a time. It can be read once,
 * and its reader must hold no connection.
 */
public record StreamedPage<T>(Iterator<T> data, @Nullable String next) {
    public static <R, T> StreamedPage<T> of(Page<R> rows, Function<R, T> show) {
        return new StreamedPage<>(rows.data().stream().map(show).iterator(), rows.next());
    }

    public StreamedPage<T> filter(Predicate<T> wanted) {
        return new StreamedPage<>(stream().filter(wanted).iterator(), next);
    }

    public Page<T> collect() {
        return new Page<>(stream().toList(), next);
    }

    private Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(data, Spliterator.ORDERED), false);
    }
}
