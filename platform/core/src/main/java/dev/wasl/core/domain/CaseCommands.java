package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Resolves an order's cases, and opens those that its state alone does not show. */
public final class CaseCommands {
    private CaseCommands() {}

    /**
     * A person's decision. It is the one way that money moves without the gateway's word.
     *
     * @param amount what {@code record_refund} books, or what the person expects a refund to be
     */
    public record Resolve(
            CaseId id, Case.Resolution resolution, @Nullable Long amount) implements Command {
        @Override
        public void decide(Decision decision) {
            Case open = decision.order().supportCase(id);
            decision.answerWith(id.value());
            if (open.wasResolvedBy(resolution)) {
                return;
            }
            decision.emit(new Event.CaseResolved(open.resolved(resolution)));
            Order order = decision.order();
            switch (resolution.action()) {
                case ACCEPT -> accept(decision, CaseOffer.chargeOf(order, open));
                case REFUND -> refund(decision, open, Refund.Origin.WASL);
                case REFUNDED_OUTSIDE -> refund(decision, open, Refund.Origin.OUTSIDE);
                case RECORD_REFUND -> recordRefund(decision, CaseOffer.chargeOf(order, open));
                case SUCCEEDED, FAILED ->
                    settle(decision, order.operation(new OperationId(requireNonNull(open.subject()))));
                case RETRY, DISMISS, SETTLED -> {}
            }
        }

        private void settle(Decision decision, MoneyOperation operation) {
            OperationState state = operation.state();
            operation.update(
                    decision,
                    resolution.action() == Action.SUCCEEDED
                            ? state.succeeded(decision.now())
                            : state.knownAs(null).failed(decision.now(), "a person found that it was not made"));
        }

        private void refund(Decision decision, Case open, Refund.Origin origin) {
            Charge charge = CaseOffer.chargeOf(decision.order(), open);
            long owed = CaseOffer.owed(decision.order(), open);
            if (amount != null && amount != owed) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE,
                        Message.of(
                                "owed_changed",
                                "what is owed is now {0}",
                                charge.amount().withMinor(Math.max(0, owed))));
            }
            RefundRules.start(decision, decision.order().balanceOf(charge), owed, origin, id.value());
        }

        private static void accept(Decision decision, Charge charge) {
            PaymentCommands.requireUnpaid(decision.order());
            CaseOffer.whyNotAccepted(decision.order(), charge).ifPresent(why -> {
                throw new Rejection(Rejection.Code.INVALID_STATE, why);
            });
            ChargeRules.apply(decision, charge);
        }

        private void recordRefund(Decision decision, Charge charge) {
            if (amount == null || amount <= 0 || amount > charge.amount().minor()) {
                throw new InvalidField(
                        "amount",
                        "must be what the gateway refunded, from 1 to "
                                + charge.amount().minor());
            }
            RefundRules.record(
                    decision,
                    RefundTotals.unnamed(decision, charge.key(), charge.amount().withMinor(amount)));
        }
    }

    /** For refunds and disputes whose charge never came. */
    public record ReportOrphans(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            if (decision.order().hasOrphans(payment)) {
                Message summary = Message.of(
                        "orphans",
                        "The gateway told of a refund or dispute that fits no charge of this payment, so it is not booked.");
                CaseRules.open(
                        decision, new NewCase(Kind.UNMATCHED_NOTICE, payment.value(), summary, payment, null, false));
            }
        }
    }

    public record ReportSlowAttempt(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            open(
                    decision,
                    payment,
                    Kind.SLOW_ATTEMPT,
                    Message.of(
                            "slow_attempt",
                            "An attempt to pay is still under way long after the payment's expiry. Look it up at the gateway."),
                    true);
        }
    }

    /** A dismissal holds for a day, since the job that cannot ask keeps trying. */
    public record ReportFailedInquiry(PaymentId payment, String reason) implements Command {
        @Override
        public void decide(Decision decision) {
            boolean dismissed = decision.order().cases(Kind.INQUIRY_FAILED, payment).stream()
                    .map(Case::resolution)
                    .anyMatch(by -> by != null
                            && by.action() == Action.DISMISS
                            && decision.now().isBefore(by.at().plus(Duration.ofDays(1))));
            if (!dismissed) {
                Message summary = Message.of(
                        "inquiry_failed",
                        "Wasl cannot learn from {0} how this payment stands: {1}",
                        decision.order().payment(payment).spec().provider(),
                        reason);
                open(decision, payment, Kind.INQUIRY_FAILED, summary, false);
            }
        }
    }

    /** The gateway has shown the payment after all. */
    public record SettleFailedInquiry(PaymentId payment) implements Command {
        @Override
        public void decide(Decision decision) {
            decision.order().cases(Kind.INQUIRY_FAILED, payment).stream()
                    .filter(Case::isOpen)
                    .forEach(open -> CaseRules.settle(decision, open));
        }
    }

    static void openForNothingCharged(Decision decision, PaymentId payment) {
        open(
                decision,
                payment,
                Kind.NOTHING_CHARGED,
                Message.of(
                        "nothing_charged",
                        "The gateway completed the checkout without taking any money, so the order is not paid."),
                true);
    }

    private static void open(Decision decision, PaymentId payment, Kind kind, Message summary, boolean once) {
        Money amount = decision.order().payment(payment).spec().terms().amount();
        CaseRules.open(decision, new NewCase(kind, payment.value(), summary, payment, amount, once));
    }
}
