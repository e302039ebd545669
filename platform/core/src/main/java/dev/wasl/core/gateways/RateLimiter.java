package dev.wasl.core.gateways;

import static dev.wasl.core.schema.Tables.CALL_PACING;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.GatewayAccount;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Predicate;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/**
 * Keeps all hosts together within each account's rate limit.
 *
 * @param pause waits, and is false if it was interrupted
 */
public record RateLimiter(Database database, Predicate<Duration> pause) {
    /** The database's clock, which all hosts share. */
    private static final Field<Instant> NOW = DSL.function("clock_timestamp", SQLDataType.INSTANT);

    /** No slot is given out further ahead than this. */
    private static final Field<Instant> HORIZON = plusMicros(NOW, 5_000_000);

    /** A slot lasts at most a second, so a row that is further ahead than this shows that the clock has stepped back. */
    private static final Field<Instant> LATEST_POSSIBLE = plusMicros(NOW, 6_000_000);

    /** False if the host is stopping. */
    boolean awaitSlot(GatewayAccount<?> account) {
        int rate = account.limits().callsPerSecond();
        if (rate == 0) {
            return true;
        }
        while (true) {
            Optional<Long> wait = database.read(sql -> takeSlot(sql, account.id(), 1_000_000L / rate));
            boolean waited = pause.test(
                    wait.map(micros -> Duration.of(micros, ChronoUnit.MICROS)).orElse(Duration.ofSeconds(1)));
            if (wait.isPresent() || !waited) {
                return waited;
            }
        }
    }

    /** How far off the account's next slot is, in microseconds. Empty if all slots up to the horizon are taken. */
    private static Optional<Long> takeSlot(DSLContext sql, int account, long slotMicros) {
        Field<Instant> next = CALL_PACING.NEXT_AT;
        Field<Instant> start = DSL.when(next.gt(LATEST_POSSIBLE), NOW).otherwise(DSL.greatest(next, NOW));
        return sql.insertInto(CALL_PACING)
                .set(CALL_PACING.ACCOUNT_ID, account)
                .set(next, plusMicros(NOW, slotMicros))
                .onConflict(CALL_PACING.ACCOUNT_ID)
                .doUpdate()
                .set(next, plusMicros(start, slotMicros))
                .where(next.notBetween(HORIZON, LATEST_POSSIBLE))
                .returningResult(DSL.field("(extract(epoch from {0} - {1}) * 1000000)::bigint", Long.class, next, NOW))
                .fetchOptional()
                .map(untilEnd -> untilEnd.value1() - slotMicros);
    }

    private static Field<Instant> plusMicros(Field<Instant> time, long micros) {
        return DSL.field("({0} + {1} * interval '1 microsecond')", time.getDataType(), time, DSL.val(micros));
    }
}
