package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.database.Database;
import dev.wasl.core.request.Page;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.request.StreamedPage;
import dev.wasl.core.thread.Batcher;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads orders. Many threads asking at once share two statements, which is what makes a delivery cheap. A long order is
 * read alone and only when it is needed, and its readers share one copy of its events.
 */
public final class Stories implements AutoCloseable {
    private static final int LIST_BATCH = 50;
    private static final int MAX_CACHED_EVENTS = 10_000;

    private final Database database;
    private final Batcher<StreamKey, Optional<Story>> reader;
    private final Cache<StreamKey, History> longHistories = Caffeine.newBuilder()
            .maximumWeight(MAX_CACHED_EVENTS)
            .<StreamKey, History>weigher(
                    (stream, history) -> Math.min(history.events().size(), MAX_CACHED_EVENTS / 2))
            .expireAfterAccess(Duration.ofSeconds(10))
            .executor(Runnable::run)
            .build();

    public Stories(Database database) {
        this.database = database;
        this.reader = new Batcher<>("wasl-reader", 8192, batch -> {
            Map<StreamKey, Story> stories =
                    loadTogether(batch.stream().map(Batcher.Item::input).toList());
            batch.forEach(item -> item.result().complete(Optional.ofNullable(stories.get(item.input()))));
        });
    }

    /** It holds all that was committed before the call. */
    public Story load(String merchant, String stream) {
        return request(merchant, stream).get();
    }

    /** Starts the read, without waiting for it. */
    public Supplier<Story> request(String merchant, String stream) {
        StreamKey key = new StreamKey(merchant, stream);
        CompletableFuture<Optional<Story>> shared = reader.submit(key);
        return () -> Batcher.await(shared).orElseGet(() -> loadAlone(key));
    }

    /** Shows each row with its order. The orders are read a few at a time, as the page is. */
    public <R, T> StreamedPage<T> show(Page<R> page, Function<R, StreamKey> streamOf, BiFunction<Story, R, T> show) {
        List<StreamKey> streams = page.data().stream().map(streamOf).toList();
        return StreamedPage.of(page, new Function<R, T>() {
            private int position;
            private Map<StreamKey, Story> batch = Map.of();
            private @Nullable Story last;

            @Override
            public T apply(R row) {
                if (position % LIST_BATCH == 0) {
                    batch = loadTogether(streams.subList(position, Math.min(position + LIST_BATCH, streams.size())));
                }
                StreamKey stream = streams.get(position++);
                if (last == null || !last.history().stream().equals(stream)) {
                    last = requireNonNullElseGet(batch.get(stream), () -> loadAlone(stream));
                }
                return show.apply(last, row);
            }
        });
    }

    private Map<StreamKey, Story> loadTogether(List<StreamKey> streams) {
        return database.read(sql -> Story.loadTogether(sql, streams));
    }

    private Story loadAlone(StreamKey stream) {
        History history = longHistory(stream);
        Map<String, Details> details = new ConcurrentHashMap<>();
        return new Story(
                history,
                history.order(),
                payment -> details.computeIfAbsent(
                        payment, any -> database.read(sql -> Details.load(sql, stream.merchant(), payment))));
    }

    /** One at a time, since a history takes several times its memory while it is being parsed. */
    private synchronized History longHistory(StreamKey stream) {
        History known = longHistories.getIfPresent(stream);
        History history = database.read(sql -> known == null ? History.load(sql, stream) : known.refreshed(sql));
        longHistories.put(stream, history);
        return history;
    }

    /** @throws Refusal if the merchant has no such payment */
    public Story ofPayment(String merchant, String payment) {
        return find(
                merchant,
                "payment",
                sql -> sql.fetchValue(
                        PAYMENTS.ORDER_ID, PAYMENTS.MERCHANT.eq(merchant).and(PAYMENTS.ID.eq(payment))));
    }

    public Story ofRefund(String merchant, String refund) {
        return find(
                merchant,
                "refund",
                sql -> sql.fetchValue(
                        REFUNDS.ORDER_ID, REFUNDS.MERCHANT.eq(merchant).and(REFUNDS.ID.eq(refund))));
    }

    public Story ofCase(String merchant, String matter) {
        return find(
                merchant,
                "case",
                sql -> sql.fetchValue(CASES.STREAM, CASES.MERCHANT.eq(merchant).and(CASES.ID.eq(matter))));
    }

    private Story find(String merchant, String what, Function<DSLContext, @Nullable String> stream) {
        return load(
                merchant,
                database.read(sql -> Optional.ofNullable(stream.apply(sql))).orElseThrow(() -> Refusal.notFound(what)));
    }

    @Override
    public void close() {
        reader.close();
    }
}
