package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Taking the money that a payer has approved.
 *
 * @param approval the gateway's id for what the payer approved
 */
public record Confirmation(
        @Override OperationId id,
        @Override PaymentId payment,
        String approval,
        @Override Money amount,
        @Override OperationState state)
        implements Debit {

    @Override
    public Message describe() {
        return Message.of("a_charge", "a charge of {0}", amount);
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        return order.isPayable(order.payment(payment)) && !order.isOverdue(now)
                ? Optional.empty()
                : Optional.of("the payment was closed before this was sent");
    }

    /** Had a lost request taken the money, the inquiry would have shown its charge. */
    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        return !lost.gatewayAsked();
    }

    @Override
    public void update(Decision decision, OperationState next) {
        ConfirmationRules.record(decision, new Confirmation(id, payment, approval, amount, next));
    }

    @Override
    public void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        if (unsettled()) {
            update(
                    decision,
                    reported == Status.FAILED
                            ? ConfirmationRules.declined(state, gatewayId, decision.now())
                            : state.in(Status.ACCEPTED, null));
        }
    }

    @Override
    public void refuse(Decision decision, String reason) {
        Debit.super.refuse(decision, reason);
        ConfirmationRules.report(decision, this, "the gateway refused to take it: " + reason);
    }
}
