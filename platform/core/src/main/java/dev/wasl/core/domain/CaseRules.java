package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.domain.Case.Kind;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * An order's cases follow from its state. After every command, each problem that the order shows has an open case, and
 * a case whose problem has gone is closed. So held money cannot be left without one.
 */
final class CaseRules {
    private CaseRules() {}

    static void review(Decision decision) {
        Order order = decision.order();
        List<NewCase> problems = new ArrayList<>(ReleaseRules.failures(order));
        for (Charge charge : order.charges()) {
            ChargeBalance balance = order.balanceOf(charge);
            heldMoney(order, balance).ifPresent(problems::add);
            unexplainedRefund(order, balance).ifPresent(problems::add);
            overRefund(balance).ifPresent(problems::add);
            problems.addAll(failedRefunds(order, balance));
        }
        for (Case open : order.cases()) {
            if (open.isOpen() && !stillApplies(order, open, problems)) {
                settle(decision, open);
            }
        }
        problems.forEach(problem -> open(decision, problem));
    }

    static void open(Decision decision, NewCase problem) {
        String topic = topicOf(problem);
        boolean known = decision.order().cases().stream()
                .filter(earlier -> earlier.topic().equals(topic))
                .anyMatch(earlier -> earlier.resolution() == null
                        || (problem.once() && isFinal(earlier.resolution().action())));
        if (!known) {
            decision.emit(new Event.CaseOpened(
                    problem.open(new CaseId(decision.context().newId("case")), topic, decision.now())));
        }
    }

    /** A retry only asks Wasl to try again, so the person must hear if that fails too. */
    private static boolean isFinal(Action answer) {
        return answer != Action.SETTLED && answer != Action.RETRY;
    }

    static void settle(Decision decision, Case open) {
        decision.emit(new Event.CaseResolved(open.resolved(new Case.Resolution(
                open.id().value(), Action.SETTLED, Caller.WASL.actor(), "Later events settled it.", decision.now()))));
    }

    static boolean blocksRefunds(Order order, ChargeKey charge) {
        return order.cases(Kind.UNEXPLAINED_REFUND, charge.payment()).stream()
                .anyMatch(each -> each.isOpen() && charge.id().equals(each.subject()));
    }

    private static boolean stillApplies(Order order, Case open, List<NewCase> problems) {
        PaymentId payment = requireNonNull(open.payment());
        return switch (open.kind()) {
            case UNKNOWN_OUTCOME ->
                order.operation(new OperationId(requireNonNull(open.subject()))).unsettled();
            case UNMATCHED_NOTICE -> order.hasOrphans(payment);
            case SLOW_ATTEMPT ->
                order.chargesOf(payment).isEmpty()
                        && order.holds().of(payment).isEmpty()
                        && order.payment(payment).closure() == null
                        && order.payment(payment).hasPendingAttempt();
            case UNCONFIRMED_APPROVAL ->
                order.appliedCharge().isEmpty() && order.activeHold().isEmpty();
            case DISPUTE ->
                order.disputes().stream()
                        .anyMatch(dispute -> dispute.holdsMoney()
                                && dispute.charge().payment().equals(payment)
                                && dispute.id().equals(open.subject()));
            case NOTHING_CHARGED, INQUIRY_FAILED -> true;
            default -> problems.stream().anyMatch(problem -> topicOf(problem).equals(open.topic()));
        };
    }

