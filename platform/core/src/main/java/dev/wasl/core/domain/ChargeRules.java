package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.notice.Fact;

/** Where arriving money goes. An order is paid once; every other charge is booked, then returned or held. */
public final class ChargeRules {
    private ChargeRules() {}

    static void receive(Decision decision, PaymentId payment, Fact.Charged fact) {
        ChargeKey key = new ChargeKey(payment, fact.id());
        if (decision.order().charge(key).isPresent()) {
            return;
        }
        // Money that was paid too late is surplus even if its news comes before the order's expiry is recorded.
        if (fact.at() != null && decision.order().isOverdue(fact.at())) {
            new OrderCommands.Expire().decide(decision);
        }
        Charge charge = new Charge(
                key,
                fact.amount(),
                Charge.State.RETURNED,
                requireNonNullElse(fact.at(), decision.now()),
                fact.method(),
                fact.lastFour());
        if (decision.order().balanceOf(charge).whollyRefunded()) {
            decision.emit(new Event.ChargeUpdated(charge));
        } else {
            allocate(decision, charge);
        }
        ConfirmationRules.updateInFlight(decision, payment, state -> state.succeeded(decision.now()));
    }

    /** When a refund fails, its charge ends where it would have if that news had come first. */
    static void allocateRevived(Decision decision) {
        for (Charge charge : decision.order().charges()) {
            if (charge.state() == Charge.State.RETURNED
                    && !decision.order().balanceOf(charge).whollyRefunded()) {
                allocate(decision, charge);
            }
        }
    }

    /** A partial capture that was heard of before its hold ends where it would have if the hold had come first. */
    static void allocateCaptures(Decision decision, PaymentId payment) {
        Order order = decision.order();
        order.chargesOf(payment).stream()
                .filter(charge -> charge.state() == Charge.State.MISMATCHED
                        && order.refundsOf(charge.key()).isEmpty()
                        && HoldRules.isPartialCapture(order, charge))
                .findFirst()
                .filter(any -> !order.payment(payment).cancelled()
                        && order.appliedCharge().isEmpty())
                .ifPresent(charge -> apply(decision, charge));
    }

    private static void allocate(Decision decision, Charge charge) {
        Payment payment = decision.order().payment(charge.key().payment());
        if (payment.cancelled() || decision.order().appliedCharge().isPresent()) {
            boolean hold = decision.context().holdsSurplus();
            decision.emit(new Event.SurplusReceived(
                    charge.in(hold ? Charge.State.SURPLUS : Charge.State.UNCONFIRMED_SURPLUS)));
        } else if (charge.amount().equals(payment.spec().terms().amount())
                || HoldRules.isPartialCapture(decision.order(), charge)) {
            apply(decision, charge);
        } else {
            decision.emit(new Event.PaymentMismatched(charge.in(Charge.State.MISMATCHED)));
        }
    }

    static void apply(Decision decision, Charge charge) {
        PaymentId paying = charge.key().payment();
        decision.emit(new Event.PaymentPaid(charge.in(Charge.State.APPLIED)));
        PaymentCommands.cancelAll(decision, payment -> !payment.id().equals(paying), Payment.CancelReason.ORDER_PAID);
        for (Refund earlier : decision.order().balanceOf(charge).refunds()) {
            if (earlier.succeeded()) {
                decision.emit(new Event.PaymentRefunded(paying, earlier.id()));
            }
        }
    }

    /**
     * Refunds surplus, or leaves it to a person. Unless both it and the charge that paid the order are intact, refunding
     * it could leave the order with no money at all.
     *
     * @param confirmed whether the gateway has just shown both charges
     */
    public record SettleSurplus(ChargeKey charge, boolean confirmed) implements Command {
        @Override
        public void decide(Decision decision) {
            ChargeBalance surplus = decision.balanceOf(charge);
            if (surplus.charge().state() == Charge.State.UNCONFIRMED_SURPLUS) {
                decision.emit(new Event.ChargeUpdated(surplus.charge().in(Charge.State.SURPLUS)));
                Order order = decision.order();
                if (confirmed
                        && isIntact(order, surplus.charge())
                        && order.appliedCharge().stream().allMatch(applied -> isIntact(order, applied))) {
                    RefundRules.start(decision, surplus, surplus.available(), Refund.Origin.WASL, "surplus");
                }
            }
        }
    }

    private static boolean isIntact(Order order, Charge charge) {
        ChargeBalance balance = order.balanceOf(charge);
        return balance.available() > 0
                && balance.disputed() == 0
                && !order.partlyRefunded().contains(charge.key());
    }
}
