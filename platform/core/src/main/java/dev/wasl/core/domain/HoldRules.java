package dev.wasl.core.domain;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Fact.HoldStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which hold an order keeps, and how it ends. An order has one active hold at most; {@link ReleaseRules} voids any other. */
public final class HoldRules {
    /** Until the gateway says. It is what card networks allow for most online payments. */
    private static final Duration USUAL_LIFETIME = Duration.ofDays(7);
    /** It bounds the work of reading one order. */
    private static final int MAX_CAPTURES = 20;

    private HoldRules() {}

    /** @param amount null for the whole hold */
    public record RequestCapture(
            PaymentId payment, OperationId id, @Nullable Long amount) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            decision.answerWith(payment.value());
            if (order.holds().operation(id).isPresent()) {
                return;
            }
            Hold hold = order.activeHoldOf(payment)
                    .orElseThrow(() -> invalidState(Message.of(
                            "not_capturable",
                            "a payment that is {0} cannot be captured",
                            EnumNames.of(order.status(order.payment(payment))))));
            long minor = requireNonNullElse(amount, hold.amount().minor());
            if (minor > hold.amount().minor()) {
                throw new InvalidField(
                        "amount", "must be at most the " + hold.amount().minor() + " that is authorized");
            }
            requireNoCapture(order);
            if (!decision.now().isBefore(hold.captureBefore())) {
                throw invalidState(Message.of("hold_lapsed", "the hold lapsed at {0}", hold.captureBefore()));
            }
            if (order.holds().operationsOf(hold).size() >= MAX_CAPTURES) {
                throw invalidState(
                        Message.of("too_many_captures", "a capture can be tried at most {0} times", MAX_CAPTURES));
            }
            decision.emit(new Event.HoldOperationStarted(new Capture(
                    id,
                    payment,
                    hold.id(),
                    hold.amount().withMinor(minor),
                    OperationState.of(Status.QUEUED, decision.now()))));
        }
    }

    /** Warns of the payment's active hold, or lets it lapse, if the time has come. A capture that was accepted is waited for. */
    public record CheckDeadline(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            order.activeHoldOf(payment)
                    .filter(hold -> !order.holds().isBusy(hold))
                    .ifPresent(hold -> {
                        if (!decision.now().isBefore(hold.captureBefore())) {
                            end(decision, hold);
                        } else if (!hold.warned() && !decision.now().isBefore(hold.warningTime())) {
                            decision.emit(new Event.HoldExpiring(hold.asWarned()));
                        }
                    });
        }
    }

    /** For a simulator, which plays the passing of time. */
    public record LapseNow(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            requireNoCapture(decision.order());
            decision.order().activeHoldOf(payment).ifPresent(hold -> end(decision, hold.until(decision.now())));
        }
    }

    static void receive(Decision decision, PaymentId payment, Fact.Authorized fact) {
        Hold known = decision.order().holds().find(payment, fact.id()).orElse(null);
        if (known == null) {
            place(decision, payment, fact);
            ConfirmationRules.updateInFlight(decision, payment, state -> state.succeeded(decision.now()));

        } else if (fact.status().compareTo(known.status()) > 0) {
            boolean wasActive = decision.order().isActive(known);
            if (wasActive && fact.status() == HoldStatus.RELEASED) {
                end(decision, known.in(fact.status()));
            } else {
                decision.emit(new Event.HoldUpdated(known.in(fact.status())));
            }
        } else if (known.isOpen()
                && fact.captureBefore() != null
                && !fact.captureBefore().equals(known.captureBefore())) {
            decision.emit(new Event.HoldUpdated(known.until(fact.captureBefore())));
        }
    }

    private static void place(Decision decision, PaymentId payment, Fact.Authorized fact) {
        // As with a charge, a hold that was placed too late is not kept even if the order's expiry is not recorded yet.
        if (fact.at() != null && decision.order().isOverdue(fact.at())) {
            new OrderCommands.Expire().decide(decision);
        }
        Order order = decision.order();
        Money price = order.payment(payment).spec().terms().amount();
        boolean needed = order.isUnpaid(order.payment(payment))
                && order.chargesOf(payment).isEmpty();
        boolean kept = needed && fact.amount().equals(price);
        Instant at = requireNonNullElse(fact.at(), decision.now());
        Hold hold = new Hold(
                payment,
                fact.id(),
                fact.amount(),
                fact.status(),
                kept ? Hold.Role.APPLIED : Hold.Role.SURPLUS,
                at,
                requireNonNullElse(fact.captureBefore(), at.plus(USUAL_LIFETIME)),
                false);
        if (kept && hold.isOpen()) {
            decision.emit(new Event.PaymentAuthorized(hold));
            PaymentCommands.cancelAll(
                    decision, other -> !other.id().equals(payment), Payment.CancelReason.ORDER_AUTHORIZED);
        } else if (kept && hold.status() == HoldStatus.RELEASED) {
            end(decision, hold);
        } else {
            decision.emit(new Event.HoldUpdated(hold));
            if (needed && !kept && hold.isOpen()) {
                reportWrongAmount(decision, hold, price);
            }
            ChargeRules.allocateCaptures(decision, payment);
        }
    }

    private static void reportWrongAmount(Decision decision, Hold hold, Money price) {
        decision.emit(new Event.AttemptSeen(hold.payment(), hold.id(), true));
        Message summary = Message.of(
                "wrong_hold", "The gateway held {0} where {1} was asked, so Wasl releases it.", hold.amount(), price);
        CaseRules.open(
                decision,
                new NewCase(
                        Case.Kind.UNCONFIRMED_APPROVAL,
                        hold.id(),
                        summary,
                        hold.payment(),
                        hold.amount(),
                        true,
                        List.of(Case.Action.DISMISS)));
    }

    /** A lapse is not final, as no payment's expiry is: a capture that is heard of late still pays the order. */
    private static void end(Decision decision, Hold hold) {
        if (decision.now().isBefore(hold.captureBefore())) {
            decision.emit(new Event.HoldUpdated(hold));
            decision.emit(new Event.PaymentCancelled(hold.payment(), Payment.CancelReason.HOLD_RELEASED));
        } else {
            decision.emit(new Event.HoldUpdated(hold.lapsed()));
            decision.emit(new Event.PaymentExpired(hold.payment()));
        }
    }

    /** Whether a charge is part of a hold for the payment's amount, and so pays the order although it is less. */
    static boolean isPartialCapture(Order order, Charge charge) {
        Money price = order.payment(charge.key().payment()).spec().terms().amount();
        return charge.amount().currency().equals(price.currency())
                && charge.amount().minor() < price.minor()
                && order.holds().of(charge.key().payment()).stream()
                        .anyMatch(hold -> hold.amount().equals(price));
    }

    /** A capture that was accepted is a promise, so neither a cancellation nor a second capture gets past it. */
    static void requireNoCapture(Order order) {
        order.activeHold().filter(order.holds()::isBusy).ifPresent(hold -> {
            throw invalidState(Message.of("being_captured", "{0} is being captured", hold.payment()));
        });
    }

    /** After every command. An order does not expire while it has a hold, so its time may have passed meanwhile. */
    static void review(Decision decision, Order before) {
        if (decision.order().holds().all().isEmpty()) {
            return;
        }
        if (before.activeHold().isPresent()) {
            new OrderCommands.Expire().decide(decision);
        }
        ReleaseRules.review(decision);
        for (Hold hold : decision.order().holds().all()) {
            decision.order()
                    .holds()
                    .latest(Capture.class, hold)
                    .filter(Capture::unsettled)
                    .ifPresent(capture -> settle(decision, capture, hold));
        }
    }

    private static void settle(Decision decision, Capture capture, Hold hold) {
        Order order = decision.order();
        OperationState state = capture.state();
        if (order.chargesOf(hold.payment()).stream()
                .anyMatch(charge -> charge.amount().equals(capture.amount()))) {
            capture.update(decision, state.succeeded(decision.now()));
        } else if (!hold.isOpen()) {
            capture.update(
                    decision,
                    state.failed(
                            decision.now(),
                            hold.status() == HoldStatus.RELEASED
                                    ? "the hold had been released"
                                    : "the hold was captured for another amount"));
        } else if (state.gatewayId() != null
                && order.payment(hold.payment()).attempts().get(state.gatewayId()) == Payment.Attempt.DECLINED) {
            capture.update(decision, state.failed(decision.now(), "the gateway declined it"));
        }
    }

    private static Rejection invalidState(Message why) {
        return new Rejection(Rejection.Code.INVALID_STATE, why);
    }
}
