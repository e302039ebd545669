package dev.wasl.core.gateways;

import dev.wasl.core.domain.Charge;
import dev.wasl.core.domain.ChargeKey;
import dev.wasl.core.domain.ChargeRules;
import dev.wasl.core.domain.Order;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.Restores;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Before surplus goes back, its gateway must still show it, and so must that of the charge which paid the order. */
public record SurplusJobs(OrderReader orderReader, Restores restores, Inquirer inquirer, Writer writer) {
    /** A gateway's API can lag its notices. */
    private static final int ATTEMPTS_WHILE_IT_ANSWERS = 3;

    public JobResult check(Job<Task.CheckSurplus> job) {
        Order order = orderReader.load(job.merchant(), job.task().order()).order();
        ChargeKey surplus = job.task().charge();
        // After a restore it may have gone back already. An inquiry can show that it has, but never that it has not.
        boolean confirmed = restores.latest()
                .filter(at -> order.predates(surplus.payment(), at))
                .isEmpty();
        List<ChargeKey> charges = Stream.concat(Stream.of(surplus), order.appliedCharge().map(Charge::key).stream())
                .filter(charge -> order.payment(charge.payment()).spec().hasGateway())
                .toList();
        for (ChargeKey charge : charges) {
            Outcome<List<Finding>> outcome = inquirer.fetch(order, charge.payment(), charge.id());
            boolean shown = outcome instanceof Outcome.Done<List<Finding>> done
                    && Inquirer.charge(done.value(), charge.id()).isPresent();
            int attempts = outcome instanceof Outcome.Done || outcome instanceof Outcome.Refused
                    ? ATTEMPTS_WHILE_IT_ANSWERS
                    : InquiryJobs.ATTEMPTS_BEFORE_A_CASE;
            if (confirmed && !shown && job.attempt() < attempts) {
                return JobResult.again(job.backoff(Duration.ofMinutes(5), outcome));
            }
            confirmed &= shown;
        }
        writer.commit(order, new ChargeRules.SettleSurplus(surplus, confirmed));
        return JobResult.FINISHED;
    }
}
