package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Undoing a request whose outcome is unknown, at a gateway that cannot be asked. It moves no money in the ledger, since
 * its original was never booked. It has the gateway's id once the gateway says that it undid something.
 *
 * @param approvedLate whether the gateway has approved the original after all
 */
public record Reversal(
        @Override OperationId id,
        @Override PaymentId payment,
        OperationId original,
        @Override Money amount,
        @Override OperationState state,
        boolean approvedLate)
        implements MoneyOperation {

    @Override
    public @Nullable String transaction() {
        return null;
    }

    @Override
    public Message describe() {
        return Message.of("a_reversal", "the reversal of an unanswered request for {0}", amount);
    }

    @Override
    public boolean mustWait(Order order, boolean gatewayDeduplicates) {
        return false;
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        return Optional.empty();
    }

    @Override
    public boolean mayLackHistory(Order order, Instant restoredAt) {
        return false;
    }

    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        return false;
    }

    @Override
    public boolean isHarmlessToRepeat() {
        return true;
    }

    @Override
    public boolean isNeverGivenUp() {
        return true;
    }

    /** It cannot fail: only the gateway's word or a person's that nothing stands lets the order go on. */
    @Override
    public List<Case.Action> actionsWhenUnknown() {
        return List.of(Case.Action.SUCCEEDED);
    }

    @Override
    public void update(Decision decision, OperationState next) {
        ReversalRules.record(decision, new Reversal(id, payment, original, amount, next, approvedLate));
    }

    @Override
    public void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        if (unsettled()) {
            update(decision, state.knownAs(gatewayId).succeeded(decision.now()));
        }
    }

    @Override
    public void refuse(Decision decision, String reason) {
        update(decision, state.in(Status.UNKNOWN, reason));
    }

    boolean foundNothing() {
        return succeeded() && state.gatewayId() == null;
    }
}
