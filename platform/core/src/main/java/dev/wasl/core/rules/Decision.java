package dev.wasl.core.rules;

import dev.wasl.core.cases.Case;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import java.util.List;

/**
 * The events that a command leads to.
 *
 * @param subject the id of the payment, refund or case that answers the caller
 */
public record Decision(List<Event> events, String subject) {
    /**
     * Changes nothing: it reads only its arguments.
     *
     * @throws Refusal if the order's state does not allow the command
     * @throws InvalidField if one of its values cannot work
     */
    public static Decision decide(Order order, Command command, Circumstances circumstances) {
        Draft draft = new Draft(order, circumstances);
        String subject = apply(draft, command);
        RefundTotals.square(draft);
        ChargeRules.placeRevived(draft);
        PaymentRules.announceFailures(draft, order);
        CaseRules.review(draft);
        return new Decision(draft.events(), subject);
    }

    private static String apply(Draft draft, Command command) {
        if (command instanceof Command.Observe observe) {
            FactRules.observe(draft, observe.payment(), observe.facts());
            return observe.payment();
        } else if (command instanceof Command.Create create) {
            return PaymentRules.create(draft, create);
        } else if (command instanceof Command.Cancel cancel) {
            return PaymentRules.cancel(draft, cancel.payment());
        } else if (command instanceof Command.Erase erase) {
            return PaymentRules.erase(draft, erase.payment());
        } else if (command instanceof Command.RenewCheckout renew) {
            return PaymentRules.renew(draft, renew);
        } else if (command instanceof Command.CheckoutOpened opened) {
            return PaymentRules.opened(draft, opened);
        } else if (command instanceof Command.CheckoutRefused refused) {
            return PaymentRules.refused(draft, refused);
        } else if (command instanceof Command.RequestRefund request) {
            return RefundRules.request(draft, request);
        } else if (command instanceof Command.SendRefund send) {
            return SendRules.send(draft, send);
        } else if (command instanceof Command.SenderLost lost) {
            return SendRules.senderLost(draft, lost.refund());
        } else if (command instanceof Command.WithdrawRefund withdraw) {
            return SendRules.withdraw(draft, withdraw);
        } else if (command instanceof Command.RefundAnswered answered) {
            return SendRules.answered(draft, answered);
        } else if (command instanceof Command.DoubtRefund doubt) {
            return RestoreRules.doubt(draft, doubt.refund());
        } else if (command instanceof Command.VetRefund vet) {
            return RestoreRules.vet(draft, vet);
        } else if (command instanceof Command.EscalateRefund escalate) {
            return CaseRules.escalateRefund(draft, escalate.refund());
        } else if (command instanceof Command.EscalateOrphans escalate) {
            return CaseRules.escalateOrphans(draft, escalate.payment());
        } else if (command instanceof Command.EscalateAttempt escalate) {
            return CaseRules.escalateAttempt(draft, escalate.payment());
        } else if (command instanceof Command.InquiryFailed failed) {
            return CaseRules.inquiryFailed(draft, failed);
        } else if (command instanceof Command.InquiryAnswered answered) {
            draft.order()
                    .cases(Case.Kind.INQUIRY_FAILED, answered.payment())
                    .forEach(open -> CaseRules.settle(draft, open));
            return answered.payment();
        } else if (command instanceof Command.SurplusChecked checked) {
            return ChargeRules.surplusChecked(draft, checked);
        } else if (command instanceof Command.RecordDispute dispute) {
            return DisputeRules.enter(draft, dispute);
        } else if (command instanceof Command.Resolve resolve) {
            return CaseActions.resolve(draft, resolve);
        }
        throw new IllegalArgumentException("no rule for " + command.getClass());
    }
}
