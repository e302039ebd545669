package dev.wasl.core.rules;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Case.Action;
import dev.wasl.core.cases.Case.Kind;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Event;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Standing;
import dev.wasl.core.request.Caller;
import dev.wasl.core.text.Names;
import dev.wasl.spi.Money;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cases follow from state. After every command, each question that the order raises has an open case, and a case whose
 * question has gone away is closed. So held money cannot be left without one.
 */
final class CaseRules {
    private CaseRules() {}

    /** A question comes back after a person's answer only if {@code insists}. */
    private record Question(
            Kind kind,
            String payment,
            String subject,
            @Nullable Money amount,
            String summary,
            List<Action> actions,
            boolean insists) {
        String topic() {
            return topicOf(kind, payment, subject);
        }
    }

    static void review(Draft draft) {
        Order order = draft.order();
        List<Question> questions = new ArrayList<>();
        for (Charge charge : order.charges()) {
            Standing standing = order.standing(charge);
            heldMoney(order, standing).ifPresent(questions::add);
            unexplainedRefund(order, standing).ifPresent(questions::add);
            overRefund(standing).ifPresent(questions::add);
            questions.addAll(failedRefunds(order, standing));
        }
        for (Case open : order.cases()) {
            if (open.awaitsPerson() && !stillMatters(order, open, questions)) {
                settle(draft, open);
            }
        }
        questions.forEach(question -> ask(draft, question));
    }

    static void settle(Draft draft, Case open) {
        if (open.awaitsPerson()) {
            draft.emit(new Event.CaseResolved(open.resolved(new Case.Resolution(
                    open.id(), Action.SETTLED, Caller.WASL.actor(), "Later events settled it.", draft.now()))));
        }
    }

    private static boolean stillMatters(Order order, Case open, List<Question> questions) {
        return switch (open.kind()) {
            case UNKNOWN_OUTCOME ->
                order.refund(requireNonNull(open.subject())).orElseThrow().unsettled();
            case UNMATCHED_NOTICE -> order.hasOrphans(requireNonNull(open.payment()));
            case SLOW_ATTEMPT ->
                order.chargesOf(requireNonNull(open.payment())).isEmpty()
                        && order.payment(open.payment()).closure() == null;
            case NOTHING_CHARGED, INQUIRY_FAILED -> true;
            default -> questions.stream().anyMatch(question -> question.topic().equals(open.topic()));
        };
    }

    private static Optional<Question> heldMoney(Order order, Standing standing) {
        Charge charge = standing.charge();
        if (standing.available() <= 0
                || (charge.state() != Charge.State.SURPLUS && charge.state() != Charge.State.MISMATCHED)) {
            return Optional.empty();
        }
        Money asked = order.payment(charge.key().payment()).intent().terms().amount();
        String refusal = standing.refunds().stream()
                .filter(refund -> refund.status() == Refund.Status.FAILED)
                .reduce((first, second) -> second)
                .map(refund -> " Returning it failed: " + refund.problem())
                .orElse("");
        boolean surplus = charge.state() == Charge.State.SURPLUS;
        Kind kind = surplus ? Kind.SURPLUS : refusal.isEmpty() ? Kind.MISMATCH : Kind.REFUND_FAILED;
        String summary = surplus
                ? charge.amount() + " arrived for a cancelled payment or a paid order, and is held."
                : charge.amount() + " arrived where " + asked + " was asked, and is held.";
        List<Action> actions = kind == Kind.MISMATCH
                ? List.of(Action.ACCEPT, Action.REFUND)
                : List.of(Action.REFUND, Action.REFUNDED_OUTSIDE);
        return Optional.of(
                about(charge, kind, charge.amount().withMinor(standing.available()), summary + refusal, actions, true));
    }

    private static Optional<Question> unexplainedRefund(Order order, Standing standing) {
        Charge charge = standing.charge();
        boolean explained = standing.refunds().stream()
                .filter(refund -> refund.origin() != Refund.Origin.OUTSIDE)
                .anyMatch(refund -> refund.succeeded() || refund.inFlight());
        return !order.partlyRefunded().contains(charge.key()) || explained
                ? Optional.empty()
                : Optional.of(about(
                        charge,
                        Kind.UNEXPLAINED_REFUND,
                        charge.amount(),
                        "The gateway refunded part of " + charge.amount()
                                + " and does not say how much. Refunds wait until it is recorded.",
                        List.of(Action.RECORD_REFUND, Action.DISMISS),
                        false));
    }

    private static Optional<Question> overRefund(Standing standing) {
        Money charged = standing.charge().amount();
        long excess = standing.refunded() - charged.minor();
        return excess <= 0
                ? Optional.empty()
                : Optional.of(about(
                        standing.charge(),
                        Kind.OVER_REFUNDED,
                        charged.withMinor(Math.min(excess, Money.MAX)),
                        "More than the " + charged + " that was charged has been refunded.",
                        List.of(Action.DISMISS),
                        false));
    }

