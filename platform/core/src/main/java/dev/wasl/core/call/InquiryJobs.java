package dev.wasl.core.call;

import dev.wasl.core.cases.Case;
import dev.wasl.core.history.Stories;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.rules.Command;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Finds out what a hint means, and what became of payments that no notice came for. */
public final class InquiryJobs {
    /** A checkout can be paid late, so it is asked about for this long after it expires. */
    private static final Duration PATIENCE = Duration.ofDays(3);
    /** How long an expiry waits for a gateway that does not answer. Failed is not final, so little rides on it. */
    private static final Duration EXPIRY_GRACE = Duration.ofMinutes(10);
    /** About four minutes of backing off. */
    static final int ATTEMPTS_BEFORE_A_CASE = 9;
    /** A gateway's API can lag its notices, so a hint is asked about after each of these until there is news. */
    private static final List<Duration> LAGS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(10), Duration.ofMinutes(1), Duration.ofMinutes(10));
    /** A bank debit can take fourteen working days. */
    private static final Duration SLOWEST_ATTEMPT = Duration.ofDays(21);

    private static final Duration BETWEEN_LOOKS_AT_AN_ATTEMPT = Duration.ofHours(6);

    private final Stories stories;
    private final Inquirer inquirer;
    private final Writer writer;
    private final Context context;

    public InquiryJobs(Stories stories, Inquirer inquirer, Writer writer, Context context) {
        this.stories = stories;
        this.inquirer = inquirer;
        this.writer = writer;
        this.context = context;
    }

    public Verdict inquire(Job<Task.Inquire> job) {
        Task.Inquire task = job.task();
        Order order = stories.load(job.merchant(), task.order()).order();
        Outcome<List<Finding>> outcome = inquirer.ask(order, task.payment(), task.transaction());
        if (outcome instanceof Outcome.Done<List<Finding>> done) {
            boolean stale = task.hinted()
                    ? stories.load(job.merchant(), task.order()).order().sequence() == order.sequence()
                    : done.value().isEmpty() && job.attempt() == 1;
            return stale && job.attempt() <= LAGS.size()
                    ? Verdict.again(LAGS.get(job.attempt() - 1))
                    : Verdict.FINISHED;
        }
        boolean givingUp = context.now().isAfter(job.createdAt().plus(PATIENCE));
        if (givingUp || job.attempt() >= ATTEMPTS_BEFORE_A_CASE) {
            inquirer.report(order, task.payment(), outcome);
        }
        return givingUp ? Verdict.FINISHED : Verdict.again(job.backoff(Duration.ofHours(1), outcome));
    }

    public Verdict sweep(Job<Task.Sweep> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        Payment payment = order.payment(job.task().payment());
        if (!order.mayYetBePaid(payment)) {
            return Verdict.FINISHED;
        }
        Instant now = context.now();
        Instant expiry = payment.intent().expiresAt();
        Instant end = expiry.plus(PATIENCE);
        boolean expired = !now.isBefore(expiry);
        // A cancelled payment's checkout is not tried again, though its first try may have reached the gateway.
        boolean stillQueued =
                !payment.hasCheckout() && payment.checkouts().size() == 1 && !expired && !payment.cancelled();
        Outcome<List<Finding>> outcome = inquirer.canAsk(payment) && !stillQueued
                ? inquirer.ask(order, payment.id(), null)
                : new Outcome.Done<>(List.of());
        boolean answered = outcome instanceof Outcome.Done;
        if (!answered && !now.isBefore(end)) {
            inquirer.report(order, payment.id(), outcome);
        }
        // Waiting for as long as the payment has existed doubles the interval each time.
        Duration age = Collections.max(List.of(
                Duration.between(payment.intent().createdAt(), now),
                context.options().sweepFirstAfter()));
        if (expired && isUnderWay(payment, outcome) && keepsWaiting(order, payment)) {
            return Verdict.again(Collections.min(List.of(age, BETWEEN_LOOKS_AT_AN_ATTEMPT)));
        }
        if (expired && payment.closure() == null && order.isUnpaid(payment)) {
            if (!answered && now.isBefore(expiry.plus(EXPIRY_GRACE))) {
                return Verdict.again(job.backoff(Duration.ofMinutes(1)));
            }
            writer.apply(order, new Command.Observe(payment.id(), List.of(new Fact.Closed())));
        }
        return now.isBefore(end)
                ? Verdict.again(Collections.min(List.of(age, Duration.between(now, expired ? end : expiry))))
                : Verdict.FINISHED;
    }

    /** By the gateway's answer if that shows the checkout, and otherwise by its last word. */
    private static boolean isUnderWay(Payment payment, Outcome<List<Finding>> outcome) {
        if (outcome instanceof Outcome.Done<List<Finding>> done && !done.value().isEmpty()) {
            return Inquirer.facts(done.value(), Fact.Pending.class).findAny().isPresent();
        }
        return payment.hasPendingAttempt();
    }

    /** An attempt that never ends goes to a person, and is watched for as long as that case is open. */
    private boolean keepsWaiting(Order order, Payment payment) {
        return context.now().isBefore(payment.intent().expiresAt().plus(SLOWEST_ATTEMPT))
                || (payment.closure() == null
                        && writer
                                .apply(order, new Command.EscalateAttempt(payment.id()))
                                .cases(Case.Kind.SLOW_ATTEMPT, payment.id())
                                .stream()
                                .anyMatch(Case::awaitsPerson));
    }

    public Verdict reportOrphans(Job<Task.ReportOrphans> job) {
        writer.apply(
                stories.load(job.merchant(), job.task().order()).order(),
                new Command.EscalateOrphans(job.task().payment()));
        return Verdict.FINISHED;
    }
}
