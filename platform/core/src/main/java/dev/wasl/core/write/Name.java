package dev.wasl.core.write;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** One of a merchant's orders, wallets or keys. Every host takes their locks in this order. */
record Name(String merchant, String name) implements Comparable<Name> {
    private static final Comparator<Name> LOCK_ORDER =
            Comparator.comparing(Name::merchant).thenComparing(Name::name);

    static List<List<String>> keys(Collection<Name> names) {
        return names.stream().map(each -> List.of(each.merchant, each.name)).toList();
    }

    @Override
    public int compareTo(Name other) {
        return LOCK_ORDER.compare(this, other);
    }
}
