package dev.wasl.core.gateways;

import static dev.wasl.core.schema.Tables.CALL_PACING;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Columns;
import dev.wasl.core.database.Database;
import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.merchants.GatewayAccount;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.Field;
import org.jooq.Record2;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/** Keeps all hosts together within each account's rate limit. Calls that are waiting take their slots in one statement. */
public final class RateLimiter implements AutoCloseable {
    /** The database's clock, which all hosts share. */
    private static final Field<Instant> NOW = DSL.function("clock_timestamp", SQLDataType.INSTANT);

    /** No slot is given out further ahead than this. */
    private static final Field<Instant> HORIZON = plusMicros(NOW, DSL.inline(5_000_000L));

    /** One statement takes at most a second of slots, so a row that is further ahead than this shows that the clock has stepped back. */
    private static final Field<Instant> LATEST_POSSIBLE = plusMicros(NOW, DSL.inline(6_000_000L));

    private static final Field<Long> MICROS = DSL.field(DSL.name("micros"), Long.class);
    private static final KeyedQuery<Span, Record2<Integer, Long>> TAKE = taking();

    private record Limit(int account, int rate) {}

    /** A stretch of an account's time, which is cut into slots. */
    private record Span(int account, long micros) {}

    private final Database database;
    private final Predicate<Duration> pause;
    private final Batcher<Limit, Optional<Duration>> slots;

    /** @param pause waits, and is false if it was interrupted */
    public RateLimiter(Database database, Predicate<Duration> pause) {
        this.database = database;
        this.pause = pause;
        this.slots = new Batcher<>(
                "wasl-rate-limit",
                8192,
                batch -> batch.stream()
                        .collect(Collectors.groupingBy(Batcher.Item::input))
                        .forEach(this::share));
    }

    /** False if the host is stopping. */
    boolean awaitSlot(GatewayAccount<?> account) {
        int rate = account.limits().callsPerSecond();
        if (rate == 0) {
            return true;
        }
        while (true) {
            Optional<Duration> wait = Batcher.await(slots.submit(new Limit(account.id(), rate)));
            boolean waited = pause.test(wait.orElse(Duration.ofSeconds(1)));
            if (wait.isPresent() || !waited) {
                return waited;
            }
        }
    }

    /** Tells each how far off its slot is. One that gets none asks again later. */
    private void share(Limit limit, List<Batcher.Item<Limit, Optional<Duration>>> calls) {
        int count = Math.min(calls.size(), limit.rate());
        long slotMicros = 1_000_000L / limit.rate();
        Span span = new Span(limit.account(), count * slotMicros);
        Optional<Long> first = database.read(sql -> TAKE.fetch(sql, List.of(span))).stream()
                .findFirst()
                .map(taken -> taken.value2() - span.micros());
        for (int i = 0; i < calls.size(); i++) {
            long offset = i * slotMicros;
            calls.get(i)
                    .result()
                    .complete(
                            i < count
                                    ? first.map(micros -> Duration.of(micros + offset, ChronoUnit.MICROS))
                                    : Optional.empty());
        }
    }

    /** Returns how far off the span's end is, in microseconds. No row if all slots up to the horizon are taken. */
    private static KeyedQuery<Span, Record2<Integer, Long>> taking() {
        Columns<Span> span = Columns.of(CALL_PACING.ACCOUNT_ID, Span::account).and(MICROS, Span::micros);
        Field<Instant> next = CALL_PACING.NEXT_AT;
        Field<Instant> start = DSL.when(next.gt(LATEST_POSSIBLE), NOW).otherwise(DSL.greatest(next, NOW));
        Field<Long> untilEnd = DSL.field("(extract(epoch from {0} - {1}) * 1000000)::bigint", Long.class, next, NOW);
        return KeyedQuery.of(
                DSL.select(CALL_PACING.ACCOUNT_ID, MICROS).asTable("taken"),
                span,
                wanted -> DSL.insertInto(CALL_PACING, CALL_PACING.ACCOUNT_ID, next)
                        .select(DSL.select(
                                        Columns.given(CALL_PACING.ACCOUNT_ID), plusMicros(NOW, Columns.given(MICROS)))
                                .from(span.batch()))
                        .onConflict(CALL_PACING.ACCOUNT_ID)
                        .doUpdate()
                        .set(
                                next,
                                plusMicros(
                                        start,
                                        DSL.field(DSL.select(Columns.given(MICROS))
                                                .from(span.batch())
                                                .where(Columns.given(CALL_PACING.ACCOUNT_ID)
                                                        .eq(CALL_PACING.ACCOUNT_ID)))))
                        .where(next.notBetween(HORIZON, LATEST_POSSIBLE))
                        .returningResult(CALL_PACING.ACCOUNT_ID, untilEnd));
    }

    private static Field<Instant> plusMicros(Field<Instant> time, Field<Long> micros) {
        return DSL.field("({0} + {1} * interval '1 microsecond')", time.getDataType(), time, micros);
    }

    @Override
    public void close() {
        slots.close();
    }
}
