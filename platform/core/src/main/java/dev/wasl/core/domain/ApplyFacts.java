package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.notice.Fact;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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
            Fact.Authorized.class,
            Fact.Charged.class,
            Fact.Disputed.class,
            Fact.FinalDecline.class,
            Fact.Declined.class,
            Fact.Pending.class,
            Fact.Closed.class,
            Fact.NothingCharged.class,
            Fact.Approved.class);

    @Override
    public void decide(Decision decision) {
        new ApplyFacts(payment, meaningFor(decision.order().payment(payment), facts)).applyAll(decision);
    }

    /** A hold that Wasl did not ask for is the merchant's to capture or void, and Wasl follows it as an attempt. */
    public static List<Fact> meaningFor(Payment payment, List<Fact> facts) {
        return payment.spec().terms().hold()
                ? facts
                : facts.stream().flatMap(ApplyFacts::withoutHold).toList();
    }

    private static Stream<Fact> withoutHold(Fact fact) {
        if (!(fact instanceof Fact.Authorized hold)) {
            return Stream.of(fact);
        }
        return switch (hold.status()) {
            case OPEN -> Stream.of(new Fact.Pending(hold.id()));
            case RELEASED -> Stream.of(new Fact.Declined(hold.id()));
            case CAPTURED -> Stream.empty();
        };
    }

    private void applyAll(Decision decision) {
        facts.stream()
                .sorted(Comparator.comparingInt(fact -> PRECEDENCE.indexOf(fact.getClass())))
                .forEach(fact -> apply(decision, fact));
    }

    /** The attempt or charge that the gateway vouches that a fact is about. */
    public static Optional<String> transactionOf(Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            return Optional.of(charged.id());
        } else if (fact instanceof Fact.Pending pending) {
            return Optional.of(pending.id());
        } else if (fact instanceof Fact.Declined declined) {
            return Optional.of(declined.id());
        } else if (fact instanceof Fact.FinalDecline declined) {
            return Optional.of(declined.id());
        } else if (fact instanceof Fact.Refunded refund) {
            return Optional.of(refund.charge());
        } else if (fact instanceof Fact.RefundedTotal total) {
            return Optional.of(total.charge());
        } else if (fact instanceof Fact.RefundedSome some) {
            return Optional.of(some.charge());
        } else if (fact instanceof Fact.Disputed dispute) {
            return Optional.of(dispute.charge());
        } else if (fact instanceof Fact.Approved approved) {
            return Optional.of(approved.id());
        } else if (fact instanceof Fact.Authorized hold) {
            return Optional.of(hold.id());
        } else if (fact instanceof Fact.Closed || fact instanceof Fact.NothingCharged || fact instanceof Fact.Hint) {
            return Optional.empty();
        }
        throw new AssertionError(fact);
    }

    private void apply(Decision decision, Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            ChargeRules.receive(decision, payment, charged);
        } else if (fact instanceof Fact.Authorized hold) {
            HoldRules.receive(decision, payment, hold);
        } else if (fact instanceof Fact.Pending pending) {
            recordAttempt(decision, pending.id(), false);
        } else if (fact instanceof Fact.Declined declined) {
            if (CardChargeRules.unsettled(decision, payment).isPresent()) {
                closeAsDeclined(decision, new Fact.FinalDecline(declined.id()));
            } else {
                recordAttempt(decision, declined.id(), true);
            }
        } else if (fact instanceof Fact.FinalDecline declined) {
            closeAsDeclined(decision, declined);
        } else if (fact instanceof Fact.Approved approved) {
            if (usableApprovals().contains(approved)) {
                new ConfirmationRules.Approve(payment, approved, null).decide(decision);
            }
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

    /** None while an attempt is under way: that may be an earlier confirmation, still taking the money. */
    public List<Fact.Approved> usableApprovals() {
        return facts.stream()
                .filter(fact -> fact instanceof Fact.Approved && !showsAttemptUnderWay())
                .map(Fact.Approved.class::cast)
                .toList();
    }

    private boolean showsAttemptUnderWay() {
        return facts.stream()
                .anyMatch(fact -> fact instanceof Fact.Pending pending
                        && !facts.contains(new Fact.Declined(pending.id()))
                        && facts.stream()
                                .noneMatch(other -> other instanceof Fact.FinalDecline declined
                                        && declined.id().equals(pending.id())));
    }

    private void recordAttempt(Decision decision, String attempt, boolean declined) {
        Payment.Attempt known = decision.order().payment(payment).attempts().get(attempt);
        boolean news = known == null || (declined && known == Payment.Attempt.PENDING);
        if (news && decision.order().charge(new ChargeKey(payment, attempt)).isEmpty()) {
            decision.emit(new Event.AttemptSeen(payment, attempt, declined));
            // A decline that was never pending may be an earlier attempt's, and says nothing of a confirmation.
            if (!declined) {
                ConfirmationRules.updateInFlight(
                        decision, payment, state -> state.in(OperationState.Status.ACCEPTED, null));
            } else if (known != null) {
                ConfirmationRules.applyDecline(decision, payment, attempt);
            }
        }
    }

    /** Each final decline closes a checkout once, so that hearing of it again leaves a later checkout open. */
    private void closeAsDeclined(Decision decision, Fact.FinalDecline decline) {
        String attempt = decline.id();
        Order order = decision.order();
        Payment current = order.payment(payment);
        if (order.isPayable(current)
                && current.attempts().get(attempt) != Payment.Attempt.FINALLY_DECLINED
                && order.charge(new ChargeKey(payment, attempt)).isEmpty()) {
            decision.emit(new Event.CheckoutDeclined(payment, attempt));
            CardChargeRules.decline(decision, payment, decline);
            ConfirmationRules.updateInFlight(
                    decision, payment, state -> ConfirmationRules.declined(state, attempt, decision.now()));
        } else {
            recordAttempt(decision, attempt, true);
            CardChargeRules.decline(decision, payment, decline);
        }
    }
}
