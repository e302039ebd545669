package dev.wasl.core.call;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.history.Stories;
import dev.wasl.core.order.Charge;
import dev.wasl.core.order.ChargeKey;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.JobLog;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.rules.Command;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sends refunds and follows them to their end. The order's state, not the job's, says whether one may be sent. */
public final class RefundJobs {
    /** While resending may still settle a refund, a person is asked only after this long. */
    private static final Duration RESEND_PATIENCE = Duration.ofHours(1);
    /** A refund that the gateway calls pending, or that cannot be sent, goes to a person after this long. */
    private static final Duration PENDING_PATIENCE = Duration.ofDays(7);

    private static final Duration QUEUE_PATIENCE = Duration.ofDays(1);

    private final Stories stories;
    private final GatewayCalls calls;
    private final Inquirer inquirer;
    private final Writer writer;
    private final Context context;

    public RefundJobs(Stories stories, GatewayCalls calls, Inquirer inquirer, Writer writer, Context context) {
        this.stories = stories;
        this.calls = calls;
        this.inquirer = inquirer;
        this.writer = writer;
        this.context = context;
    }

    public Verdict settle(Job<Task.SettleRefund> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        String id = job.task().refund();
        Refund refund = order.refund(id).orElseThrow();
        Payment payment = order.payment(refund.charge().payment());
        JobLog.about(payment.id());
        Optional<Duration> resendWindow = context.merchants()
                .get()
                .account(payment.intent().account())
                .map(account ->
                        account.provider().refunds().map(Refunds::resendWindow).orElse(Duration.ZERO));
        // Counted from the request, which is never later than the first sending.
        Duration age = Duration.between(refund.requestedAt(), context.now());
        boolean resendable = !refund.isDoubted()
                && age.compareTo(resendWindow.orElse(Duration.ZERO)) < 0
                && !resendWindow.orElse(Duration.ZERO).isZero();
        String call = job.id() + "/" + job.attempt();
        if (refund.status() == Refund.Status.SENT) {
            order = writer.apply(
                    order,
                    new Command.RefundAnswered(
                            id,
                            requireNonNull(refund.call()),
                            new Outcome.Unknown<>("the host stopped while it was being sent")));
            refund = order.refund(id).orElseThrow();
        }
        if (refund.status() == Refund.Status.QUEUED) {
            boolean alone = resendWindow.map(Duration::isZero).orElse(true);
            if (alone) {
                // Afterwards, a refund made at the dashboard and not yet heard of could not be told from this one.
                inquirer.ask(payment, refund.charge().id());
            }
            refund = writer.apply(order, new Command.SendRefund(id, call, alone))
                    .refund(id)
                    .orElseThrow();
        }
        boolean mine = refund.status() == Refund.Status.SENT && call.equals(refund.call());
        if (mine || (refund.status() == Refund.Status.UNKNOWN && resendable)) {
            Outcome<Refunds.Receipt> outcome = send(payment, refund, age);
            refund = writer.apply(order, new Command.RefundAnswered(id, call, outcome))
                    .refund(id)
                    .orElseThrow();
            if (refund.status() == Refund.Status.QUEUED
                    || (mine && refund.status() == Refund.Status.UNKNOWN && resendable)) {
                return Verdict.again(job.backoff(Duration.ofMinutes(5), outcome));
            }
        }
        if (refund.inFlight()) {
            return follow(job, order, refund, resendable, age);
        }
        return refund.unsettled() ? Verdict.again(job.backoff(Duration.ofMinutes(1))) : Verdict.FINISHED;
    }

    private Outcome<Refunds.Receipt> send(Payment payment, Refund refund, Duration age) {
        Refunds.Request request =
                new Refunds.Request(refund.id(), refund.charge().id(), refund.amount(), payment.latestCheckout());
        Outcome<Refunds.Receipt> outcome =
                calls.with(payment.intent().account(), account -> calls.refund(account, request));
        return outcome instanceof Outcome.TryLater<?> later && age.compareTo(QUEUE_PATIENCE) > 0
                ? new Outcome.Refused<>("it could not be sent for a day: " + later.reason())
                : outcome;
    }

    /** Seeing the refund settles it. Not seeing it proves nothing, so that goes to a person while Wasl keeps asking. */
    private Verdict follow(Job<Task.SettleRefund> job, Order order, Refund refund, boolean resendable, Duration age) {
        Outcome<List<Fact>> outcome = inquirer.ask(
                order.payment(refund.charge().payment()), refund.charge().id());
        Duration patience = refund.status() == Refund.Status.ACCEPTED
                ? PENDING_PATIENCE
                : resendable ? RESEND_PATIENCE : Duration.ZERO;
        Order now = patience.isZero() || age.compareTo(patience) >= 0
                ? writer.apply(order, new Command.EscalateRefund(refund.id()))
                : stories.load(order.merchant(), order.id()).order();
        return now.refund(refund.id()).orElseThrow().unsettled()
                ? Verdict.again(job.backoff(Duration.ofHours(6), outcome))
                : Verdict.FINISHED;
    }

    /** Before surplus goes back, its gateway must still know it, and so must that of the charge which paid the order. */
    public Verdict checkSurplus(Job<Task.CheckSurplus> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        List<ChargeKey> charges = Stream.concat(
                        Stream.of(job.task().charge()), order.appliedCharge().map(Charge::key).stream())
                .filter(charge -> order.payment(charge.payment()).intent().payingWallet() == null)
                .toList();
        boolean confirmed = true;
        for (ChargeKey charge : charges) {
            Outcome<List<Fact>> outcome = inquirer.ask(order.payment(charge.payment()), charge.id());
            boolean seen = outcome instanceof Outcome.Done<List<Fact>> done
                    && done.value().stream()
                            .anyMatch(fact -> fact instanceof Fact.Charged charged
                                    && charged.id().equals(charge.id()));
            int patience = outcome instanceof Outcome.Done || outcome instanceof Outcome.Refused
                    ? 3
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
