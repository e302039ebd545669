package dev.wasl.core.store;

import dev.wasl.core.database.Columns;
import java.util.Comparator;
import org.jooq.Field;

/** A name that one gateway account has for a payment. */
public record ReferenceKey(String reference, int account, String merchant) implements Comparable<ReferenceKey> {
    private static final Comparator<ReferenceKey> LOCK_ORDER =
            Comparator.comparing(ReferenceKey::reference).thenComparingInt(ReferenceKey::account);

    static Columns<ReferenceKey> columns(Field<String> reference, Field<Integer> account, Field<String> merchant) {
        return Columns.of(reference, ReferenceKey::reference)
                .and(account, ReferenceKey::account)
                .and(merchant, ReferenceKey::merchant);
    }

    ReferenceKey sibling(String other) {
        return new ReferenceKey(other, account, merchant);
    }

    @Override
    public int compareTo(ReferenceKey other) {
        return LOCK_ORDER.compare(this, other);
    }
}
