package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request that moves money at a gateway, and so must never be made twice. {@link OperationCommands} is the protocol
 * that every kind follows; a kind supplies the methods that have no default here, and may replace the others.
 */
public sealed interface MoneyOperation permits Refund, Debit, Reversal, HoldOperation {
    OperationId id();

    OperationState state();

    PaymentId payment();

    Money amount();

    /** The gateway's id for the charge that it works on, if there is one yet. */
    @Nullable
    String transaction();

    /** For a person, such as "a refund of 3.00 EGP". */
    Message describe();

    /** Whether something else in the order must end first. */
    boolean mustWait(Order order, boolean gatewayDeduplicates);

    /** Why it must no longer be sent, if the order has changed since it was queued. */
    Optional<String> obstacle(Order order, Instant now);

    /** Whether it must fail unsent, since it could repeat or undo something that a restore has lost. */
    boolean mustBeWithheld(Order order, LostHistory lost);

    /** Emits the events for its next state. */
    void update(Decision decision, OperationState next);

    /** Whether a restore may have lost something that it depends on, so that the gateway is asked before it is sent. */
    default boolean mayLackHistory(Order order, Instant restoredAt) {
        return order.predates(payment(), restoredAt);
    }

    /** Whether one whose outcome is unknown may be sent again, where the gateway deduplicates. */
    default boolean isWanted(Order order, Instant now) {
        return true;
    }

    /** Whether sending it twice can cost nothing, so that a restore need not make it unknown. */
    default boolean isHarmlessToRepeat() {
        return false;
    }

    /** Whether a refusal may mean that it was done by other means, so that the gateway is asked before it counts. */
    default boolean mayBeRefusedAsDone() {
        return false;
    }

    /** Whether it is sent again without end, even after a person has been told. */
    default boolean isNeverGivenUp() {
        return false;
    }

    default List<Case.Action> actionsWhenUnknown() {
        return List.of(Case.Action.SUCCEEDED, Case.Action.FAILED);
    }

    default void refuse(Decision decision, String reason) {
        update(decision, state().failed(decision.now(), reason));
    }

    default void withhold(Decision decision) {
        update(
                decision,
                state().withheld(
                                decision.now(),
                                "it was not sent, since it may repeat a refund that was lost in a restore"));
    }

    /** Takes the gateway's answer to it. */
    default void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        update(decision, state().reported(reported, gatewayId, decision.now(), decision.now()));
    }

    default Status status() {
        return state().status();
    }

    /** It may have reached the gateway, and the result is not in. */
    default boolean inFlight() {
        return status() == Status.SENT || status() == Status.ACCEPTED || status() == Status.UNKNOWN;
    }

    /** Queued or in flight. The amount of such a refund is reserved. */
    default boolean unsettled() {
        return status() == Status.QUEUED || inFlight();
    }

    default boolean succeeded() {
        return status() == Status.SUCCEEDED;
    }
}
