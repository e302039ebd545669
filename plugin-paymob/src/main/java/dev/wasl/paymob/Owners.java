package dev.wasl.paymob;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ids of an account's users, one of which is each transaction's {@code owner}. A callback signs the order's id and
 * the owner with nothing between them, so only a known owner shows where the order's id ends.
 */
final class Owners {
    private static final int MAX_OWNERS = 100;

    private final Set<String> learned = ConcurrentHashMap.newKeySet();

    /** Takes only what Paymob said over Wasl's own connection. A callback's sender chooses its owner. */
    void learn(String owner) {
        if (PaymobTransaction.isNumber(owner) && learned.size() < MAX_OWNERS) {
            learned.add(owner);
        }
    }

    /** Whether the transaction's owner is the only known one that its signed digits can end with. */
    boolean fixOrderId(PaymobTransaction transaction, @Nullable String configured) {
        String owner = transaction.text("owner");
        String signed = transaction.text("order.id") + owner;
        return learned.size() < MAX_OWNERS
                && Stream.concat(learned.stream(), Stream.ofNullable(configured))
                        .filter(signed::endsWith)
                        .distinct()
                        .toList()
                        .equals(List.of(owner));
    }
}