    private static Optional<NewCase> heldMoney(Order order, ChargeBalance balance) {
        Charge charge = balance.charge();
        boolean surplus = charge.state() == Charge.State.SURPLUS;
        if (balance.available() <= 0 || !(surplus || charge.state() == Charge.State.MISMATCHED)) {
            return Optional.empty();
        }
        Money asked = order.payment(charge.key().payment()).spec().terms().amount();
        Optional<Refund> failure = balance.refunds().stream()
                .filter(refund -> refund.status() == OperationState.Status.FAILED)
                .reduce((first, second) -> second);
        Kind kind = surplus ? Kind.SURPLUS : failure.isEmpty() ? Kind.MISMATCH : Kind.REFUND_FAILED;
        Message held = surplus
                ? Message.of(
                        "surplus", "{0} arrived for a cancelled payment or a paid order, and is held.", charge.amount())
                : Message.of("mismatch", "{0} arrived where {1} was asked, and is held.", charge.amount(), asked);
        Message summary = failure.map(refund -> Message.of(
                        "return_failed",
                        "{0} Returning it failed: {1}",
                        held,
                        refund.state().problem()))
                .orElse(held);
        return about(charge, kind, summary, balance.available(), false);
    }

    private static Optional<NewCase> unexplainedRefund(Order order, ChargeBalance balance) {
        Charge charge = balance.charge();
        if (!order.partlyRefunded().contains(charge.key())
                || balance.sum(refund ->
                                refund.origin() != Refund.Origin.OUTSIDE && (refund.succeeded() || refund.inFlight()))
                        > 0) {
            return Optional.empty();
        }
        Message summary = Message.of(
                "unexplained_refund",
                "The gateway refunded part of {0} and does not say how much. Refunds wait until it is recorded.",
                charge.amount());
        return about(charge, Kind.UNEXPLAINED_REFUND, summary, charge.amount().minor(), true);
    }

    private static Optional<NewCase> overRefund(ChargeBalance balance) {
        Money charged = balance.charge().amount();
        long excess = Math.min(balance.refunded() - charged.minor(), Money.MAX);
        return excess <= 0
                ? Optional.empty()
                : about(
                        balance.charge(),
                        Kind.OVER_REFUNDED,
                        Message.of("over_refunded", "More than the {0} that was charged has been refunded.", charged),
                        excess,
                        true);
    }

    /**
     * The payer is still owed a failed refund until a later one of the same amount takes its place. A refund that was
     * made to resolve a case replaces no other.
     */
    private static List<NewCase> failedRefunds(Order order, ChargeBalance balance) {
        if (balance.charge().state() != Charge.State.APPLIED || balance.available() <= 0) {
            return List.of();
        }
        List<Refund> owed = new ArrayList<>();
        for (Refund refund : balance.refunds()) {
            if (refund.origin() != Refund.Origin.WASL && refund.origin() != Refund.Origin.OUTSIDE) {
                owed.stream()
                        .filter(failed -> failed.amount().equals(refund.amount())
                                && !refund.state()
                                        .requestedAt()
                                        .isBefore(failed.state().at()))
                        .findFirst()
                        .ifPresent(owed::remove);
            }
            if (refund.status() == OperationState.Status.FAILED && !personKnowsItFailed(order, refund)) {
                owed.add(refund);
            }
        }
        return owed.stream()
                .map(refund -> new NewCase(
                        Kind.REFUND_FAILED,
                        refund.id().value(),
                        Message.of(
                                "refund_failed",
                                "A refund of {0} failed: {1}",
                                refund.amount(),
                                refund.state().problem()),
                        refund.payment(),
                        refund.amount(),
                        true))
                .toList();
    }

    /** Someone who marked the refund as succeeded did so before it failed, and must be told. */
    private static boolean personKnowsItFailed(Order order, Refund refund) {
        return order.cases().stream()
                .filter(each -> refund.id().value().equals(each.subject()))
                .map(Case::resolution)
                .anyMatch(by -> by != null && by.action() != Action.SETTLED && by.action() != Action.SUCCEEDED);
    }

    private static Optional<NewCase> about(Charge charge, Kind kind, Message summary, long minor, boolean once) {
        return Optional.of(new NewCase(
                kind,
                charge.key().id(),
                summary,
                charge.key().payment(),
                charge.amount().withMinor(minor),
                once));
    }

    /** A charge's id is unique only within its account, so the topic names the payment too. */
    private static String topicOf(NewCase problem) {
        return NewCase.topic(problem.kind(), problem.payment() + "/" + problem.subject());
    }
}
