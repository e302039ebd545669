package dev.wasl.core.store;

import dev.wasl.core.database.Columns;
import java.util.Comparator;
import org.jooq.Field;

/** One of a merchant's orders, wallets or keys. Every host takes their locks in this order. */
record LockKey(String merchant, String name) implements Comparable<LockKey> {
    private static final Comparator<LockKey> LOCK_ORDER =
            Comparator.comparing(LockKey::merchant).thenComparing(LockKey::name);

    static Columns<LockKey> columns(Field<String> merchant, Field<String> name) {
        return Columns.of(merchant, LockKey::merchant).and(name, LockKey::name);
    }

    @Override
    public int compareTo(LockKey other) {
        return LOCK_ORDER.compare(this, other);
    }
}
