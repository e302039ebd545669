package dev.wasl.core.call;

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
    /** A gateway's API can lag its notices. */
    private static final int ATTEMPTS_AT_NOTHING = 4;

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
        Payment payment = stories.load(job.merchant(), job.task().order())
                .order()
                .payment(job.task().payment());
        Outcome<List<Fact>> outcome = inquirer.ask(payment, job.task().transaction());
        if (outcome instanceof Outcome.Done<List<Fact>> done) {
            return done.value().isEmpty() && job.attempt() < ATTEMPTS_AT_NOTHING
                    ? Verdict.again(job.backoff(Duration.ofMinutes(1)))
                    : Verdict.FINISHED;
        }
        boolean givingUp = context.now().isAfter(job.createdAt().plus(PATIENCE));
        if (givingUp || job.attempt() == ATTEMPTS_BEFORE_A_CASE) {
            inquirer.report(job.merchant(), payment, outcome);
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
        Outcome<List<Fact>> outcome =
                inquirer.canAsk(payment) && !stillQueued ? inquirer.ask(payment, null) : new Outcome.Done<>(List.of());
        boolean answered = outcome instanceof Outcome.Done;
        if (expired && payment.closure() == null && order.isUnpaid(payment)) {
            if (!answered && now.isBefore(expiry.plus(EXPIRY_GRACE))) {
                return Verdict.again(job.backoff(Duration.ofMinutes(1), outcome));
            }
            writer.apply(order, new Command.Observe(payment.id(), List.of(new Fact.Closed())));
        }
        if (!now.isBefore(end)) {
            if (!answered) {
                inquirer.report(job.merchant(), payment, outcome);
            }
            return Verdict.FINISHED;
        }
        // Waiting for as long as the payment has existed doubles the interval each time.
        Duration age = Job.atLeast(
                Duration.between(payment.intent().createdAt(), now),
                context.options().sweepFirstAfter());
        return Verdict.again(Collections.min(List.of(age, Duration.between(now, expired ? end : expiry))));
    }

    public Verdict reportOrphans(Job<Task.ReportOrphans> job) {
        writer.apply(
                stories.load(job.merchant(), job.task().order()).order(),
                new Command.EscalateOrphans(job.task().payment()));
        return Verdict.FINISHED;
    }
}
