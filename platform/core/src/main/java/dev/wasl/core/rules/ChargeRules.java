package dev.wasl.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Standing;
import dev.wasl.spi.notice.Fact;

/** Where arriving money goes. An order is paid once; every other charge is booked, then returned or held. */
final class ChargeRules {
    private ChargeRules() {}

    static void receive(Draft draft, String payment, Fact.Charged fact) {
        ChargeKey key = new ChargeKey(payment, fact.id());
        if (draft.order().charge(key).isPresent()) {
            return;
        }
        Charge charge = new Charge(
                key,
                fact.amount(),
                Charge.State.RETURNED,
                requireNonNullElse(fact.at(), draft.now()),
                fact.method(),
                fact.lastFour());
        if (draft.order().standing(charge).whollyRefunded()) {
            draft.emit(new Event.ChargeUpdated(charge));
        } else {
            place(draft, charge);
        }
    }

    /** When a refund fails, its charge ends where it would have if that news had come first. */
    static void placeRevived(Draft draft) {
        for (Charge charge : draft.order().charges()) {
            if (charge.state() == Charge.State.RETURNED
                    && !draft.order().standing(charge).whollyRefunded()) {
                place(draft, charge);
            }
        }
    }

    private static void place(Draft draft, Charge charge) {
        Payment payment = draft.order().payment(charge.key().payment());
        if (payment.cancelled() || draft.order().appliedCharge().isPresent()) {
            boolean hold = draft.circumstances().holdsSurplus();
            draft.emit(new Event.SurplusReceived(
                    charge.in(hold ? Charge.State.SURPLUS : Charge.State.UNCONFIRMED_SURPLUS)));
        } else if (charge.amount().equals(payment.intent().terms().amount())) {
            apply(draft, charge);
        } else {
            draft.emit(new Event.PaymentMismatched(charge.in(Charge.State.MISMATCHED)));
        }
    }

    static void apply(Draft draft, Charge charge) {
        String paying = charge.key().payment();
        draft.emit(new Event.PaymentPaid(charge.in(Charge.State.APPLIED)));
        PaymentRules.cancelAll(draft, payment -> !payment.id().equals(paying), "order_paid");
        for (Refund earlier : draft.order().standing(charge).refunds()) {
            if (earlier.succeeded()) {
                draft.emit(new Event.PaymentRefunded(paying, earlier.id()));
            }
        }
    }

    /** Unless both charges plainly stand, returning one could leave the order with no money at all. */
    static String surplusChecked(Draft draft, Command.SurplusChecked checked) {
        Standing surplus = draft.standing(checked.charge());
        if (surplus.charge().state() == Charge.State.UNCONFIRMED_SURPLUS) {
            draft.emit(new Event.ChargeUpdated(surplus.charge().in(Charge.State.SURPLUS)));
            boolean orderStands = draft.order()
                    .appliedCharge()
                    .map(applied -> stands(draft.order(), applied))
                    .orElse(true);
            if (checked.confirmed() && orderStands && stands(draft.order(), surplus.charge())) {
                RefundRules.startOwn(draft, surplus, surplus.available(), "surplus");
            }
        }
        return checked.charge().payment();
    }

    private static boolean stands(Order order, Charge charge) {
        Standing standing = order.standing(charge);
        return standing.available() > 0
                && standing.disputed() == 0
                && !order.partlyRefunded().contains(charge.key());
    }
}
