package dev.wasl.core.domain;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import java.time.Duration;
import java.util.List;

/**
 * A traced request that must not be repeated is either answered or reversed, and the order's lock decides which. Once it
 * has a reversal, no answer to it is booked, and it fails when the gateway has acknowledged that.
 */
public final class ReversalRules {
    private static final Duration CASE_AFTER = Duration.ofHours(1);

    private ReversalRules() {}

    /** The gateway approved a request after Wasl had stopped waiting. */
    public record RecordLateApproval(OperationId id) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            if (operation.succeeded()) {
                return;
            }
            if (operation.status() == Status.SENT) {
                lose(decision, operation, "the answer came too late");
            }
            List<Reversal> reversals = decision.order().reversalsOf(id);
            if (reversals.size() == 1 && !reversals.get(0).approvedLate()) {
                Reversal first = reversals.get(0);
                decision.emit(new Event.ApprovedLate(
                        new Reversal(first.id(), first.payment(), id, first.amount(), first.state(), true)));
                goOn(decision, id);
            }
        }
    }

    /** For one that was sent once, and will not be again. If it has a trace, it is reversed. */
    static void lose(Decision decision, MoneyOperation operation, String why) {
        operation.update(decision, operation.state().unknown(why));
        if (operation.state().trace() != null) {
            start(decision, operation, false);
        }
    }

    static void reportIfOverdue(Decision decision, Reversal reversal) {
        if (reversal.unsettled()
                && !decision.now().isBefore(reversal.state().requestedAt().plus(CASE_AFTER))) {
            MoneyOperation original = decision.order().operation(reversal.original());
            Message summary = Message.of(
                    "reversal_unanswered",
                    "The gateway has not acknowledged the reversal of {0}, transaction {1}. Wasl goes on sending it. Mark it as succeeded only once the gateway says that the transaction does not stand.",
                    original.describe(),
                    original.state().trace());
            CaseRules.open(
                    decision,
                    new NewCase(
                            Case.Kind.UNKNOWN_OUTCOME,
                            reversal.id().value(),
                            summary,
                            reversal.payment(),
                            reversal.amount(),
                            false,
                            reversal.actionsWhenUnknown()));
        }
    }

    /** After a late approval the payer is debited again, although the charge has failed, until its second reversal ends. */
    static boolean isReversingDebit(Order order) {
        return order.reversals().stream()
                .anyMatch(reversal -> reversal.unsettled() && order.operation(reversal.original()) instanceof Debit);
    }

    static void record(Decision decision, Reversal next) {
        if (!next.equals(decision.order().operation(next.id()))) {
            decision.emit(new Event.ReversalUpdated(next));
            goOn(decision, next.original());
        }
    }

    /** A reversal that found nothing may have overtaken its original, so a late approval calls for one more. */
    private static void goOn(Decision decision, OperationId id) {
        MoneyOperation original = decision.order().operation(id);
        List<Reversal> reversals = decision.order().reversalsOf(id);
        Reversal last = reversals.get(reversals.size() - 1);
        if (reversals.size() == 1 && last.foundNothing() && last.approvedLate()) {
            start(decision, original, true);
        } else if (last.succeeded() && original.unsettled()) {
            original.update(
                    decision,
                    original.state()
                            .failed(
                                    decision.now(),
                                    "it was reversed, since " + original.state().problem()));
        }
    }

    private static void start(Decision decision, MoneyOperation original, boolean approvedLate) {
        decision.emit(new Event.ReversalStarted(new Reversal(
                new OperationId(decision.context().newId("rev")),
                original.payment(),
                original.id(),
                original.amount(),
                OperationState.of(Status.QUEUED, decision.now()),
                approvedLate)));
    }
}
