package dev.wasl.core.history;

import static dev.wasl.core.schema.Tables.CASES;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.REFUNDS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Database;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.thread.Batcher;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Reads orders. Many threads asking at once share two statements, which is what makes a delivery cheap. */
public final class Stories implements AutoCloseable {
    private final Database database;
    private final Batcher<StreamKey, Story> reader;

    public Stories(Database database) {
        this.database = database;
        this.reader = new Batcher<>("wasl-reader", 8192, batch -> {
            Map<StreamKey, Story> stories =
                    load(batch.stream().map(Batcher.Item::input).toList());
            batch.forEach(item -> item.result().complete(requireNonNull(stories.get(item.input()))));
        });
    }

    /** It holds all that was committed before the call. */
    public Story load(String merchant, String stream) {
        return Batcher.await(request(merchant, stream));
    }

    public CompletableFuture<Story> request(String merchant, String stream) {
        return reader.submit(new StreamKey(merchant, stream));
    }

    public Map<StreamKey, Story> load(Collection<StreamKey> streams) {
        return database.read(sql -> Story.load(sql, streams));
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
