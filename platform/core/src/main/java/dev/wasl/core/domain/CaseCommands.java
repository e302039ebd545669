package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves an order's cases, and opens those that its state alone does not show. */
public final class CaseCommands {
    private CaseCommands() {}

    /**
     * A person's decision. It is the one way that money moves without the gateway's word.
     *
     * @param amount for {@code record_refund}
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
            String subject = requireNonNull(open.subject());
            OperationId operationId = new OperationId(subject);
            Optional<Refund> failed = decision.order().refund(operationId);
            ChargeKey charge =
                    failed.map(Refund::charge).orElseGet(() -> new ChargeKey(requireNonNull(open.payment()), subject));
            switch (resolution.action()) {
                case ACCEPT -> accept(decision, decision.balanceOf(charge).charge());
                case REFUND -> refund(decision, decision.balanceOf(charge), failed, Refund.Origin.WASL);
                case REFUNDED_OUTSIDE -> refund(decision, decision.balanceOf(charge), failed, Refund.Origin.OUTSIDE);
                case RECORD_REFUND ->
                    recordRefund(decision, decision.balanceOf(charge).charge());
                case SUCCEEDED, FAILED -> settle(decision, decision.order().operation(operationId));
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

        private void refund(Decision decision, ChargeBalance balance, Optional<Refund> failed, Refund.Origin origin) {
            long owed = Math.min(
                    balance.available(),
                    failed.map(refund -> refund.amount().minor()).orElse(Long.MAX_VALUE));
            RefundRules.start(decision, balance, owed, origin, id.value());
        }

        private static void accept(Decision decision, Charge charge) {
            PaymentCommands.requireUnpaid(decision.order());
            Payment payment = decision.order().payment(charge.key().payment());
            if (payment.cancelled()) {
                throw new Rejection(
                        Rejection.Code.INVALID_STATE, "the payment was cancelled, so it can only be refunded");
            }
            if (!charge.amount()
                    .currency()
                    .equals(payment.spec().terms().amount().currency())) {
                throw new Rejection(Rejection.Code.INVALID_STATE, "money in another currency can only be refunded");
            }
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
                String summary =
                        "The gateway told of a refund or dispute that fits no charge of this payment, so it is not booked.";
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
                    "An attempt to pay is still under way long after the payment's expiry. Look it up at the gateway.",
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
                String summary = "Wasl cannot learn from "
                        + decision.order().payment(payment).spec().provider() + " how this payment stands: " + reason;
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
                "The gateway completed the checkout without taking any money, so the order is not paid.",
                true);
    }

    private static void open(Decision decision, PaymentId payment, Kind kind, String summary, boolean once) {
        Money amount = decision.order().payment(payment).spec().terms().amount();
        CaseRules.open(decision, new NewCase(kind, payment.value(), summary, payment, amount, once));
    }
}
