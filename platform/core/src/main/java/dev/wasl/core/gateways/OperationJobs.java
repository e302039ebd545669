package dev.wasl.core.gateways;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.cards.PaymentMethods;
import dev.wasl.core.domain.Command;
import dev.wasl.core.domain.LostHistory;
import dev.wasl.core.domain.MoneyOperation;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.Payment;
import dev.wasl.core.jobs.Continuations;
import dev.wasl.core.jobs.Job;
import dev.wasl.core.jobs.JobResult;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.store.Restores;
import dev.wasl.core.store.StoredOrder;
import dev.wasl.core.store.Task;
import dev.wasl.core.store.Writer;
import dev.wasl.spi.call.Dispatch;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.MDC;

/**
 * Sends a {@link MoneyOperation}, such as a refund, and follows it to its end. The order's state, not the job's, says
 * whether it may be sent: see {@link OperationCommands}.
 */
public record OperationJobs(
        OrderReader orderReader,
        Restores restores,
        RestoreCases restoreCases,
        PaymentMethods methods,
        GatewayCalls calls,
        Inquirer inquirer,
        Writer writer,
        Continuations continuations,
        Environment environment) {
    /** One that cannot be sent fails after this long. */
    private static final Duration QUEUE_TIMEOUT = Duration.ofDays(1);

    private static final Duration MAX_SEND_INTERVAL = Duration.ofMinutes(5);
    private static final Duration MAX_INQUIRY_INTERVAL = Duration.ofHours(6);

    public JobResult settle(Job<Task.SettleOperation> job) {
        StoredOrder stored = orderReader.load(job.merchant(), job.task().order());
        return stored.order().operation(job.task().operation()).unsettled()
                ? new Attempt(job, stored).run()
                : JobResult.FINISHED;
    }

    // These two are outside the attempt, so that what waits for an answer does not keep the attempt's order in memory.
    private Consumer<byte[]> lateApprovals(AnswerRecorder recorder) {
        return words -> continuations.run(() -> recorder.storeLateApproval(words));
    }

    private void finishLater(AnswerRecorder recorder, CompletableFuture<Supplier<Outcome<Order>>> answer) {
        continuations.runWhenGiven(answer.thenApply(end -> () -> recorder.finish(end.get())));
    }

    /** One attempt of the job. It always holds the order as its own last commit left it. */
    private final class Attempt {
        private final Job<Task.SettleOperation> job;
        private final OperationId id;
        private final Optional<Instant> restoredAt;
        private final StoredOrder stored;
        private Optional<PaymentMethods.Stored> card = Optional.empty();
        private Order order;

        Attempt(Job<Task.SettleOperation> job, StoredOrder stored) {
            this.job = job;
            this.id = job.task().operation();
            this.stored = stored;
            this.order = stored.order();
            this.restoredAt = restores.latest();
        }

        JobResult run() {
            MDC.put("payment", payment().id().value());
            if (restoredAt
                    .filter(at -> !operation().state().requestedAt().isAfter(at))
                    .filter(at -> !operation().isHarmlessToRepeat())
                    .isPresent()) {
                commit(new OperationCommands.MarkUnknownAfterRestore(id));
            } else if (operation().status() == Status.SENT) {
                commit(new OperationCommands.MarkSenderLost(id));
            }
            if (operation().state().awaitsAnswer()) {
                return JobResult.again(Duration.between(
                        environment.now(),
                        OperationCommands.escalationTime(operation().state())));
            }
            boolean queued = operation().status() == Status.QUEUED;
            if (!queued && !mayResend()) {
                return askOrEscalate();
            }
            card = order.cardChargeOf(payment().id())
                    .flatMap(charge -> methods.reveal(order.merchant(), charge.method()));
            return environment
                    .merchants()
                    .get()
                    .account(payment().spec().account())
                    .<GatewayAccount<?>>map(account -> card.isEmpty()
                            ? account
                            : account.masking(card.get().card().token()))
                    .map(account -> queued ? checkAndSend(account) : resend(account))
                    .orElseGet(() -> queued || operation().isNeverGivenUp()
                            ? postpone(GatewayCalls.unavailable())
                            : askOrEscalate());
        }

        /**
         * Where the gateway does not deduplicate, or history may have been lost, something done at the gateway could pass
         * for this operation or be repeated by it. Then nothing is sent until the gateway has shown the charge.
         */
        private <S> JobResult checkAndSend(GatewayAccount<S> account) {
            OperationCall<S> call = callTo(account);
            if (operation().mustWait(order, call.isDeduplicated())) {
                return retrySoon();
            }
            boolean mayLackHistory = restoredAt
                    .filter(at -> operation().mayLackHistory(order, at))
                    .isPresent();
            boolean canAsk = inquirer.canAsk(payment());
            if (canAsk && (mayLackHistory || !call.isDeduplicated())) {
                Outcome<?> answer = ask();
                if (!(answer instanceof Outcome.Done)) {
                    if (job.attempt() >= InquiryJobs.ATTEMPTS_BEFORE_A_CASE) {
                        inquirer.report(order, payment().id(), answer);
                    }
                    return postpone(answer);
                }
            }
            if (mayLackHistory) {
                boolean resolved = restoreCases.areResolved(job.merchant(), restoredAt.orElseThrow());
                commit(new OperationCommands.CheckAfterRestore(id, new LostHistory(canAsk, resolved)));
            }
            if (operation().status() != Status.QUEUED || !calls.awaitSlot(account)) {
                return retrySoon();
            }
            Outcome<Optional<String>> named = calls.trace(account);
            if (!(named instanceof Outcome.Done<Optional<String>> trace)) {
                operation()
                        .obstacle(order, environment.now())
                        .ifPresent(reason -> commit(new OperationCommands.Abandon(id, reason)));
                return postpone(named);
            }
            commit(new OperationCommands.GrantPermit(
                    id, attemptId(), call.resendWindow(), trace.value().orElse(null)));
            return operation().state().isPermittedTo(attemptId()) ? send(account, call, true) : retrySoon();
        }

        private <S> JobResult resend(GatewayAccount<S> account) {
            if (!calls.awaitSlot(account)) {
                return retrySoon();
            }
            // A resending commits no permit, so nothing else would show that the order was paid or closed during that
            // wait.
            order = orderReader.load(order.merchant(), order.id()).order();
            return mayResend() ? send(account, callTo(account), false) : askOrEscalate();
        }

        private <S> JobResult send(GatewayAccount<S> account, OperationCall<S> call, boolean first) {
            // The database may have gone back in time during this attempt, and granted a permit that it had granted
            // before.
            if (!restores.latest().equals(restoredAt)) {
                return retrySoon();
            }
            AnswerRecorder recorder = new AnswerRecorder(
                    writer,
                    inquirer,
                    account,
                    order.name(),
                    id,
                    attemptId(),
                    payment().openedCheckout().reference());
            Dispatch dispatch = Dispatches.of(
                    order, operation(), !first, card.map(PaymentMethods.Stored::card), lateApprovals(recorder));
            Instant deadline = operation().isNeverGivenUp()
                    ? Instant.MAX
                    : requireNonNull(operation().state().permit()).until();
            CompletableFuture<Supplier<Outcome<Order>>> answer =
                    calls.send(account, call, dispatch, deadline, recorder::store);
            if (!answer.isDone()) {
                // The job comes due again all the same, and by then finds it answered or lost.
                finishLater(recorder, answer);
                return JobResult.again(GatewayCalls.ANSWER_TIMEOUT);
            }
            Outcome<Order> outcome = answer.join().get();
            if (outcome instanceof Outcome.Refused && operation().mayBeRefusedAsDone()) {
                ask();
            }
            order = recorder.finish(outcome);
            if (operation().status() == Status.QUEUED
                    || (operation().isNeverGivenUp() && operation().unsettled())) {
                return postpone(outcome);
            }
            boolean resendFirst = mayResend() && (first || outcome instanceof Outcome.TryLater);
            return resendFirst ? JobResult.again(job.backoff(MAX_SEND_INTERVAL, outcome)) : askOrEscalate();
        }

        /** Seeing it at the gateway settles it. Not seeing it proves nothing, so that goes to a person while Wasl keeps asking. */
        private JobResult askOrEscalate() {
            if (!operation().unsettled() || !order.reversalsOf(id).isEmpty()) {
                return JobResult.FINISHED;
            }
            Outcome<?> answer = ask();
            Instant now = environment.now();
            commit(new OperationCommands.Escalate(id));
            Duration untilCase = Duration.between(
                    now, OperationCommands.escalationTime(operation().state()));
            Duration longest = untilCase.compareTo(Duration.ZERO) > 0
                    ? Collections.min(List.of(untilCase.plusSeconds(1), MAX_INQUIRY_INTERVAL))
                    : MAX_INQUIRY_INTERVAL;
            return againUnlessSettled(job.backoff(longest, answer));
        }

        /** For one that certainly has not left, or that is never given up. */
        private JobResult postpone(Outcome<?> cause) {
            if (operation().isNeverGivenUp()) {
                commit(new OperationCommands.Escalate(id));
            } else if (environment
                    .now()
                    .isAfter(operation().state().requestedAt().plus(QUEUE_TIMEOUT))) {
                commit(new OperationCommands.Abandon(
                        id, "it could not be sent for a day: " + GatewayCalls.reasonOf(cause)));
            }
            return againUnlessSettled(job.backoff(MAX_SEND_INTERVAL, cause))
                    .logging(CallLog.row(environment, job.merchant(), payment().id(), CallLog.Kind.OPERATION, cause));
        }

        private <S> OperationCall<S> callTo(GatewayAccount<S> account) {
            return OperationCall.of(account, stored, operation(), card, environment.urls());
        }

        private boolean mayResend() {
            return operation().isNeverGivenUp()
                    ? operation().status() == Status.UNKNOWN
                    : operation().state().mayBeResent(environment.now())
                            && operation().isWanted(order, environment.now());
        }

        private JobResult retrySoon() {
            return againUnlessSettled(job.backoff(Duration.ofMinutes(1)));
        }

        private JobResult againUnlessSettled(Duration wait) {
            return operation().unsettled() ? JobResult.again(wait) : JobResult.FINISHED;
        }

        private Outcome<?> ask() {
            return inquirer.ask(order, payment().id(), operation().transaction());
        }

        private void commit(Command command) {
            order = writer.commit(order, command);
        }

        private String attemptId() {
            return job.id() + "/" + job.attempt();
        }

        private MoneyOperation operation() {
            return order.operation(id);
        }

        private Payment payment() {
            return order.payment(operation().payment());
        }
    }
}
