package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Which approvals Wasl confirms. Any other is left to lapse, so it makes no surplus and costs no refund fee. */
public final class ConfirmationRules {
    /** Above what a payer tries, and it bounds the charges that replayed hints can attempt. */
    private static final int MAX_PER_PAYMENT = 10;

    private ConfirmationRules() {}

    /**
     * @param promptedAt when the payer's return or a hint made Wasl ask, or null if nothing did. A gateway may go on
     *     showing an approval that failed, so it counts again only if something has happened since
     */
    public record Approve(
            PaymentId payment,
            Fact.Approved approval,
            @Nullable Instant promptedAt) implements Command {
        @Override
        public void decide(Decision decision) {
            Order order = decision.order();
            List<Confirmation> earlier = order.confirmationsOf(payment);
            if (!order.isPayable(order.payment(payment))
                    || order.isOverdue(decision.now())
                    || earlier.size() >= MAX_PER_PAYMENT
                    || !earlier.stream().allMatch(this::mayFollow)) {
                return;
            }
            Money price = order.payment(payment).spec().terms().amount();
            Confirmation next = new Confirmation(
                    new OperationId(decision.context().newId("conf")),
                    payment,
                    approval.id(),
                    approval.amount(),
                    OperationState.of(Status.QUEUED, decision.now()));
            if (approval.amount().equals(price)) {
                decision.emit(new Event.ConfirmationStarted(next));
            } else {
                report(decision, next, price + " was asked");
            }
        }

        /** The same approval is confirmed again only if that failed without spending it, and something has happened since. */
        private boolean mayFollow(Confirmation earlier) {
            OperationState state = earlier.state();
            return !earlier.approval().equals(approval.id())
                    || (state.status() == Status.FAILED
                            && state.gatewayId() == null
                            && promptedAt != null
                            && !promptedAt.isBefore(state.at()));
        }
    }

    /**
     * Wasl takes an order's money with one request at a time, or two could both pay it. A cancelled payment cannot pay it,
     * so nothing waits for that.
     */
    static boolean isAnyInFlight(Order order) {
        return order.debits()
                .anyMatch(each ->
                        each.inFlight() && !order.payment(each.payment()).cancelled());
    }

    /** What a new charge or attempt shows of the confirmation or card charge that is in flight. */
    static void updateInFlight(Decision decision, PaymentId payment, UnaryOperator<OperationState> next) {
        CardChargeRules.follow(decision, payment, next);
        for (Confirmation confirmation : decision.order().confirmationsOf(payment)) {
            if (confirmation.inFlight()) {
                confirmation.update(decision, next.apply(confirmation.state()));
            }
        }
    }

    /**
     * For an attempt that was pending. A confirmation becomes accepted when its own attempt is first seen, so while it is
     * unanswered a pending attempt is older than it, and that attempt's decline does not show that no money was taken.
     */
    static void applyDecline(Decision decision, PaymentId payment, String attempt) {
        boolean nonePending = !decision.order().payment(payment).hasPendingAttempt();
        for (Confirmation each : decision.order().confirmationsOf(payment)) {
            boolean isItsAttempt = each.approval().equals(attempt) || (each.status() == Status.ACCEPTED && nonePending);
            if (each.inFlight() && isItsAttempt) {
                each.update(decision, declined(each.state(), attempt, decision.now()));
            }
        }
    }

    /** With a gateway id, the approval is spent and is never confirmed again. */
    static OperationState declined(OperationState state, @Nullable String gatewayId, Instant now) {
        return state.knownAs(gatewayId).failed(now, "the gateway declined it");
    }

    /** One that fails is a declined attempt, so the app hears of it and the payer is offered another try. */
    static void record(Decision decision, Confirmation next) {
        if (next.equals(decision.order().operation(next.id()))) {
            return;
        }
        decision.emit(new Event.ConfirmationUpdated(next));
        Order order = decision.order();
        if (next.status() == Status.FAILED && order.status(order.payment(next.payment())) == Payment.Status.PENDING) {
            decision.emit(new Event.AttemptSeen(next.payment(), next.id().value(), true));
        }
    }

    /** A request that may have left cannot be called back, so until its answer is in, a cancellation could not promise that no money is taken. */
    static void requireNoneUnanswered(Order order, PaymentId payment) {
        if (order.debits()
                .filter(each -> each.payment().equals(payment))
                .anyMatch(each -> each.status() == Status.SENT || each.status() == Status.UNKNOWN)) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE,
                    Message.of(
                            "being_confirmed",
                            "the gateway may be taking the money for {0}; try again once it has answered",
                            payment));
        }
    }

    static void report(Decision decision, Confirmation confirmation, String why) {
        Message summary = Message.of(
                "unconfirmed_approval",
                "The payer approved {0}, and nothing was taken: {1}",
                confirmation.amount(),
                why);
        CaseRules.open(
                decision,
                new NewCase(
                        Case.Kind.UNCONFIRMED_APPROVAL,
                        confirmation.approval(),
                        summary,
                        confirmation.payment(),
                        confirmation.amount(),
                        true));
    }
}
