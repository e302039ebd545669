package dev.wasl.core.call;

import dev.wasl.core.history.Stories;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Order;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.rules.Command;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Before surplus goes back, its gateway must still know it, and so must that of the charge which paid the order. */
public final class SurplusJobs {
    /** A gateway's API can lag its notices. */
    private static final int ATTEMPTS_WHILE_IT_ANSWERS = 3;

    private final Stories stories;
    private final Inquirer inquirer;
    private final Writer writer;

    public SurplusJobs(Stories stories, Inquirer inquirer, Writer writer) {
        this.stories = stories;
        this.inquirer = inquirer;
        this.writer = writer;
    }

    Verdict check(Job<Task.CheckSurplus> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        List<ChargeKey> charges = Stream.concat(
                        Stream.of(job.task().charge()), order.appliedCharge().map(Charge::key).stream())
                .filter(charge -> order.payment(charge.payment()).intent().payingWallet() == null)
                .toList();
        boolean confirmed = true;
        for (ChargeKey charge : charges) {
            Outcome<List<Finding>> outcome = inquirer.fetch(order, charge.payment(), charge.id());
            boolean seen = outcome instanceof Outcome.Done<List<Finding>> done
                    && Inquirer.charge(done.value(), charge.id()).isPresent();
            int patience = outcome instanceof Outcome.Done || outcome instanceof Outcome.Refused
                    ? ATTEMPTS_WHILE_IT_ANSWERS
                    : InquiryJobs.ATTEMPTS_BEFORE_A_CASE;
            if (!seen && job.attempt() < patience) {
                return Verdict.again(job.backoff(Duration.ofMinutes(5), outcome));
            }
            confirmed &= seen;
        }
        writer.apply(order, new Command.SurplusChecked(job.task().charge(), confirmed));
        return Verdict.FINISHED;
    }
}
