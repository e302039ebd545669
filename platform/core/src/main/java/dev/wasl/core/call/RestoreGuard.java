package dev.wasl.core.call;

import dev.wasl.core.history.Stories;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.JobLog;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.restore.Restores;
import dev.wasl.core.rules.Command;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import java.time.Instant;
import java.util.Optional;

/**
 * Stands before the jobs that send money back. For a charge from before a restore, the order's history no longer
 * proves that the money has not gone back already.
 */
public final class RestoreGuard {
    private final Restores restores;
    private final Stories stories;
    private final Inquirer inquirer;
    private final Writer writer;
    private final RefundJobs refunds;
    private final SurplusJobs surplus;

    public RestoreGuard(
            Restores restores,
            Stories stories,
            Inquirer inquirer,
            Writer writer,
            RefundJobs refunds,
            SurplusJobs surplus) {
        this.restores = restores;
        this.stories = stories;
        this.inquirer = inquirer;
        this.writer = writer;
        this.refunds = refunds;
        this.surplus = surplus;
    }

    public Verdict settle(Job<Task.SettleRefund> job) {
        return restores.latest().flatMap(restoredAt -> review(job, restoredAt)).orElseGet(() -> refunds.settle(job));
    }

    /** Gives a verdict only if the refund must wait. */
    private Optional<Verdict> review(Job<Task.SettleRefund> job, Instant restoredAt) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        Refund refund = order.refund(job.task().refund()).orElseThrow();
        JobLog.about(refund.charge().payment());
        if (!refund.requestedAt().isAfter(restoredAt)) {
            writer.apply(order, new Command.DoubtRefund(refund.id()));
        } else if (refund.status() == Refund.Status.QUEUED && predates(order, refund.charge(), restoredAt)) {
            if (refunds.mustWait(order, refund)) {
                return Optional.of(RefundJobs.waitInLine(job));
            }
            boolean canAsk = inquirer.canAsk(order.payment(refund.charge().payment()));
            Outcome<?> outcome = ask(order, refund.charge());
            if (canAsk && !(outcome instanceof Outcome.Done)) {
                return Optional.of(refunds.awaitAnswer(job, order, outcome));
            }
            writer.apply(order, new Command.VetRefund(refund.id(), canAsk));
        }
        return Optional.empty();
    }

    /** Seeing that surplus went back settles it. Not seeing that proves nothing, so it is held for a person. */
    public Verdict checkSurplus(Job<Task.CheckSurplus> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        ChargeKey charge = job.task().charge();
        if (restores.latest().filter(at -> predates(order, charge, at)).isEmpty()) {
            return surplus.check(job);
        }
        ask(order, charge);
        writer.apply(order, new Command.SurplusChecked(charge, false));
        return Verdict.FINISHED;
    }

    private Outcome<?> ask(Order order, ChargeKey charge) {
        return inquirer.ask(order, charge.payment(), charge.id());
    }

    /** A payment that was lost may be tracked anew, and then only its charge is old. */
    private static boolean predates(Order order, ChargeKey charge, Instant restoredAt) {
        return !order.payment(charge.payment()).intent().createdAt().isAfter(restoredAt)
                || !order.charge(charge).orElseThrow().at().isAfter(restoredAt);
    }
}
