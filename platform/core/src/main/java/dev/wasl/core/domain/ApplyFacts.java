package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.List;

/** Takes in what the gateway has said about a payment. A fact that adds nothing to what is known gives no event. */
public record ApplyFacts(PaymentId payment, List<Fact> facts) implements Command {
    /**
     * Refunds go before their charge, so that one which arrives wholly returned pays nothing. Charges go before
     * failures, so that an order which ends paid is not first announced as failed.
     */
    private static final List<Class<?>> PRECEDENCE = List.of(
            Fact.Refunded.class,
            Fact.RefundedTotal.class,
            Fact.RefundedSome.class,
            Fact.Charged.class,
            Fact.Disputed.class,
            Fact.Declined.class,
            Fact.Pending.class,
            Fact.Closed.class,
            Fact.NothingCharged.class);

    @Override
    public void decide(Decision decision) {
        facts.stream()
                .sorted(Comparator.comparingInt(fact -> PRECEDENCE.indexOf(fact.getClass())))
                .forEach(fact -> apply(decision, fact));
    }

    private void apply(Decision decision, Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            ChargeRules.receive(decision, payment, charged);
        } else if (fact instanceof Fact.Pending pending) {
            recordAttempt(decision, pending.id(), false);
        } else if (fact instanceof Fact.Declined declined) {
            recordAttempt(decision, declined.id(), true);
        } else if (fact instanceof Fact.Closed) {
            // A checkout can close while an attempt that began on it goes on.
            if (!showsAttemptUnderWay()) {
                new PaymentCommands.Expire(payment).decide(decision);
            }
        } else if (fact instanceof Fact.NothingCharged) {
            CaseCommands.openForNothingCharged(decision, payment);
        } else if (fact instanceof Fact.Refunded refunded) {
            RefundRules.applyFact(decision, new ChargeKey(payment, refunded.charge()), refunded);
        } else if (fact instanceof Fact.RefundedTotal total) {
            RefundTotals.applyFact(decision, new ChargeKey(payment, total.charge()), total.total());
        } else if (fact instanceof Fact.RefundedSome some) {
            ChargeKey charge = new ChargeKey(payment, some.charge());
            if (!decision.order().partlyRefunded().contains(charge)) {
                decision.emit(new Event.PartialRefundReported(charge));
            }
        } else if (fact instanceof Fact.Disputed disputed) {
            DisputeRules.applyFact(
                    decision,
                    new Dispute(
                            disputed.id(),
                            new ChargeKey(payment, disputed.charge()),
                            disputed.amount(),
                            disputed.status(),
                            requireNonNullElse(disputed.at(), decision.now())));
        } else if (fact instanceof Fact.Hint) {
            // A hint proves nothing. The store queues an inquiry for it.

        }
    }

    private boolean showsAttemptUnderWay() {
        return facts.stream()
                .anyMatch(fact ->
                        fact instanceof Fact.Pending pending && !facts.contains(new Fact.Declined(pending.id())));
    }

    private void recordAttempt(Decision decision, String attempt, boolean declined) {
        Boolean known = decision.order().payment(payment).declined().get(attempt);
        boolean news = known == null || (declined && !known);
        if (news && decision.order().charge(new ChargeKey(payment, attempt)).isEmpty()) {
            decision.emit(new Event.AttemptSeen(payment, attempt, declined));
        }
    }
}
