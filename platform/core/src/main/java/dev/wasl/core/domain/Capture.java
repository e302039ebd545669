package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Taking all or part of a hold. It moves no money in the ledger: the charge that follows does. */
public record Capture(
        @Override OperationId id,
        @Override PaymentId payment,
        @Override String hold,
        @Override Money amount,
        @Override OperationState state)
        implements HoldOperation {

    @Override
    public Message describe() {
        return Message.of("a_capture", "a capture of {0}", amount);
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        return isWanted(order, now) ? Optional.empty() : Optional.of("the hold ended before this was sent");
    }

    @Override
    public boolean isWanted(Order order, Instant now) {
        return order.activeHoldOf(payment).isPresent();
    }

    /**
     * A lost request that took the money shows as a charge, and one that may yet take it as a pending attempt. An app may
     * repeat a failed capture by itself, so the repeat goes out only once a person has looked.
     */
    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        boolean mayRepeat = !lost.gatewayAsked()
                || order.payment(payment).attempts().entrySet().stream()
                        .anyMatch(attempt -> attempt.getValue() == Payment.Attempt.PENDING
                                && !attempt.getKey().equals(hold));
        return mayRepeat
                && !(lost.caseResolved()
                        && order.holds()
                                .hasWithheld(Capture.class, order.holds().of(this)));
    }

    /** Nobody but the gateway can name the charge, so a person cannot declare it made. */
    @Override
    public List<Case.Action> actionsWhenUnknown() {
        return List.of(Case.Action.RETRY, Case.Action.FAILED);
    }

    @Override
    public void update(Decision decision, OperationState next) {
        if (!next.equals(state)) {
            Capture changed = new Capture(id, payment, hold, amount, next);
            decision.emit(
                    next.status() == Status.FAILED
                            ? new Event.CaptureFailed(changed)
                            : new Event.HoldOperationUpdated(changed));
        }
    }
}
