package dev.wasl.core.payments;

import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderCommands;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;

/** Opens an order and stores its details, unless it is open on the same terms already. */
record OpenOrder(@Override String merchant, OrderSpec spec, PersonalDetails details, Caller caller)
        implements Write<Receipt> {
    @Override
    public void declare(Locks locks) {
        locks.idempotencyKey(merchant, caller);
        locks.newOrder(merchant, spec.order());
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant, caller, () -> {
            transaction.requireNotSuspended(merchant);
            Decision decision =
                    transaction.decide(merchant, spec.order(), new OrderCommands.Open(spec, details.customer()));
            Order order = transaction.record(merchant, spec.order(), decision, caller.actor(), null);
            if (!decision.events().isEmpty()) {
                transaction.saveDetails(order, details);
            }
            return Receipt.of(order, decision);
        });
    }
}
