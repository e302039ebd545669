package dev.wasl.core.support;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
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

    /** Every item of a list, a page at a time. The first page is asked for at once, so that a refusal comes before any answer. */
    public static <T> Stream<T> all(Function<Page.Request, StreamedPage<T>> list) {
        return Stream.iterate(
                        Optional.of(list.apply(new Page.Request(null, Page.Request.MAX))),
                        Optional::isPresent,
                        page -> page.map(StreamedPage::next)
                                .map(next -> list.apply(new Page.Request(next, Page.Request.MAX))))
                .flatMap(page -> page.orElseThrow().stream());
    }

    public StreamedPage<T> filter(Predicate<T> wanted) {
        return new StreamedPage<>(stream().filter(wanted).iterator(), next);
    }

    /** Maps a few items at a time, as they are read. */
    public <U> StreamedPage<U> inBatches(int size, Function<List<T>, List<U>> map) {
        return new StreamedPage<>(
                Stream.generate(() -> take(size))
                        .takeWhile(batch -> !batch.isEmpty())
                        .flatMap(batch -> map.apply(batch).stream())
                        .iterator(),
                next);
    }

    private List<T> take(int size) {
        List<T> batch = new ArrayList<>();
        while (batch.size() < size && data.hasNext()) {
            batch.add(data.next());
        }
        return batch;
    }

    public Page<T> collect() {
        return new Page<>(stream().toList(), next);
    }

    private Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(data, Spliterator.ORDERED), false);
    }
}
