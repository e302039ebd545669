package dev.wasl.core.gateways;

import dev.wasl.core.domain.ApplyFacts;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseCommands;
import dev.wasl.core.domain.ConfirmationRules;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.PayerReturns;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Asks gateways about payments: after a hint, for a payer who is waiting, and when no notice has come. */
public record InquiryJobs(
        OrderReader orderReader, Inquirer inquirer, PayerReturns returns, Writer writer, Environment environment) {
    /** A checkout can be paid late, so it is asked about for this long after it expires. */
    private static final Duration TIMEOUT = Duration.ofDays(3);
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

    public JobResult inquire(Job<Task.Inquire> job) {
        Task.Inquire task = job.task();
        Order order = orderReader.load(job.merchant(), task.order()).order();
        if (!task.hinted() && !inquirer.canAsk(order.payment(task.payment()))) {
            return JobResult.FINISHED;
        }
        Outcome<List<Finding>> outcome = inquirer.ask(order, task.payment(), task.transaction());
        if (outcome instanceof Outcome.Done<List<Finding>> done) {
            approveAgain(order, task.payment(), done.value(), job.createdAt());
            boolean stale = task.hinted()
                    ? orderReader.load(job.merchant(), task.order()).order().sequence() == order.sequence()
                    : done.value().isEmpty() && job.attempt() == 1;
            JobResult result = stale && job.attempt() <= LAGS.size()
                    ? JobResult.again(LAGS.get(job.attempt() - 1))
                    : JobResult.FINISHED;
            boolean onRequest = !task.hinted() && task.transaction() == null;
            return onRequest
                    ? result.logging(
                            CallLog.row(environment, job.merchant(), task.payment(), CallLog.Kind.INQUIRY, outcome))
                    : result;
        }
        return retry(job, order, task.payment(), outcome);
    }

    /** The payer's page shows no outcome until the latest return is marked as answered. */
    public JobResult inquireForPayer(Job<Task.InquireForPayer> job) {
        PaymentId payment = job.task().payment();
        boolean returned = job.task().returned();
        PayerReturns.Return waiting = returns.latest(job.merchant(), payment)
                .filter(latest -> !latest.answered())
                .orElse(null);
        Order order = orderReader.load(job.merchant(), job.task().order()).order();
        if (waiting == null) {
            if (!returned) {
                inquirer.ask(order, payment, null);
            }
            return JobResult.FINISHED;
        }
        Outcome<List<Finding>> outcome = inquirer.askWithHints(order, payment, waiting.hints());
        if (!(outcome instanceof Outcome.Done<List<Finding>> done)) {
            return returned ? retry(job, order, payment, outcome) : JobResult.FINISHED;
        }
        approveAgain(order, payment, done.value(), waiting.at());
        if (done.value().isEmpty() && job.attempt() == 1) {
            return JobResult.again(LAGS.get(0));
        }
        returns.markAnswered(job.merchant(), payment, waiting);
        return JobResult.FINISHED;
    }

    /** An approval that was lost counts again if the payer has acted since. */
    private void approveAgain(Order order, PaymentId payment, List<Finding> findings, Instant promptedAt) {
        if (!order.confirmationsOf(payment).isEmpty()) {
            List<Fact> facts = ApplyFacts.meaningFor(
                    order.payment(payment), Inquirer.facts(findings, Fact.class).toList());
            new ApplyFacts(payment, facts)
                    .usableApprovals()
                    .forEach(approval ->
                            writer.commit(order, new ConfirmationRules.Approve(payment, approval, promptedAt)));
        }
    }

    private JobResult retry(Job<?> job, Order order, PaymentId payment, Outcome<?> failure) {
        boolean givingUp = environment.now().isAfter(job.createdAt().plus(TIMEOUT));
        if (givingUp || job.attempt() >= ATTEMPTS_BEFORE_A_CASE) {
            inquirer.report(order, payment, failure);
        }
        JobResult result = givingUp ? JobResult.FINISHED : JobResult.again(job.backoff(Duration.ofHours(1), failure));
        return result.logging(CallLog.row(environment, job.merchant(), payment, CallLog.Kind.INQUIRY, failure));
    }

    public JobResult sweep(Job<Task.Sweep> job) {
        Order order = orderReader.load(job.merchant(), job.task().order()).order();
        Payment payment = order.payment(job.task().payment());
        if (!order.mayYetBePaid(payment)) {
            return JobResult.FINISHED;
        }
        Instant now = environment.now();
        Instant expiry = payment.spec().expiresAt();
        Instant end = expiry.plus(TIMEOUT);
        boolean expired = !now.isBefore(expiry);
        // A cancelled or failed payment is asked about, since its first try may have reached the gateway.
        boolean stillQueued =
                !payment.hasCheckout() && payment.checkouts().size() == 1 && !expired && order.isPayable(payment);
        Outcome<List<Finding>> outcome = inquirer.canAsk(payment) && !stillQueued
                ? inquirer.ask(order, payment.id(), null)
                : new Outcome.Done<>(List.of());
        boolean answered = outcome instanceof Outcome.Done;
        if (!answered && !now.isBefore(end)) {
            inquirer.report(order, payment.id(), outcome);
        }
        // Waiting for as long as the payment has existed doubles the interval each time.
        Duration age = Collections.max(List.of(
                Duration.between(payment.spec().createdAt(), now),
                environment.options().sweepFirstAfter()));
        if (expired && isUnderWay(payment, outcome) && keepsWaiting(order, payment)) {
            return JobResult.again(Collections.min(List.of(age, BETWEEN_LOOKS_AT_AN_ATTEMPT)));
        }
        if (expired && order.isPayable(payment)) {
            if (!answered && now.isBefore(expiry.plus(EXPIRY_GRACE))) {
                return JobResult.again(job.backoff(Duration.ofMinutes(1)));
            }
            writer.commit(order, new PaymentCommands.Expire(payment.id()));
        }
        Duration interval = expired || !order.isUnpaid(payment)
                ? age
                : inquirer.pollInterval(payment, Duration.between(payment.spec().createdAt(), now))
                        .filter(poll -> poll.compareTo(age) < 0)
                        .orElse(age);
        return now.isBefore(end)
                ? JobResult.again(Collections.min(List.of(interval, Duration.between(now, expired ? end : expiry))))
                : JobResult.FINISHED;
    }

    /** By the gateway's answer if that shows the checkout, and otherwise by its last word. */
    private static boolean isUnderWay(Payment payment, Outcome<List<Finding>> outcome) {
        if (outcome instanceof Outcome.Done<List<Finding>> done && !done.value().isEmpty()) {
            return ApplyFacts.meaningFor(
                            payment, Inquirer.facts(done.value(), Fact.class).toList())
                    .stream()
                    .anyMatch(Fact.Pending.class::isInstance);
        }
        return payment.hasPendingAttempt();
    }

    /** An attempt that never ends goes to a person, and is watched for as long as that case is open. */
    private boolean keepsWaiting(Order order, Payment payment) {
        return environment.now().isBefore(payment.spec().expiresAt().plus(SLOWEST_ATTEMPT))
                || (payment.closure() == null
                        && writer
                                .commit(order, new CaseCommands.ReportSlowAttempt(payment.id()))
                                .cases(Case.Kind.SLOW_ATTEMPT, payment.id())
                                .stream()
                                .anyMatch(Case::isOpen));
    }

    public JobResult reportOrphans(Job<Task.ReportOrphans> job) {
        writer.commit(
                orderReader.load(job.merchant(), job.task().order()).order(),
                new CaseCommands.ReportOrphans(job.task().payment()));
        return JobResult.FINISHED;
    }
}
