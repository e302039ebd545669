package dev.wasl.core.domain;

import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Optional;

/** Voiding a hold, or what a partial capture left of it. */
public record Release(
        @Override OperationId id,
        @Override PaymentId payment,
        @Override String hold,
        @Override Money amount,
        @Override OperationState state)
        implements HoldOperation {

    @Override
    public Message describe() {
        return Message.of("a_release", "a release of {0}", amount);
    }

    /** A hold that is not wanted is never wanted again. */
    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        return Optional.empty();
    }

    /**
     * Voiding a hold whose capture was lost could undo the charge. After one that was withheld, only a person's answer to
     * its case starts another.
     */
    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        Hold own = order.holds().of(this);
        boolean captureMayBeLost =
                own.role() != Hold.Role.SURPLUS && order.chargesOf(payment).isEmpty();
        return captureMayBeLost
                && !lost.gatewayAsked()
                && !lost.caseResolved()
                && !order.holds().hasWithheld(Release.class, own);
    }

    @Override
    public boolean isHarmlessToRepeat() {
        return true;
    }

    @Override
    public void update(Decision decision, OperationState next) {
        if (!next.equals(state)) {
            decision.emit(new Event.HoldOperationUpdated(new Release(id, payment, hold, amount, next)));
        }
    }
}
