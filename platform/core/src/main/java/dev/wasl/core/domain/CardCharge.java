package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request to charge a saved card. A payment has at most one, and sends it under the payment's first reference and no
 * other. Like a confirmation it moves no money in the ledger: the charge that follows does.
 *
 * @param method the saved card's id
 * @param advice once it has failed, whether another is worth making
 * @param code the gateway's, for a decline
 */
public record CardCharge(
        @Override OperationId id,
        @Override PaymentId payment,
        String method,
        @Override Money amount,
        @Override OperationState state,
        Fact.@Nullable Advice advice,
        @Nullable String code)
        implements MoneyOperation {

    /** For how long after a restore an app may still be making a lost charge again. */
    private static final Duration REPEATS_AFTER_RESTORE = Duration.ofDays(90);

    @Override
    public @Nullable String transaction() {
        return null;
    }

    @Override
    public Message describe() {
        return Message.of("a_card_charge", "a charge of {0} on a saved card", amount);
    }

    @Override
    public boolean mustWait(Order order, boolean gatewayDeduplicates) {
        return ConfirmationRules.isAnyInFlight(order) || ReversalRules.isReversingDebit(order);
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        Payment own = order.payment(payment);
        return order.isPayable(own) && now.isBefore(order.expiryOf(own))
                ? Optional.empty()
                : Optional.of("the payment was closed before the card was charged");
    }

    @Override
    public boolean isWanted(Order order, Instant now) {
        return obstacle(order, now).isEmpty();
    }

    /** The whole order may have been lost. Its charge then had this one's reference, so an inquiry finds it. */
    @Override
    public boolean mayLackHistory(Order order, Instant restoredAt) {
        return state.requestedAt().isBefore(restoredAt.plus(REPEATS_AFTER_RESTORE));
    }

    /** A lost request that the gateway shows has already settled this one. */
    @Override
    public boolean mayRepeatLostRequest(Order order) {
        return false;
    }

    /** Where the gateway cannot be asked, a lost order looks like any new one. */
    @Override
    public boolean overridesWithholding(Order order) {
        return true;
    }

    /** Nobody but the gateway can name the charge, so a person cannot declare it made. */
    @Override
    public List<Case.Action> actionsWhenUnknown() {
        return List.of(Case.Action.RETRY, Case.Action.FAILED);
    }

    /** A failure that is neither a decline nor a refusal says nothing against the card. */
    @Override
    public void update(Decision decision, OperationState next) {
        Fact.Advice again = next.status() == Status.FAILED ? Fact.Advice.TRY_AGAIN_LATER : null;
        CardChargeRules.record(decision, in(next, again, null));
    }

    /** Only the facts in an answer settle it, and they have been applied by now. */
    @Override
    public void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        if (status() == Status.SENT) {
            update(decision, state.in(Status.UNKNOWN, "the gateway's answer does not say what became of it"));
        }
    }

    @Override
    public void refuse(Decision decision, String reason) {
        CardChargeRules.record(decision, in(state.failed(decision.now(), reason), null, null));
    }

    /** Whether the payer may pay it at a checkout instead. */
    public boolean needsPayer() {
        return advice == Fact.Advice.AUTHENTICATE;
    }

    CardCharge in(OperationState next, Fact.@Nullable Advice nextAdvice, @Nullable String nextCode) {
        return new CardCharge(id, payment, method, amount, next, nextAdvice, nextCode);
    }
}
