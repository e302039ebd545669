package dev.wasl.core.call;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchant.GatewayAccount;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Predicate;
import org.jooq.impl.DSL;

/**
 * Keeps all hosts together within each account's rate limit.
 *
 * @param pause waits, and is false if it was interrupted
 */
public record Pacing(Database database, Predicate<Duration> pause) {
    /** Takes the account's next slot, and says in microseconds how far off that is. It runs on the database's clock, which all hosts share. */
    private static final String TAKE_SLOT = """
            insert into wasl.call_pacing as paced values ({0}, clock_timestamp() + {1} * interval '1 microsecond')
            on conflict (account_id) do update
            set next_at = greatest(paced.next_at, clock_timestamp()) + {1} * interval '1 microsecond'
            returning (extract(epoch from next_at - clock_timestamp()) * 1000000)::bigint - {1}""";

    /** False if the host is stopping. */
    boolean awaitSlot(GatewayAccount<?> account) {
        int rate = account.limits().callsPerSecond();
        if (rate == 0) {
            return true;
        }
        long wait = database.read(sql -> sql.fetchSingle(TAKE_SLOT, DSL.val(account.id()), DSL.val(1_000_000L / rate))
                .get(0, Long.class));
        return pause.test(Duration.of(wait, ChronoUnit.MICROS));
    }
}