    /**
     * The payer is still owed a failed refund, until one of the same amount that was asked for afterwards takes its
     * place. A refund that a case led to answers that case alone.
     */
    private static List<Question> failedRefunds(Order order, Standing standing) {
        if (standing.charge().state() != Charge.State.APPLIED || standing.available() <= 0) {
            return List.of();
        }
        List<Question> questions = new ArrayList<>();
        List<Refund> owed = new ArrayList<>();
        for (Refund refund : standing.refunds()) {
            if (refund.origin() != Refund.Origin.WASL && refund.origin() != Refund.Origin.OUTSIDE) {
                owed.stream()
                        .filter(failed -> failed.amount().equals(refund.amount())
                                && !refund.requestedAt().isBefore(failed.at()))
                        .findFirst()
                        .ifPresent(owed::remove);
            }
            if (refund.status() == Refund.Status.FAILED && !wasDecidedByPerson(order, refund)) {
                owed.add(refund);
            }
        }
        for (Refund refund : owed) {
            questions.add(new Question(
                    Kind.REFUND_FAILED,
                    refund.charge().payment(),
                    refund.id(),
                    refund.amount(),
                    "A refund of " + refund.amount() + " failed: " + refund.problem(),
                    List.of(Action.REFUND, Action.REFUNDED_OUTSIDE, Action.DISMISS),
                    false));
        }
        return questions;
    }

    /** A person who found that it succeeded has not heard of its failure. */
    private static boolean wasDecidedByPerson(Order order, Refund refund) {
        return order.cases().stream()
                .anyMatch(matter -> refund.id().equals(matter.subject())
                        && matter.resolution() != null
                        && matter.resolution().action() != Action.SETTLED
                        && matter.resolution().action() != Action.SUCCEEDED);
    }

    static String escalateRefund(Draft draft, String id) {
        Refund refund = draft.order().refund(id).orElseThrow();
        if (refund.inFlight() && !draft.now().isBefore(SendRules.personAskedAt(refund))) {
            ask(
                    draft,
                    new Question(
                            Kind.UNKNOWN_OUTCOME,
                            refund.charge().payment(),
                            id,
                            refund.amount(),
                            "Wasl cannot tell whether a refund of " + refund.amount()
                                    + " was made. Look up transaction "
                                    + refund.charge().id() + " at the gateway.",
                            List.of(Action.SUCCEEDED, Action.FAILED),
                            true));
        }
        return id;
    }

    static String escalateOrphans(Draft draft, String payment) {
        if (draft.order().hasOrphans(payment)) {
            ask(
                    draft,
                    new Question(
                            Kind.UNMATCHED_NOTICE,
                            payment,
                            payment,
                            null,
                            "The gateway told of a refund or dispute that fits no charge of this payment, so it is not booked.",
                            List.of(Action.DISMISS),
                            true));
        }
        return payment;
    }

    static String escalateAttempt(Draft draft, String payment) {
        String summary =
                "An attempt to pay is still under way long after the payment's expiry. Look it up at the gateway.";
        ask(draft, about(draft, payment, Kind.SLOW_ATTEMPT, summary, List.of(Action.DISMISS), false));
        return payment;
    }

    static void nothingCharged(Draft draft, String payment) {
        String summary = "The gateway completed the checkout without taking any money, so the order is not paid.";
        ask(draft, about(draft, payment, Kind.NOTHING_CHARGED, summary, List.of(Action.DISMISS), false));
    }

    /** A dismissal holds for a day, since the job that cannot ask keeps trying. */
    static String inquiryFailed(Draft draft, Command.InquiryFailed failed) {
        boolean dismissed = draft.order().cases(Kind.INQUIRY_FAILED, failed.payment()).stream()
                .map(Case::resolution)
                .anyMatch(by -> by != null
                        && by.action() == Action.DISMISS
                        && draft.now().isBefore(by.at().plus(Duration.ofDays(1))));
        if (!dismissed) {
            String summary = "Wasl cannot learn from "
                    + draft.order().payment(failed.payment()).intent().provider() + " how this payment stands: "
                    + failed.reason();
            ask(
                    draft,
                    about(
                            draft,
                            failed.payment(),
                            Kind.INQUIRY_FAILED,
                            summary,
                            List.of(Action.RETRY, Action.DISMISS),
                            true));
        }
        return failed.payment();
    }

    static boolean blocksRefunds(Order order, ChargeKey charge) {
        String topic = topicOf(Kind.UNEXPLAINED_REFUND, charge.payment(), charge.id());
        return order.cases().stream()
                .anyMatch(matter -> matter.awaitsPerson() && matter.topic().equals(topic));
    }

    private static void ask(Draft draft, Question question) {
        boolean asked = draft.order().cases().stream()
                .filter(matter -> matter.topic().equals(question.topic()))
                .anyMatch(matter -> matter.resolution() == null
                        || (!question.insists() && matter.resolution().action() != Action.SETTLED));
        if (!asked) {
            draft.emit(new Event.CaseOpened(new Case(
                    draft.circumstances().newId("case"),
                    question.kind(),
                    question.topic(),
                    question.summary(),
                    question.actions(),
                    question.payment(),
                    question.subject(),
                    question.amount(),
                    draft.now(),
                    null)));
        }
    }

    private static Question about(
            Charge charge, Kind kind, Money amount, String summary, List<Action> actions, boolean insists) {
        return new Question(kind, charge.key().payment(), charge.key().id(), amount, summary, actions, insists);
    }

    private static Question about(
            Draft draft, String payment, Kind kind, String summary, List<Action> actions, boolean insists) {
        Money amount = draft.order().payment(payment).intent().terms().amount();
        return new Question(kind, payment, payment, amount, summary, actions, insists);
    }

    private static String topicOf(Kind kind, String payment, String subject) {
        return Names.of(kind) + "/" + payment + "/" + subject;
    }
}
