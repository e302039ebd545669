package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import org.jspecify.annotations.Nullable;

/** Ends a {@link Hold}. What the gateway shows of the hold settles it. */
public sealed interface HoldOperation extends MoneyOperation permits Capture, Release {
    /** The gateway's id for the hold. */
    String hold();

    /** Why it failed or is delayed. */
    default @Nullable String problem() {
        return state().withheld()
                ? "it was not sent, since a capture of the hold may have been lost in a restore"
                : state().problem();
    }

    @Override
    default String transaction() {
        return hold();
    }

    @Override
    default boolean mustWait(Order order, boolean gatewayDeduplicates) {
        return false;
    }

    @Override
    default boolean mayBeRefusedAsDone() {
        return true;
    }

    @Override
    default void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        if (unsettled()) {
            update(decision, state().reported(reported, gatewayId, decision.now(), decision.now()));
        }
    }
}
