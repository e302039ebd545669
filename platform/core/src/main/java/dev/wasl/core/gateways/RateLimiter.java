package dev.wasl.core.gateways;

import static dev.wasl.core.schema.Tables.CALL_PACING;

import dev.wasl.core.database.Batcher;
import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.GatewayAccount;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/** Keeps all hosts together within each account's rate limit. Calls that are waiting take their slots in one statement. */
public final class RateLimiter implements AutoCloseable {
    /** The database's clock, which all hosts share. */
    private static final Field<Instant> NOW = DSL.function("clock_timestamp", SQLDataType.INSTANT);

    /** No slot is given out further ahead than this. */
    private static final Field<Instant> HORIZON = plusMicros(NOW, 5_000_000);

    /** One statement takes at most a second of slots, so a row that is further ahead than this shows that the clock has stepped back. */
    private static final Field<Instant> LATEST_POSSIBLE = plusMicros(NOW, 6_000_000);

    private record Limit(int account, int rate) {}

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
        Optional<Long> first = database.read(sql -> take(sql, limit.account(), count * slotMicros));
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

    /** How far off the account's next slot is, in microseconds. Empty if all slots up to the horizon are taken. */
    private static Optional<Long> take(DSLContext sql, int account, long micros) {
        Field<Instant> next = CALL_PACING.NEXT_AT;
        Field<Instant> start = DSL.when(next.gt(LATEST_POSSIBLE), NOW).otherwise(DSL.greatest(next, NOW));
        return sql.insertInto(CALL_PACING)
                .set(CALL_PACING.ACCOUNT_ID, account)
                .set(next, plusMicros(NOW, micros))
                .onConflict(CALL_PACING.ACCOUNT_ID)
                .doUpdate()
                .set(next, plusMicros(start, micros))
                .where(next.notBetween(HORIZON, LATEST_POSSIBLE))
                .returningResult(DSL.field("(extract(epoch from {0} - {1}) * 1000000)::bigint", Long.class, next, NOW))
                .fetchOptional()
                .map(untilEnd -> untilEnd.value1() - micros);
    }

    private static Field<Instant> plusMicros(Field<Instant> time, long micros) {
        return DSL.field("({0} + {1} * interval '1 microsecond')", time.getDataType(), time, DSL.val(micros));
    }

    @Override
    public void close() {
        slots.close();
    }
}
