package dev.wasl.core.connections;

import static dev.wasl.core.schema.Tables.COUNTERS;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.Restores;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.impl.DSL;

/**
 * Numbers that no host gives twice. A block of them is committed before its first is used, so a crash only skips some.
 *
 * <p>A restore takes the table back, and nothing says how far it had come. So it then jumps to {@link #ceilingAt} the
 * restore's time, which no counter can have reached unless hosts took 10,000 numbers a second since the restore before.
 */
public final class Counters {
    private static final int FIRST_BLOCK = 200;
    /** Every request of the account waits while a block is taken, so a host that uses one up takes twice as many. */
    private static final int LARGEST_BLOCK = 3200;

    /** Protocols keep only the last digits, so an idle host must not use numbers that busy ones have come round to. */
    private static final Duration BLOCK_LIFE = Duration.ofMinutes(1);

    private record Key(int account, String name) {}

    private final Database database;
    private final Restores restores;
    private final Clock clock;
    private final Map<Key, Block> blocks = new ConcurrentHashMap<>();

    public Counters(Database database, Restores restores, Clock clock) {
        this.database = database;
        this.restores = restores;
        this.clock = clock;
    }

    static long ceilingAt(Instant time) {
        return time.toEpochMilli() * 10;
    }

    public long next(int account, String name) {
        return blocks.computeIfAbsent(new Key(account, name), Block::new).next();
    }

    private final class Block {
        private final Key key;
        private long next = 1;
        private long last;
        private int size = FIRST_BLOCK;
        private Instant takenAt = Instant.EPOCH;

        Block(Key key) {
            this.key = key;
        }

        synchronized long next() {
            Instant now = clock.instant();
            boolean stale = Duration.between(takenAt, now).abs().compareTo(BLOCK_LIFE) > 0;
            if (next > last || stale) {
                size = stale ? FIRST_BLOCK : Math.min(2 * size, LARGEST_BLOCK);
                last = take();
                next = last - size + 1;
                takenAt = now;
            }
            return next++;
        }

        /** A restore between the look and the write would give old numbers, so it looks again afterwards. */
        private long take() {
            Optional<Instant> restoredAt = restores.latest();
            long floor = restoredAt.map(Counters::ceilingAt).orElse(0L);
            long taken = database.write(sql -> sql.insertInto(COUNTERS)
                    .set(COUNTERS.ACCOUNT_ID, key.account())
                    .set(COUNTERS.NAME, key.name())
                    .set(COUNTERS.LAST_TAKEN, floor + size)
                    .onConflict(COUNTERS.ACCOUNT_ID, COUNTERS.NAME)
                    .doUpdate()
                    .set(
                            COUNTERS.LAST_TAKEN,
                            DSL.greatest(COUNTERS.LAST_TAKEN, DSL.val(floor)).plus(size))
                    .returning()
                    .fetchSingle()
                    .getLastTaken());
            return restores.latest().equals(restoredAt) ? taken : take();
        }
    }
}
