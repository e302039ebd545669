package dev.wasl.core.gateways;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.domain.PaymentCommands;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.ReferenceWrite;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens and closes checkouts. Every reference is committed before it is sent, so whatever gets paid can be matched. */
public record CheckoutJobs(
        OrderReader orderReader,
        GatewayCalls calls,
        Inquirer inquirer,
        AccountHealth health,
        Writer writer,
        Environment environment) {
    private static final Logger LOG = LoggerFactory.getLogger(CheckoutJobs.class);
    /** How long tries may go on failing. It starts at the first failure, so a wait in the queue does not count. */
    private static final Duration RETRY_PERIOD = Duration.ofMinutes(2);

    /** Each is asked about for days. */
    private static final int MAX_REFERENCES = 10;

    public JobResult open(Job<Task.OpenCheckout> job) {
        StoredOrder storedOrder = orderReader
                .ifNew(job.merchant(), job.task().payment())
                .filter(any -> job.attempt() == 1)
                .orElseGet(() -> orderReader.load(job.merchant(), job.task().order()));
        Order order = storedOrder.order();
        Payment payment = order.payment(job.task().payment());
        if (!order.needsCheckout(payment)) {
            return JobResult.FINISHED;
        }
        if (!environment.now().isBefore(payment.spec().expiresAt())) {
            writer.commit(order, new PaymentCommands.Expire(payment.id()));
            return JobResult.FINISHED;
        }
        String reference = payment.latestCheckout().reference();
        if (job.mayHaveRun()) {
            if (payment.checkouts().size() >= MAX_REFERENCES) {
                return refuse(order, payment, "the gateway gave no clear answer in " + MAX_REFERENCES + " tries", true);
            }
            reference = environment.ids().reference();
            Order renewed = writer.commit(new ReferenceWrite(
                    order,
                    payment.id(),
                    new PaymentCommands.RenewCheckout(payment.id(), reference),
                    List.of(reference)));
            if (!renewed.needsCheckout(renewed.payment(payment.id()))) {
                return JobResult.FINISHED;
            }
        }
        PaymentSpec spec = payment.spec();
        Checkouts.Request request = storedOrder.checkoutRequest(payment.id(), reference, environment.urls());
        Outcome<Checkouts.Checkout> outcome = calls.with(spec.account(), account -> calls.open(account, request));
        if (outcome instanceof Outcome.Done<Checkouts.Checkout> done) {
            health.succeeded(spec.account());
            writer.commit(new ReferenceWrite(
                    order,
                    payment.id(),
                    new PaymentCommands.RecordCheckout(payment.id(), reference, done.value()),
                    done.value().references()));
            return JobResult.FINISHED;
        }
        health.failed(spec.account());
        Instant now = environment.now();
        Duration left = Duration.between(
                now, requireNonNullElse(job.retryingSince(), now).plus(RETRY_PERIOD));
        boolean refused = outcome instanceof Outcome.Refused;
        if (refused || left.compareTo(Duration.ZERO) <= 0) {
            return refuse(order, payment, GatewayCalls.reasonOf(outcome), !refused);
        }
        LOG.warn("The checkout of {} will be tried again: {}", payment.id(), GatewayCalls.reasonOf(outcome));
        // A gateway that asks for a longer wait is not called sooner.
        Duration wait = Job.atLeast(
                Collections.min(List.of(job.backoff(Duration.ofMinutes(1)), left)),
                job.backoff(Duration.ofSeconds(1), outcome));
        Duration untilExpiry = Duration.between(now, spec.expiresAt());
        return new JobResult(
                Collections.min(List.of(wait, untilExpiry)),
                outcome instanceof Outcome.TryLater,
                CallLog.row(environment, job.merchant(), payment.id(), CallLog.Kind.CHECKOUT, outcome));
    }

    private JobResult refuse(Order order, Payment payment, String reason, boolean unavailable) {
        LOG.warn("{} opened no checkout for {}: {}", payment.spec().provider(), payment.id(), reason);
        writer.commit(order, new PaymentCommands.RecordRefusal(payment.id(), reason, unavailable));
        return JobResult.FINISHED;
    }

    /** A courtesy: money that comes all the same is surplus, and the sweep goes on looking for it. */
    public JobResult cancel(Job<Task.CancelCheckout> job) {
        Order order = orderReader.load(job.merchant(), job.task().order()).order();
        Payment payment = order.payment(job.task().payment());
        for (CheckoutKey checkout : payment.checkouts()) {
            Outcome<Boolean> outcome = calls.with(
                    payment.spec().account(),
                    account -> account.provider().cancellations().isPresent()
                            ? calls.cancel(account, checkout)
                            : new Outcome.Done<>(false));
            if (outcome instanceof Outcome.Refused) {
                inquirer.ask(order, payment.id(), null);
            } else if (!(outcome instanceof Outcome.Done)
                    && environment.now().isBefore(payment.spec().expiresAt())) {
                return JobResult.again(job.backoff(Duration.ofHours(1), outcome));
            }
        }
        return JobResult.FINISHED;
    }
}
