package dev.wasl.core.store;

import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.support.Caller;

/** A command to an existing order. It is decided on the order's state under the lock, whatever its caller last saw. */
public record OrderWrite(@Override String merchant, OrderName order, Command command, Caller caller)
        implements Write<Receipt> {
    @Override
    public void declare(Locks locks) {
        locks.idempotencyKey(merchant, caller);
        locks.order(merchant, order);
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant, caller, () -> {
            Decision decision = transaction.decide(merchant, order, command);
            return Receipt.of(transaction.record(merchant, order, decision, caller.actor(), null), decision);
        });
    }
}
