package dev.wasl.core.gateways;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.GatewayAccount;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.function.Predicate;
import org.jooq.impl.DSL;

/**
 * Keeps all hosts together within each account's rate limit.
 *
 * @param pause waits, and is false if it was interrupted
 */
public record RateLimiter(Database database, Predicate<Duration> pause) {
    /**
     * Takes the account's next slot, and says in microseconds how far off that is. It runs on the database's clock,
     * which all hosts share. No slot is given out more than five seconds ahead, so a row that is further ahead than
     * that and one interval shows that the clock has stepped back.
     */
    private static final String TAKE_SLOT = """
            insert into wasl.call_pacing as paced values ({0}, clock_timestamp() + {1} * interval '1 microsecond')
            on conflict (account_id) do update
            set next_at = {1} * interval '1 microsecond' + case
                when paced.next_at > clock_timestamp() + interval '6 seconds' then clock_timestamp()
                else greatest(paced.next_at, clock_timestamp()) end
            where paced.next_at - clock_timestamp() not between interval '5 seconds' and interval '6 seconds'
            returning (extract(epoch from next_at - clock_timestamp()) * 1000000)::bigint - {1}""";

    /** False if the host is stopping. */
    boolean awaitSlot(GatewayAccount<?> account) {
        int rate = account.limits().callsPerSecond();
        if (rate == 0) {
            return true;
        }
        while (true) {
            Optional<Long> wait = database.read(
                            sql -> sql.fetchOptional(TAKE_SLOT, DSL.val(account.id()), DSL.val(1_000_000L / rate)))
                    .map(row -> row.get(0, Long.class));
            boolean waited = pause.test(
                    wait.map(micros -> Duration.of(micros, ChronoUnit.MICROS)).orElse(Duration.ofSeconds(1)));
            if (wait.isPresent() || !waited) {
                return waited;
            }
        }
    }
}
