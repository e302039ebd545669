package dev.wasl.core.domain;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request by which Wasl itself takes an order's money from a payer. It moves no money in the ledger: the charge that
 * follows does, and only that or a hold makes it succeed.
 */
public sealed interface Debit extends MoneyOperation permits Confirmation, CardCharge {
    @Override
    default @Nullable String transaction() {
        return null;
    }

    @Override
    default boolean mustWait(Order order, boolean gatewayDeduplicates) {
        return ConfirmationRules.isAnyInFlight(order) || ReversalRules.isReversingDebit(order);
    }

    @Override
    default boolean isWanted(Order order, Instant now) {
        return obstacle(order, now).isEmpty();
    }

    /** Nobody but the gateway can name the charge, so a person cannot declare it made. */
    @Override
    default List<Case.Action> actionsWhenUnknown() {
        return List.of(Case.Action.RETRY, Case.Action.FAILED);
    }

    /** No later request depends on it, so it fails as any unsent one does. */
    @Override
    default void withhold(Decision decision) {
        update(
                decision,
                state().failed(
                                decision.now(),
                                "it was not sent, since it may repeat a charge that was lost in a restore"));
    }
}
