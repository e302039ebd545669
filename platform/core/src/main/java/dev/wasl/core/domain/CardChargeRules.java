package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.notice.Fact;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Charging a saved card. Until the gateway's word or a person's settles a charge, its order takes no other payment. */
public final class CardChargeRules {
    private CardChargeRules() {}

    /** A repeat while the charge is unsettled gets the same payment. Once it has failed, a repeat is a new charge. */
    public record Start(PaymentCommands.Create payment, String method) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            PaymentSpec spec = payment.spec();
            Optional<PaymentId> repeated = order.hasPayment(spec.id())
                    ? Optional.of(spec.id())
                    : order.unsettledCardCharge()
                            .filter(open -> isRepeatOf(order, open))
                            .map(CardCharge::payment);
            decision.answerWith(repeated.orElse(spec.id()).value());
            if (repeated.isPresent()) {
                return;
            }
            PaymentCommands.requireUnpaid(order);
            OrderCommands.cancelOverduePayments(decision, spec.createdAt());
            requireNoAttemptUnderWay(order);
            payment.add(decision);
            decision.emit(new Event.CardChargeStarted(new CardCharge(
                    new OperationId(decision.context().newId("chg")),
                    spec.id(),
                    method,
                    spec.terms().amount(),
                    OperationState.of(Status.QUEUED, decision.now()),
                    null,
                    null)));
        }

        private boolean isRepeatOf(Order order, CardCharge open) {
            Payment earlier = order.payment(open.payment());
            return open.method().equals(method)
                    && earlier.spec().terms().equals(payment.spec().terms())
                    && !earlier.cancelled();
        }

        /** A payer who is paying at a checkout just now would be debited twice. */
        private static void requireNoAttemptUnderWay(Order order) {
            requireNoneUnsettled(order);
            for (Payment other : order.payments()) {
                if (order.isPayable(other) && other.hasPendingAttempt()) {
                    throw new Rejection(
                            Rejection.Code.INVALID_STATE,
                            "an attempt to pay " + other.id() + " is under way; wait for it, or cancel that payment");
                }
            }
        }
    }

    /** The card that paid has been stored under this id. */
    public record RecordSaved(PaymentId payment, String method) implements Command {
        @Override
        public void decide(Decision decision) {
            if (decision.order().savedCardOf(payment).isEmpty()
                    && !decision.order().payment(payment).erased()) {
                decision.emit(new Event.CardSaved(payment, method));
            }
        }
    }

    static void requireNoneUnsettled(Order order) {
        order.unsettledCardCharge().ifPresent(open -> {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    Message.of(
                            "card_being_charged",
                            "a saved card is being charged for {0}, and the order takes no other payment until the outcome is known",
                            open.payment()));
        });
    }

    /** The reference is this charge's alone, so whatever the gateway shows under it is the charge's outcome. */
    static void follow(Decision decision, PaymentId payment, UnaryOperator<OperationState> next) {
        unsettled(decision, payment).ifPresent(charge -> charge.update(decision, next.apply(charge.state())));
    }

    static void decline(Decision decision, PaymentId payment, Fact.FinalDecline decline) {
        unsettled(decision, payment)
                .ifPresent(charge -> record(
                        decision,
                        charge.in(
                                ConfirmationRules.declined(charge.state(), decline.id(), decision.now()),
                                requireNonNullElse(decline.advice(), Fact.Advice.TRY_AGAIN_LATER),
                                decline.code())));
    }

    static Optional<CardCharge> unsettled(Decision decision, PaymentId payment) {
        return decision.order().cardChargeOf(payment).filter(CardCharge::unsettled);
    }

    /** Its payment fails with it. Unless the gateway refused it, the sweep goes on asking, since a person can be wrong. */
    static void record(Decision decision, CardCharge next) {
        if (next.equals(decision.order().operation(next.id()))) {
            return;
        }
        decision.emit(new Event.CardChargeUpdated(next));
        Order order = decision.order();
        if (next.status() == Status.FAILED && order.isPayable(order.payment(next.payment()))) {
            decision.emit(new Event.CheckoutRefused(
                    next.payment(), requireNonNull(next.state().problem()), next.advice() != null));
        }
    }
}
