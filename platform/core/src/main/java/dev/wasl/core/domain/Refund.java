package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Money going back to the payer. */
public record Refund(
        @Override OperationId id,
        ChargeKey charge,
        @Override Money amount,
        Origin origin,
        @Nullable String reason,
        @Override OperationState state)
        implements MoneyOperation {
    public enum Origin {
        /** The merchant asked. */
        MERCHANT,
        /** Wasl returns surplus, or a person decided a case. */
        WASL,
        /** The gateway told of it by its id, and Wasl had not asked. */
        GATEWAY,
        /** The part of a reported total that no other refund explains. */
        TOTAL,
        /** A person returned the money by other means. */
        OUTSIDE
    }

    @Override
    public PaymentId payment() {
        return charge.payment();
    }

    @Override
    public String transaction() {
        return charge.id();
    }

    @Override
    public Message describe() {
        return Message.of("a_refund", "a refund of {0}", amount);
    }

    /** A gateway that does not deduplicate could not tell two refunds of one charge apart, so they take turns. */
    @Override
    public boolean mustWait(Order order, boolean gatewayDeduplicates) {
        return CaseRules.blocksRefunds(order, charge)
                || (!gatewayDeduplicates && order.refundsOf(charge).stream().anyMatch(Refund::inFlight));
    }

    @Override
    public Optional<String> obstacle(Order order, Instant now) {
        ChargeBalance balance = order.balanceOf(order.charge(charge).orElseThrow());
        long left = balance.available() + balance.sum(other -> other.status() == Status.QUEUED);
        return amount.minor() <= left
                ? Optional.empty()
                : Optional.of("the money went back by other means before this was sent");
    }

    /** A person who has been told that a refund was withheld can still have the money sent. */
    @Override
    public boolean mustBeWithheld(Order order, LostHistory lost) {
        boolean insisted =
                origin == Origin.WASL && order.refundsOf(charge).stream().anyMatch(other -> other.state.withheld());
        return !insisted && (!lost.gatewayAsked() || mayRepeatLostRequest(order));
    }

    /**
     * A request whose idempotency key was lost looks new. So refunds that only the gateway knew of stop new requests
     * until those add up to the same amount. Where the gateway gives no amounts, the first request is stopped.
     */
    private boolean mayRepeatLostRequest(Order order) {
        ChargeBalance balance = order.balanceOf(order.charge(charge).orElseThrow());
        long withheld = balance.sum(other -> other.state.withheld());
        long unasked = balance.sum(other ->
                (other.origin == Origin.GATEWAY || other.origin == Origin.TOTAL) && other.status() != Status.FAILED);
        return unasked - withheld >= amount.minor()
                || (withheld == 0 && order.partlyRefunded().contains(charge));
    }

    @Override
    public void update(Decision decision, OperationState next) {
        RefundRules.record(decision, with(next));
    }

    @Override
    public void accept(Decision decision, Status reported, @Nullable String gatewayId) {
        RefundRules.applyReport(decision, this, gatewayId, reported, decision.now());
    }

    Refund with(OperationState next) {
        return new Refund(id, charge, amount, origin, reason, next);
    }
}
