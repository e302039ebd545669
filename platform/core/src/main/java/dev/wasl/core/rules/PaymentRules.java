package dev.wasl.core.rules;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.order.Event;
import dev.wasl.core.order.Intent;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.text.Names;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.util.Optional;
import java.util.function.Predicate;

/** A payment's life until money arrives. */
final class PaymentRules {
    /** Far above what a payer tries, and it bounds the work of reading one order. */
    private static final int MOST_PAYMENTS = 200;

    private PaymentRules() {}

    static String create(Draft draft, Command.Create create) {
        Order order = draft.order();
        Intent intent = create.intent();
        if (order.hasPayment(intent.id())) {
            return intent.id();
        }
        requireUnpaid(order);
        Optional<Payment> same = order.payments().stream()
                .filter(payment -> payment.intent().asksTheSameAs(intent)
                        && isPayable(draft, payment)
                        && !isReplacedBy(draft, payment, create))
                .findFirst();
        if (same.isPresent()) {
            return same.get().id();
        }
        if (order.payments().size() >= MOST_PAYMENTS) {
            throw new Refusal(Refusal.Code.INVALID_STATE, "an order can have at most " + MOST_PAYMENTS + " payments");
        }
        cancelAll(draft, payment -> isReplacedBy(draft, payment, create), "new_terms");
        draft.emit(new Event.PaymentCreated(intent, create.reference()));
        if (intent.payingWallet() != null) {
            draft.requireFunds(intent.payingWallet(), intent.terms().amount());
            ChargeRules.receive(
                    draft,
                    intent.id(),
                    new Fact.Charged(intent.id(), intent.terms().amount()));
        }
        return intent.id();
    }

    /** Another price, wallet or customer is new terms. So are further details for a checkout that was made without them. */
    private static boolean isReplacedBy(Draft draft, Payment earlier, Command.Create create) {
        Checkouts.Customer known = draft.circumstances().customerOf(earlier.id());
        boolean sameCheckout = earlier.intent().asksTheSameAs(create.intent())
                && create.intent().gatewayReference() == null
                && isPayable(draft, earlier);
        return !earlier.intent().terms().equals(create.intent().terms())
                || Customers.areDifferentPeople(known, create.customer())
                || (sameCheckout && !Customers.includes(known, create.customer()));
    }

    static void requireUnpaid(Order order) {
        order.appliedCharge().ifPresent(charge -> {
            throw new Refusal(
                    Refusal.Code.ORDER_PAID,
                    "the order was paid by " + charge.key().payment());
        });
    }

    /** A tracked reference can belong to no other payment, so its own stands for it until it is cancelled. */
    private static boolean isPayable(Draft draft, Payment payment) {
        if (payment.intent().gatewayReference() != null) {
            return !payment.cancelled();
        }
        return !payment.cancelled()
                && payment.closure() == null
                && draft.now().isBefore(payment.intent().expiresAt())
                && draft.order().chargesOf(payment.id()).isEmpty();
    }

    static String cancel(Draft draft, String id) {
        Payment payment = draft.order().payment(id);
        if (!payment.cancelled() && !draft.order().isUnpaid(payment)) {
            throw new Refusal(
                    Refusal.Code.INVALID_STATE,
                    "a payment that is " + Names.of(draft.order().status(payment)) + " cannot be cancelled");
        }
        cancelAll(draft, payment::equals, "requested");
        return id;
    }

    static void cancelAll(Draft draft, Predicate<Payment> which, String reason) {
        for (Payment payment : draft.order().payments()) {
            if (!payment.cancelled() && which.test(payment)) {
                draft.emit(new Event.PaymentCancelled(payment.id(), reason));
            }
        }
    }

    static String erase(Draft draft, String id) {
        if (!draft.order().payment(id).erased()) {
            draft.emit(new Event.DetailsErased(id));
        }
        return id;
    }

    static String renew(Draft draft, Command.RenewCheckout renew) {
        Payment payment = draft.order().payment(renew.payment());
        if (draft.order().needsCheckout(payment)
                && !payment.latestCheckout().reference().equals(renew.reference())) {
            draft.emit(new Event.CheckoutRenewed(payment.id(), renew.reference()));
        }
        return payment.id();
    }

    /** A worker that outlived its lease may open a second one. The payer keeps the first, and both are watched. */
    static String opened(Draft draft, Command.CheckoutOpened opened) {
        Payment payment = draft.order().payment(opened.payment());
        CheckoutKey key =
                new CheckoutKey(opened.reference(), false, opened.checkout().gatewayId());
        if (!payment.hasCheckout() || !payment.checkouts().contains(key)) {
            draft.emit(new Event.CheckoutOpened(
                    payment.id(),
                    key,
                    requireNonNullElse(payment.action(), opened.checkout().action())));
        }
        return opened.payment();
    }

    static String refused(Draft draft, Command.CheckoutRefused refused) {
        Payment payment = draft.order().payment(refused.payment());
        if (!payment.hasCheckout() && payment.closure() == null) {
            draft.emit(new Event.CheckoutRefused(payment.id(), refused.reason()));
        }
        return payment.id();
    }

    /** An expiry has an event of its own. */
    static void announceFailures(Draft draft, Order before) {
        Order order = draft.order();
        for (Payment payment : before.payments()) {
            Payment now = order.payment(payment.id());
            if (order.status(now) == Payment.Status.FAILED
                    && before.status(payment) != Payment.Status.FAILED
                    && order.failure(now).orElseThrow() != Payment.Failure.EXPIRED) {
                draft.emit(new Event.PaymentFailed(payment.id()));
            }
        }
    }
}
