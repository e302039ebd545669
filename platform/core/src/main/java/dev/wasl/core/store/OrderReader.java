package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNullElseGet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.SharedRead;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.OrdersRecord;
import dev.wasl.core.schema.tables.records.PaymentsRecord;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.StreamedPage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Reads orders. Many threads asking at once share two statements, which is what makes a delivery cheap. A long order is
 * read alone and only when it is needed, and its readers share one copy of its events.
 */
public final class OrderReader implements AutoCloseable {
    private static final int LIST_BATCH = 50;
    private static final int MAX_CACHED_EVENTS = 10_000;

    private static final KeyedQuery<LockKey, PaymentsRecord> ORDER_OF_PAYMENT = KeyedQuery.find(
                    PAYMENTS, LockKey.columns(PAYMENTS.MERCHANT, PAYMENTS.ID))
            .only(PAYMENTS.ORDER_ID);

    private static final KeyedQuery<LockKey, OrdersRecord> BY_NAME = KeyedQuery.find(
                    ORDERS, LockKey.columns(ORDERS.MERCHANT, ORDERS.NAME))
            .only(ORDERS.MERCHANT, ORDERS.NAME, ORDERS.ID, ORDERS.SEQUENCE);

    private final Database database;
    private final NewOrders newOrders = new NewOrders();
    private final Batcher<StreamKey, Optional<StoredOrder>> reader;
    private final SharedRead<LockKey, StreamId> byName = new SharedRead<>(this::streamsOf);
    private final Cache<StreamKey, EventStream> longHistories = Caffeine.newBuilder()
            .maximumWeight(MAX_CACHED_EVENTS)
            .<StreamKey, EventStream>weigher(
                    (stream, history) -> Math.min(history.events().size(), MAX_CACHED_EVENTS / 2))
            .expireAfterAccess(Duration.ofSeconds(10))
            .executor(Runnable::run)
            .build();

    public OrderReader(Database database) {
        this.database = database;
        this.reader = new Batcher<>("wasl-reader", 8192, batch -> {
            Map<StreamKey, StoredOrder> found =
                    loadTogether(batch.stream().map(Batcher.Item::input).toList());
            batch.forEach(item -> item.result().complete(Optional.ofNullable(found.get(item.input()))));
        });
    }

    /** It holds all that was committed before the call. */
    public StoredOrder load(String merchant, StreamId stream) {
        return request(merchant, stream).get();
    }

    /** Call it after each commit of this host, before anything that the commit wakes. */
    public void remember(Commit commit) {
        newOrders.remember(commit);
    }

    /** The payment's order without a read, if it is one of the {@link NewOrders}. */
    public Optional<StoredOrder> ifNew(String merchant, PaymentId payment) {
        return newOrders
                .find(merchant, payment)
                .map(entry -> new StoredOrder(
                        entry.history(),
                        entry.history().order(),
                        any -> PersonalDetails.of(entry.details()),
                        opening -> detailsOf(entry.history().stream(), opening)));
    }

    /** The order as a request left it, which for a repeated idempotency key is as the first request left it. */
    public Order at(Receipt receipt) {
        return receipt.order() != null
                ? receipt.order()
                : load(receipt.stream().merchant(), receipt.stream().id())
                        .history()
                        .orderAt(receipt.sequence());
    }

    /** Starts the read, without waiting for it. */
    public Supplier<StoredOrder> request(String merchant, StreamId stream) {
        StreamKey key = new StreamKey(merchant, stream);
        CompletableFuture<Optional<StoredOrder>> shared = reader.submit(key);
        return () -> Batcher.await(shared).orElseGet(() -> loadAlone(key));
    }

    /** Shows each row with its order. The orders are read a few at a time, as the page is. */
    public <R, T> StreamedPage<T> show(
            Page<R> page, Function<R, StreamKey> streamOf, BiFunction<StoredOrder, R, T> show) {
        List<StreamKey> streams = page.data().stream().map(streamOf).toList();
        return StreamedPage.of(page, new Function<R, T>() {
            private int position;
            private Map<StreamKey, StoredOrder> batch = Map.of();
            private @Nullable StoredOrder last;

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

    private Map<StreamKey, StoredOrder> loadTogether(List<StreamKey> streams) {
        return database.read(sql -> StoredOrder.loadTogether(sql, streams, this::detailsOf));
    }

    private PersonalDetails detailsOf(StreamKey stream, OrderSpec opening) {
        return database.read(sql -> PersonalDetails.load(sql, stream.merchant(), opening));
    }

    private StoredOrder loadAlone(StreamKey stream) {
        EventStream history = longHistory(stream);
        Map<PaymentId, PersonalDetails> details = new ConcurrentHashMap<>();
        return new StoredOrder(
                history,
                history.order(),
                payment -> details.computeIfAbsent(
                        payment, any -> database.read(sql -> PersonalDetails.load(sql, stream.merchant(), payment))),
                opening -> detailsOf(stream, opening));
    }

    /** One at a time, since a history takes several times its memory while it is being parsed. */
    private synchronized EventStream longHistory(StreamKey stream) {
        EventStream known = longHistories.getIfPresent(stream);
        EventStream history =
                database.read(sql -> known == null ? EventStream.load(sql, stream) : known.refreshed(sql));
        longHistories.put(stream, history);
        return history;
    }

    /** @throws Rejection if the merchant has no such order. An older host may have left a row without events. */
    public StoredOrder named(String merchant, OrderName name) {
        return findNamed(merchant, name).orElseThrow(() -> Rejection.notFound("order"));
    }

    public Optional<StoredOrder> findNamed(String merchant, OrderName name) {
        return byName.find(new LockKey(merchant, name.value())).map(stream -> load(merchant, stream));
    }

    private Map<LockKey, StreamId> streamsOf(Set<LockKey> names) {
        return database.read(sql -> BY_NAME.fetch(sql, names)).stream()
                .filter(row -> row.getSequence() > 0)
                .collect(Collectors.toMap(
                        row -> new LockKey(row.getMerchant(), row.getName()), row -> new StreamId(row.getId())));
    }

    /** @throws Rejection if the merchant has no such payment */
    public StoredOrder ofPayment(String merchant, PaymentId payment) {
        return find(
                merchant,
                "payment",
                sql -> ORDER_OF_PAYMENT.fetch(sql, List.of(new LockKey(merchant, payment.value()))).stream()
                        .findFirst()
                        .map(PaymentsRecord::getOrderId)
                        .orElse(null));
    }

    public StoredOrder ofRefund(String merchant, OperationId refund) {
        return find(
                merchant,
                "refund",
                sql -> sql.fetchValue(
                        REFUNDS.ORDER_ID, REFUNDS.MERCHANT.eq(merchant).and(REFUNDS.ID.eq(refund.value()))));
    }

    public StoredOrder ofCase(String merchant, CaseId supportCase) {
        return find(
                merchant,
                "case",
                sql -> sql.fetchValue(CASES.STREAM, CASES.MERCHANT.eq(merchant).and(CASES.ID.eq(supportCase.value()))));
    }

    private StoredOrder find(String merchant, String what, Function<DSLContext, @Nullable String> stream) {
        return load(
                merchant,
                database.read(sql -> Optional.ofNullable(stream.apply(sql)))
                        .map(StreamId::new)
                        .orElseThrow(() -> Rejection.notFound(what)));
    }

    @Override
    public void close() {
        reader.close();
    }
}
