package dev.wasl.core.gateways;

import dev.wasl.core.domain.CaseCommands;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.HoldRules;
import dev.wasl.core.domain.Order;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Finds captures and voids that were made at the gateway and that no notice told of, and keeps a hold's deadline. */
public record HoldJobs(OrderReader orderReader, Inquirer inquirer, Writer writer, Environment environment) {
    private static final Duration INQUIRY_INTERVAL = Duration.ofHours(6);
    /** How long a lapse waits for a gateway that does not answer. It may have been captured there at the last moment. */
    private static final Duration LAPSE_GRACE = Duration.ofMinutes(10);

    public JobResult watch(Job<Task.WatchHold> job) {
        Task.WatchHold task = job.task();
        Order order = orderReader.load(job.merchant(), task.order()).order();
        Hold hold = order.holds().find(task.payment(), task.hold()).orElseThrow();
        if (order.lacksChargeOf(hold)) {
            return lookForCharge(order, hold);
        }
        if (!hold.isOpen() || !hold.captureBefore().equals(task.captureBefore())) {
            return JobResult.FINISHED;
        }
        boolean answered = !inquirer.canAsk(order.payment(task.payment()))
                || inquirer.ask(order, task.payment(), hold.id()) instanceof Outcome.Done;
        Instant now = environment.now();
        boolean due = !now.isBefore(hold.captureBefore());
        if (due && !answered && now.isBefore(hold.captureBefore().plus(LAPSE_GRACE))) {
            return JobResult.again(Duration.ofMinutes(1));
        }
        Order after = writer.commit(order, new HoldRules.CheckDeadline(task.payment()));
        if (due) {
            // A capture that is still unsettled may yet fail.
            return after.activeHoldOf(task.payment()).isPresent() ? JobResult.again(LAPSE_GRACE) : JobResult.FINISHED;
        }
        Instant next = now.isBefore(hold.warningTime()) ? hold.warningTime() : hold.captureBefore();
        return JobResult.again(Collections.min(List.of(INQUIRY_INTERVAL, Duration.between(now, next))));
    }

    /** Lapsing would free an order that may be paid, and waiting in silence would leave it authorized for good. */
    private JobResult lookForCharge(Order order, Hold hold) {
        inquirer.fetch(order, hold.payment(), hold.id());
        if (!orderReader.load(order.merchant(), order.id()).order().isActive(hold)) {
            writer.commit(order, new CaseCommands.SettleFailedInquiry(hold.payment()));
            return JobResult.FINISHED;
        }
        inquirer.report(
                order, hold.payment(), new Outcome.Unknown<>("it calls the hold captured, and shows no charge"));
        return JobResult.again(INQUIRY_INTERVAL);
    }
}
