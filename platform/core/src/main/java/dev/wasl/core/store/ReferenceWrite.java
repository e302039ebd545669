package dev.wasl.core.store;

import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Caller;
import java.util.List;

/**
 * A command about a checkout, together with the references by which notices will name it. Findings that were parked
 * under them are applied in the same transaction.
 */
public record ReferenceWrite(Order order, PaymentId payment, Command command, List<String> references)
        implements Write<Order> {
    @Override
    public String merchant() {
        return order.merchant();
    }

    @Override
    public void declare(Locks locks) {
        locks.order(merchant(), order.name());
        keys().forEach(locks::reference);
    }

    @Override
    public Order apply(WriteTransaction transaction) {
        transaction.record(
                merchant(),
                order.name(),
                transaction.decide(merchant(), order.name(), command),
                Caller.WASL.actor(),
                null);
        transaction.matcher().link(order, payment, keys());
        return transaction.order(merchant(), order.name());
    }

    private List<ReferenceKey> keys() {
        return references.stream()
                .map(reference -> new ReferenceKey(
                        reference, order.payment(payment).spec().account(), merchant()))
                .toList();
    }
}
