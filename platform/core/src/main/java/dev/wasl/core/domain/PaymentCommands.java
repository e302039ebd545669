package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A payment's life until money arrives. */
public final class PaymentCommands {
    /** Each is asked about until three days after the payment's expiry. */
    private static final int MAX_CHECKOUTS = 10;

    /** Far above what a payer tries, and it bounds the work of reading one order. */
    private static final int MAX_PAYMENTS = 200;

    private PaymentCommands() {}

    /** @param reference the merchant's for a tracked checkout, Wasl's for its own, and null for a wallet's payment */
    public record Create(PaymentSpec spec, @Nullable String reference, Checkouts.Customer customer) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            decision.answerWith(spec.id().value());
            if (order.hasPayment(spec.id())) {
                return;
            }
            requireUnpaid(order);
            CardChargeRules.requireNoneUnsettled(order);
            OrderCommands.cancelOverduePayments(decision, spec.createdAt());
            Optional<Payment> reusable = decision.order().payments().stream()
                    .filter(earlier -> isRepeatOf(decision, earlier) && !replaces(decision, earlier))
                    .findFirst();
            if (reusable.isPresent()) {
                decision.answerWith(reusable.get().id().value());
                return;
            }
            add(decision);
        }

        void add(Decision decision) {
            requireRoom(decision.order());
            replaceAll(decision, earlier -> replaces(decision, earlier));
            decision.emit(new Event.PaymentCreated(spec, reference, false));
            if (spec.payingWallet() != null) {
                decision.requireFunds(spec.payingWallet(), spec.terms().amount());
                ChargeRules.receive(
                        decision,
                        spec.id(),
                        new Fact.Charged(spec.id().value(), spec.terms().amount()));
            }
        }

        /** A tracked reference cannot be given to a second payment, so its payment is reused even after it has expired. */
        boolean isRepeatOf(Decision decision, Payment earlier) {
            boolean payable = earlier.closure() == null
                    && decision.now().isBefore(earlier.spec().expiresAt())
                    && decision.order().chargesOf(earlier.id()).isEmpty();
            return earlier.spec().asksTheSameAs(spec)
                    && decision.order().cardChargeOf(earlier.id()).isEmpty()
                    && !earlier.cancelled()
                    && (payable || spec.gatewayReference() != null);
        }

        /** New terms replace a payment. So do further details for a checkout that was made without them. */
        private boolean replaces(Decision decision, Payment earlier) {
            Checkouts.Customer known = decision.context().customerOf(earlier.id());
            boolean addsDetails = spec.gatewayReference() == null
                    && isRepeatOf(decision, earlier)
                    && !Customers.includes(known, customer);
            return hasOtherTerms(decision, earlier, spec.terms(), customer) || addsDetails;
        }
    }

    public record Cancel(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            Payment current = order.payment(payment);
            if (order.activeHoldOf(payment).isPresent()) {
                HoldRules.requireNoCapture(order);
            } else if (!current.cancelled() && !order.isUnpaid(current)) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE,
                        Message.of(
                                "not_cancellable",
                                "a payment that is {0} cannot be cancelled",
                                EnumNames.of(order.status(current))));
            }
            if (!current.cancelled()) {
                ConfirmationRules.requireNoneUnanswered(order, payment);
            }
            cancelAll(decision, current::equals, Payment.CancelReason.MERCHANT);
            decision.answerWith(payment.value());
        }
    }

    public record Erase(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            if (!decision.order().payment(payment).erased()) {
                decision.emit(new Event.DetailsErased(payment));
            }
        }
    }

    /** Commits a fresh reference before the checkout is requested again. */
    public record RenewCheckout(PaymentId payment, String reference) implements Command {
        @Override
        public void decide(Decision decision) {
            Payment current = decision.order().payment(payment);
            if (decision.order().needsCheckout(current)
                    && !current.latestCheckout().reference().equals(reference)) {
                decision.emit(new Event.CheckoutRenewed(payment, reference));
            }
        }
    }

    /** Gives a payer whose checkout allowed one attempt a new one. */
    public record RetryCheckout(PaymentId payment, String reference) implements Command {
        @Override
        public void decide(Decision decision) {
            if (mayRetry(decision.order(), decision.order().payment(payment), decision.now())) {
                decision.emit(new Event.CheckoutRetried(payment, reference));
            }
        }
    }

    /** A tracked checkout is the merchant's own, so only the merchant can make another. */
    public static boolean mayRetry(Order order, Payment payment, Instant now) {
        return payment.closure() == Payment.Failure.DECLINED
                && order.isUnpaid(payment)
                && order.cardChargeOf(payment.id()).stream().allMatch(CardCharge::needsPayer)
                && order.unsettledCardCharge().isEmpty()
                && payment.spec().gatewayReference() == null
                && now.isBefore(order.expiryOf(payment))
                && payment.checkouts().size() < MAX_CHECKOUTS;
    }

    /** A worker that outlived its lease may open a second checkout. The payer keeps the first, and both are watched. */
    public record RecordCheckout(PaymentId payment, String reference, Checkouts.Checkout checkout) implements Command {
        @Override
        public void decide(Decision decision) {
            Payment current = decision.order().payment(payment);
            CheckoutKey key = new CheckoutKey(reference, false, checkout.gatewayId());
            if (!current.hasCheckout() || !current.checkouts().contains(key)) {
                decision.emit(new Event.CheckoutOpened(
                        payment, key, requireNonNullElse(current.action(), checkout.action())));
            }
        }
    }

    public record RecordRefusal(PaymentId payment, String reason, boolean unavailable) implements Command {
        @Override
        public void decide(Decision decision) {
            Payment current = decision.order().payment(payment);
            if (!current.hasCheckout() && current.closure() == null) {
                decision.emit(new Event.CheckoutRefused(payment, reason, unavailable));
            }
        }
    }

    /** Cancels a payment that the payer has moved on from, unless anyone can have seen a checkout of it. */
    public record Abandon(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            Payment current = decision.order().payment(payment);
            if (decision.order().needsCheckout(current)
                    && current.attempts().isEmpty()
                    && decision.order().confirmationsOf(payment).isEmpty()) {
                decision.emit(new Event.PaymentCancelled(payment, Payment.CancelReason.FALLBACK));
            }
            decision.answerWith(payment.value());
        }
    }

    public record Expire(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            Payment current = decision.order().payment(payment);
            // An overdue order is about to cancel it, which also closes its checkout at the gateway.
            if (decision.order().isPayable(current)
                    && !decision.order().isConfirming(payment)
                    && !decision.order().isOverdue(decision.now())) {
                decision.emit(new Event.PaymentExpired(payment));
            }
        }
    }

    /** An order with a hold takes no other payment, as a paid one takes none. */
    static void requireUnpaid(Order order) {
        order.activeHold().ifPresent(hold -> {
            throw new Rejection(
                    Rejection.Code.ORDER_AUTHORIZED,
                    hold.payment() + " holds the money for the order; capture or cancel it");
        });
        order.appliedCharge().ifPresent(charge -> {
            throw new Rejection(
                    Rejection.Code.ORDER_PAID,
                    "the order was paid by " + charge.key().payment());
        });
    }

    static void requireRoom(Order order) {
        if (order.payments().size() >= MAX_PAYMENTS) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE, "an order can have at most " + MAX_PAYMENTS + " payments");
        }
    }

    /** Another price, wallet or customer. What a payer typed is no part of the merchant's terms. */
    static boolean hasOtherTerms(Decision decision, Payment earlier, Terms terms, Checkouts.Customer customer) {
        Checkouts.Customer given = decision.order()
                .chosenUnder(earlier.id())
                .map(decision.context()::customerOf)
                .orElseGet(() -> decision.context().customerOf(earlier.id()));
        return !earlier.spec().terms().equals(terms) || Customers.areDifferentPeople(given, customer);
    }

    static void replaceAll(Decision decision, Predicate<Payment> which) {
        Order order = decision.order();
        order.payments().stream()
                .filter(payment -> !payment.cancelled() && which.test(payment))
                .forEach(payment -> ConfirmationRules.requireNoneUnanswered(order, payment.id()));
        cancelAll(decision, which, Payment.CancelReason.NEW_TERMS);
    }

    static void cancelAll(Decision decision, Predicate<Payment> which, Payment.CancelReason reason) {
        for (Payment payment : decision.order().payments()) {
            if (!payment.cancelled() && which.test(payment)) {
                decision.emit(new Event.PaymentCancelled(payment.id(), reason));
            }
        }
    }

    /** Emits {@code payment.failed} for each payment that the decision made fail. An expiry has an event of its own. */
    static void announceFailures(Decision decision, Order before) {
        Order order = decision.order();
        for (Payment earlier : before.payments()) {
            Payment current = order.payment(earlier.id());
            if (order.status(current) == Payment.Status.FAILED
                    && before.status(earlier) != Payment.Status.FAILED
                    && order.failure(current).orElseThrow() != Payment.Failure.EXPIRED) {
                decision.emit(new Event.PaymentFailed(earlier.id()));
            }
        }
    }
}
