package dev.wasl.core.store;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** One of a merchant's orders, wallets or keys. Every host takes their locks in this order. */
record LockKey(String merchant, String name) implements Comparable<LockKey> {
    private static final Comparator<LockKey> LOCK_ORDER =
            Comparator.comparing(LockKey::merchant).thenComparing(LockKey::name);

    static List<List<String>> keys(Collection<LockKey> names) {
        return names.stream().map(each -> List.of(each.merchant, each.name)).toList();
    }

    @Override
    public int compareTo(LockKey other) {
        return LOCK_ORDER.compare(this, other);
    }
}
