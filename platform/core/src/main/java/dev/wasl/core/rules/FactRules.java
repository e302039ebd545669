package dev.wasl.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Dispute;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Payment;
import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.List;

/** Takes in the gateway's word. A fact that adds nothing to what is known gives no event. */
final class FactRules {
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

    private FactRules() {}

    static void observe(Draft draft, String payment, List<Fact> facts) {
        // A checkout can close while an attempt that began on it goes on.
        boolean underWay = facts.stream()
                .anyMatch(fact ->
                        fact instanceof Fact.Pending pending && !facts.contains(new Fact.Declined(pending.id())));
        facts.stream()
                .filter(fact -> !(underWay && fact instanceof Fact.Closed))
                .sorted(Comparator.comparingInt(fact -> PRECEDENCE.indexOf(fact.getClass())))
                .forEach(fact -> observe(draft, draft.order().payment(payment), fact));
    }

    private static void observe(Draft draft, Payment payment, Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            ChargeRules.receive(draft, payment.id(), charged);
        } else if (fact instanceof Fact.Pending pending) {
            attempt(draft, payment, pending.id(), false);
        } else if (fact instanceof Fact.Declined declined) {
            attempt(draft, payment, declined.id(), true);
        } else if (fact instanceof Fact.Closed) {
            if (payment.closure() == null && draft.order().isUnpaid(payment)) {
                draft.emit(new Event.PaymentExpired(payment.id()));
            }
        } else if (fact instanceof Fact.NothingCharged) {
            CaseRules.nothingCharged(draft, payment.id());
        } else if (fact instanceof Fact.Refunded refunded) {
            RefundRules.observe(draft, new ChargeKey(payment.id(), refunded.charge()), refunded);
        } else if (fact instanceof Fact.RefundedTotal total) {
            RefundTotals.observe(draft, new ChargeKey(payment.id(), total.charge()), total.total());
        } else if (fact instanceof Fact.RefundedSome some) {
            ChargeKey charge = new ChargeKey(payment.id(), some.charge());
            if (!draft.order().partlyRefunded().contains(charge)) {
                draft.emit(new Event.PartialRefundReported(charge));
            }
        } else if (fact instanceof Fact.Disputed disputed) {
            ChargeKey charge = new ChargeKey(payment.id(), disputed.charge());
            DisputeRules.observe(
                    draft,
                    new Dispute(
                            disputed.id(),
                            charge,
                            disputed.amount(),
                            disputed.status(),
                            requireNonNullElse(disputed.at(), draft.now())));
        }
    }

    private static void attempt(Draft draft, Payment payment, String attempt, boolean declined) {
        Boolean known = payment.declined().get(attempt);
        boolean news = known == null || (declined && !known);
        if (news && draft.order().charge(new ChargeKey(payment.id(), attempt)).isEmpty()) {
            draft.emit(new Event.AttemptSeen(payment.id(), attempt, declined));
        }
    }
}
