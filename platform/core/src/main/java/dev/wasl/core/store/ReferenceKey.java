package dev.wasl.core.store;

import java.util.Comparator;
import java.util.List;

/** A name that one gateway account has for a payment. */
public record ReferenceKey(String reference, int account, String merchant) implements Comparable<ReferenceKey> {
    private static final Comparator<ReferenceKey> LOCK_ORDER =
            Comparator.comparing(ReferenceKey::reference).thenComparingInt(ReferenceKey::account);

    List<Object> values() {
        return List.of(reference, account, merchant);
    }

    ReferenceKey sibling(String other) {
        return new ReferenceKey(other, account, merchant);
    }

    @Override
    public int compareTo(ReferenceKey other) {
        return LOCK_ORDER.compare(this, other);
    }
}
