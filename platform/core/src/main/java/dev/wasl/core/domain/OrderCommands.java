package dev.wasl.core.domain;

import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An order's own life. Closing it cancels every payment, whatever is under way at a gateway, so that any money which
 * comes later is surplus. Only the merchant's request opens it again.
 */
public final class OrderCommands {
    /** It bounds the work of reading one order. */
    private static final int MAX_OPENINGS = 200;

    /** Above what a payer tries. Anyone with the link can start a payment, and each one calls a gateway. */
    private static final int MAX_CHOICES = 30;

    private OrderCommands() {}

    /** The merchant's request. A repeat of the one that is in force changes nothing, not even the expiry. */
    public record Open(OrderSpec spec, Checkouts.Customer customer) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            if (order.openings().stream().anyMatch(earlier -> earlier.id().equals(spec.id()))) {
                decision.answerWith(spec.id());
                return;
            }
            PaymentCommands.requireUnpaid(order);
            Optional<OrderSpec> repeated = order.spec().filter(earlier -> isRepeatOf(decision, earlier));
            decision.answerWith(repeated.orElse(spec).id());
            if (repeated.isPresent()) {
                return;
            }
            if (order.openings().size() >= MAX_OPENINGS) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE, "an order can be opened at most " + MAX_OPENINGS + " times");
            }
            cancelOverduePayments(decision, decision.now());
            PaymentCommands.replaceAll(
                    decision, earlier -> PaymentCommands.hasOtherTerms(decision, earlier, spec.terms(), customer));
            String token = order.spec()
                    .filter(earlier -> isForTheSamePayer(decision, earlier))
                    .orElse(spec)
                    .token();
            decision.emit(new Event.OrderOpened(spec.with(spec.terms(), token)));
        }

        private boolean isRepeatOf(Decision decision, OrderSpec earlier) {
            return decision.order().acceptsPayers(decision.now())
                    && earlier.asksTheSameAs(spec)
                    && Customers.includes(decision.context().customerOf(earlier), customer);
        }

        /** A link that was sent goes on working, unless it would now pay for someone else. */
        private boolean isForTheSamePayer(Decision decision, OrderSpec earlier) {
            return Objects.equals(earlier.terms().wallet(), spec.terms().wallet())
                    && !Customers.areDifferentPeople(decision.context().customerOf(earlier), customer);
        }
    }

    /**
     * The payer's choice. It cancels nothing and reopens nothing, since it is not the merchant's word.
     *
     * @param seen what the payment was made from
     */
    public record Choose(OrderSpec seen, PaymentCommands.Create payment) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            decision.answerWith(payment.spec().id().value());
            if (order.hasPayment(payment.spec().id())) {
                return;
            }
            PaymentCommands.requireUnpaid(order);
            CardChargeRules.requireNoneUnsettled(order);
            if (!order.acceptsPayers(decision.now()) || !order.spec().equals(Optional.of(seen))) {
                throw new Rejection(Rejection.Code.INVALID_STATE, "the order has been closed or changed");
            }
            Optional<Payment> reusable = order.payments().stream()
                    .filter(earlier -> payment.isRepeatOf(decision, earlier)
                            && Customers.includes(decision.context().customerOf(earlier.id()), payment.customer()))
                    .findFirst();
            if (reusable.isPresent()) {
                decision.answerWith(reusable.get().id().value());
                return;
            }
            if (order.payments().stream()
                            .flatMap(each -> order.chosenUnder(each.id()).stream())
                            .filter(opening -> opening.id().equals(seen.id()))
                            .count()
                    >= MAX_CHOICES) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE, "a payer can start at most " + MAX_CHOICES + " payments");
            }
            PaymentCommands.requireRoom(order);
            decision.emit(new Event.PaymentCreated(payment.spec(), payment.reference(), true));
        }
    }

    public record Cancel() implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            if (order.status() == Order.Status.AUTHORIZED) {
                HoldRules.requireNoCapture(order);
            } else {
                PaymentCommands.requireUnpaid(order);
            }
            if (order.status() == Order.Status.OPEN || order.status() == Order.Status.AUTHORIZED) {
                PaymentCommands.cancelAll(decision, any -> true, Payment.CancelReason.MERCHANT);
                decision.emit(new Event.OrderCancelled());
            }
        }
    }

    /**
     * The merchant says that the order was paid without a gateway. As the merchant's own request, it also pays an order
     * that had closed. Every other payment is cancelled, so money that still comes for one is surplus.
     */
    public record MarkPaid(
            PaymentSpec payment, Instant paidAt, @Nullable String note) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            decision.answerWith(payment.id().value());
            if (order.hasPayment(payment.id())) {
                return;
            }
            PaymentCommands.requireUnpaid(order);
            CardChargeRules.requireNoneUnsettled(order);
            if (!new Terms(order.terms().amount(), order.terms().wallet()).equals(payment.terms())) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE,
                        Message.of(
                                "price_changed",
                                "the order now asks for {0}",
                                order.terms().amount()));
            }
            PaymentCommands.requireRoom(order);
            cancelOverduePayments(decision, payment.createdAt());
            decision.emit(new Event.PaymentCreated(payment, null, false));
            decision.emit(new Event.PaidOutside(payment.id(), note));
            ChargeRules.receive(
                    decision,
                    payment.id(),
                    new Fact.Charged(payment.id().value(), payment.terms().amount(), paidAt, payment.method(), null));
        }
    }

    /** It does nothing before the order's time. */
    public record Expire() implements Command {
        @Override
        public void decide(Decision decision) {
            if (decision.order().isOverdue(decision.now())) {
                cancelOverduePayments(decision, decision.now());
                decision.emit(new Event.OrderExpired());
            }
        }
    }

    /**
     * A merchant's request that comes between the order's time and its job does this alone. An {@code order.expired}
     * would then tell the app to release what it has just reserved again.
     */
    static void cancelOverduePayments(Decision decision, Instant time) {
        if (decision.order().isOverdue(time)) {
            PaymentCommands.cancelAll(decision, any -> true, Payment.CancelReason.ORDER_EXPIRED);
        }
    }
}
