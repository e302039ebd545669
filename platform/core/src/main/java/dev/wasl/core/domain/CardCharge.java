package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request to charge a saved card. A payment has at most one, and sends it under the payment's first reference and no
 * other.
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
        implements Debit {

    /** For how long after a restore an app may still be making a lost charge again. */
    private static final Duration REPEATS_AFTER_RESTORE = Duration.ofDays(90);

    @Override
    public Message describe() {
        return Message.of("a_card_charge", "a charge of {0} on a saved card", amount);
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        Payment own = order.payment(payment);
        return order.isPayable(own) && now.isBefore(order.expiryOf(own))
                ? Optional.empty()
                : Optional.of("the payment was closed before the card was charged");
    }

    /** The whole order may have been lost. Its charge then had this one's reference, so an inquiry finds it. */
    @Override
    public boolean mayLackHistory(Order order, Instant restoredAt) {
        return state.requestedAt().isBefore(restoredAt.plus(REPEATS_AFTER_RESTORE));
    }

    /**
     * An inquiry that finds nothing proves nothing: the order may have been paid at another account, or under a later
     * reference. Only a person can rule that out.
     */
    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        return !lost.caseResolved();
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
