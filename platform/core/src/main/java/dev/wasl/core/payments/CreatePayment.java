package dev.wasl.core.payments;

import dev.wasl.core.domain.CardChargeRules;
import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.Decision;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.OrderCommands;
import dev.wasl.core.domain.OrderSpec;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.ReferenceKey;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Rejection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores a new payment with its details and its first reference, unless an earlier payment answers the request.
 *
 * @param chosenUnder null unless the payer chose it
 * @param savedCard the id of the card to charge, or null for a payment that has a checkout
 */
record CreatePayment(
        @Override String merchant,
        PaymentSpec spec,
        @Nullable String reference,
        PersonalDetails details,
        @Nullable OrderSpec chosenUnder,
        @Nullable String savedCard,
        Caller caller)
        implements Write<Receipt> {
    @Override
    public void declare(Locks locks) {
        locks.idempotencyKey(merchant, caller);
        locks.newPayment(merchant, spec);
        // Nobody else has seen a reference that Wasl has just made up, so nothing can be parked under it.
        if (spec.gatewayReference() != null || savedCard != null) {
            references().forEach(locks::reference);
        }
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant, caller, () -> {
            transaction.requireNotSuspended(merchant);
            Decision decision = transaction.decide(merchant, spec.order(), command());
            if (decision.subject().equals(spec.id().value())
                    && !decision.events().isEmpty()) {
                if (references().stream().anyMatch(transaction.matcher()::isLinked)) {
                    throw savedCard == null
                            ? new Rejection(
                                    Rejection.Code.REFERENCE_TAKEN, "another payment has this gateway_reference")
                            : new Rejection(
                                    Rejection.Code.INVALID_STATE,
                                    "another request has just charged a card for this order");
                }
                transaction.saveDetails(merchant, spec, details, savedCard);
                Order order = transaction.record(merchant, spec.order(), decision, caller.actor(), null);
                transaction.matcher().link(order, spec.id(), references());
            }
            return Receipt.of(transaction.order(merchant, spec.order()), decision);
        });
    }

    private Command command() {
        PaymentCommands.Create create = new PaymentCommands.Create(spec, reference, details.customer());
        if (savedCard != null) {
            return new CardChargeRules.Start(create, savedCard);
        }
        return chosenUnder == null ? create : new OrderCommands.Choose(chosenUnder, create);
    }

    private List<ReferenceKey> references() {
        return reference == null ? List.of() : List.of(new ReferenceKey(reference, spec.account(), merchant));
    }
}
