package dev.wasl.core.call;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.wasl.core.history.Stories;
import dev.wasl.core.merchant.GatewayAccount;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Payment;
import dev.wasl.core.order.Refund;
import dev.wasl.core.outbox.Job;
import dev.wasl.core.outbox.JobLog;
import dev.wasl.core.outbox.Task;
import dev.wasl.core.outbox.Verdict;
import dev.wasl.core.restore.Restores;
import dev.wasl.core.rules.Command;
import dev.wasl.core.rules.SendRules;
import dev.wasl.core.write.Context;
import dev.wasl.core.write.Writer;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Sends refunds and follows them to their end. The order's state, not the job's, says whether one may be sent. */
public final class RefundJobs {
    /** A refund that cannot be sent fails after this long. */
    private static final Duration QUEUE_PATIENCE = Duration.ofDays(1);

    private static final Duration BETWEEN_SENDINGS = Duration.ofMinutes(5);
    private static final Duration BETWEEN_INQUIRIES = Duration.ofHours(6);

    private final Restores restores;
    private final Stories stories;
    private final GatewayCalls calls;
    private final Inquirer inquirer;
    private final Writer writer;
    private final Context context;

    public RefundJobs(
            Restores restores, Stories stories, GatewayCalls calls, Inquirer inquirer, Writer writer, Context context) {
        this.restores = restores;
        this.stories = stories;
        this.calls = calls;
        this.inquirer = inquirer;
        this.writer = writer;
        this.context = context;
    }

    Verdict settle(Job<Task.SettleRefund> job) {
        Order order = stories.load(job.merchant(), job.task().order()).order();
        JobLog.about(paymentOf(job, order).id());
        if (refundOf(job, order).status() == Refund.Status.SENT) {
            order = writer.apply(order, new Command.SenderLost(job.task().refund()));
        }
        Refund refund = refundOf(job, order);
        if (refund.status() == Refund.Status.QUEUED) {
            return mustWait(order, refund) ? waitInLine(job) : askAndSend(job, order);
        }
        return refund.mayBeResent(context.now()) ? send(job, order) : follow(job, order);
    }

    boolean mustWait(Order order, Refund refund) {
        return SendRules.mustWait(
                order, refund, resendWindow(order.payment(refund.charge().payment())));
    }

    static Verdict waitInLine(Job<Task.SettleRefund> job) {
        return Verdict.again(job.backoff(Duration.ofMinutes(1)));
    }

    /**
     * Where refunds are told apart only by their amounts, one that was made at the dashboard and not yet heard of would
     * afterwards pass for this one, or be hidden by it. So nothing is sent until the gateway has answered.
     */
    private Verdict askAndSend(Job<Task.SettleRefund> job, Order order) {
        Payment payment = paymentOf(job, order);
        if (resendWindow(payment).isZero() && inquirer.canAsk(payment)) {
            Outcome<?> asked = inquirer.ask(
                    order, payment.id(), refundOf(job, order).charge().id());
            if (!(asked instanceof Outcome.Done)) {
                return awaitAnswer(job, order, asked);
            }
        }
        return send(job, order);
    }

    /** For a refund that may not leave until the gateway has shown its charge. */
    Verdict awaitAnswer(Job<Task.SettleRefund> job, Order order, Outcome<?> failure) {
        if (job.attempt() >= InquiryJobs.ATTEMPTS_BEFORE_A_CASE) {
            inquirer.report(order, paymentOf(job, order).id(), failure);
        }
        return postpone(job, order, failure);
    }

    private Verdict send(Job<Task.SettleRefund> job, Order order) {
        Payment payment = paymentOf(job, order);
        Optional<GatewayAccount<?>> account = accountOf(payment);
        if (account.isEmpty()) {
            return refundOf(job, order).inFlight()
                    ? follow(job, order)
                    : postpone(job, order, GatewayCalls.unavailable());
        }
        if (!calls.awaitSlotForRefund(account.get())) {
            return waitInLine(job);
        }
        String call = job.id() + "/" + job.attempt();
        Refund refund = refundOf(job, order);
        boolean first = refund.status() == Refund.Status.QUEUED;
        if (first) {
            refund = refundOf(
                    job, writer.apply(order, new Command.SendRefund(refund.id(), call, resendWindow(payment))));
            if (!refund.awaits(call)) {
                return refund.unsettled() ? waitInLine(job) : Verdict.FINISHED;
            }
        }
        // The database may have failed over since this attempt began, and lost an earlier sending.
        if (restores.latest().filter(not(refund.requestedAt()::isAfter)).isPresent()) {
            return waitInLine(job);
        }
        Outcome<Refunds.Receipt> outcome = calls.refund(
                account.get(),
                new Refunds.Request(refund.id(), refund.charge().id(), refund.amount(), payment.latestCheckout()),
                requireNonNull(refund.permit()).until());
        Order answered = writer.apply(order, new Command.RefundAnswered(refund.id(), call, outcome));
        Refund now = refundOf(job, answered);
        if (now.status() == Refund.Status.QUEUED) {
            return postpone(job, answered, outcome);
        }
        return now.mayBeResent(context.now()) && (first || outcome instanceof Outcome.TryLater)
                ? Verdict.again(job.backoff(BETWEEN_SENDINGS, outcome))
                : follow(job, answered);
    }

    /** For a refund that certainly has not left. */
    private Verdict postpone(Job<Task.SettleRefund> job, Order order, Outcome<?> obstacle) {
        Refund refund = refundOf(job, order);
        if (context.now().isAfter(refund.requestedAt().plus(QUEUE_PATIENCE))) {
            String reason = "it could not be sent for a day: " + GatewayCalls.reasonOf(obstacle);
            refund = refundOf(job, writer.apply(order, new Command.WithdrawRefund(refund.id(), reason)));
        }
        return refund.unsettled() ? Verdict.again(job.backoff(BETWEEN_SENDINGS, obstacle)) : Verdict.FINISHED;
    }

    /** Seeing the refund settles it. Not seeing it proves nothing, so that goes to a person while Wasl keeps asking. */
    private Verdict follow(Job<Task.SettleRefund> job, Order order) {
        Refund refund = refundOf(job, order);
        if (!refund.unsettled()) {
            return Verdict.FINISHED;
        }
        Outcome<?> outcome =
                inquirer.ask(order, refund.charge().payment(), refund.charge().id());
        Instant now = context.now();
        refund = refundOf(job, writer.apply(order, new Command.EscalateRefund(refund.id())));
        Duration untilPerson = Duration.between(now, SendRules.personAskedAt(refund));
        Duration longest = untilPerson.compareTo(Duration.ZERO) > 0
                ? Collections.min(List.of(untilPerson.plusSeconds(1), BETWEEN_INQUIRIES))
                : BETWEEN_INQUIRIES;
        return refund.unsettled() ? Verdict.again(job.backoff(longest, outcome)) : Verdict.FINISHED;
    }

    private Duration resendWindow(Payment payment) {
        return accountOf(payment)
                .map(account ->
                        account.provider().refunds().map(Refunds::resendWindow).orElse(Duration.ZERO))
                .orElse(Duration.ZERO);
    }

    private Optional<GatewayAccount<?>> accountOf(Payment payment) {
        return context.merchants().get().account(payment.intent().account());
    }

    private static Refund refundOf(Job<Task.SettleRefund> job, Order order) {
        return order.refund(job.task().refund()).orElseThrow();
    }

    private static Payment paymentOf(Job<Task.SettleRefund> job, Order order) {
        return order.payment(refundOf(job, order).charge().payment());
    }
}
