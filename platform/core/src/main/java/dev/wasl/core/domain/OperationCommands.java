package dev.wasl.core.domain;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.domain.OperationState.Status;
import dev.wasl.core.support.Message;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The protocol of every {@link MoneyOperation}: queued, permitted with a deadline, sent, and then settled, or unknown
 * and given to a person. The case opens only once no request for it can still leave or be under way, since a
 * person who finds that it was not made will make it again.
 */
public final class OperationCommands {
    /** From committing the permit to starting the request. */
    private static final Duration START_TIMEOUT = Duration.ofSeconds(10);
    /** How long resending may try to settle it, where the gateway deduplicates. */
    private static final Duration RESEND_TIMEOUT = Duration.ofHours(1);
    /** A request lasts 30 seconds at most, and the rest allows for hosts whose clocks differ. */
    private static final Duration REQUEST_TIMEOUT = Duration.ofSeconds(35);
    /** How long a gateway may call it pending. */
    private static final Duration PENDING_TIMEOUT = Duration.ofDays(7);

    private OperationCommands() {}

    /** What a gateway that took the request says of it: accepted, succeeded or failed. */
    public record Answer(Status status, @Nullable String gatewayId) {}

    /**
     * The caller may send only if the operation is then {@linkplain OperationState#isPermittedTo permitted to} it.
     *
     * @param resendWindow for how long the gateway deduplicates; zero if it does not
     * @param trace null unless the gateway reverses unanswered requests
     */
    public record GrantPermit(
            OperationId id,
            String attempt,
            Duration resendWindow,
            @Nullable String trace) implements Command {
        public GrantPermit(OperationId id, String attempt, Duration resendWindow) {
            this(id, attempt, resendWindow, null);
        }

        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            OperationState state = operation.state();
            if (state.status() == Status.QUEUED && !operation.mustWait(decision.order(), !resendWindow.isZero())) {
                operation.update(
                        decision,
                        operation
                                .obstacle(decision.order(), decision.now())
                                .map(reason -> state.failed(decision.now(), reason))
                                .orElseGet(() -> state.sent(permit(state.requestedAt(), decision.now()), trace)));
            }
        }

        /** A gateway remembers an idempotency key from when it first sees it. Counting from the request to Wasl is on the safe side. */
        private OperationState.Permit permit(Instant requestedAt, Instant now) {
            Instant firstSendBy = now.plus(START_TIMEOUT);
            Instant resendBy = Collections.min(List.of(
                    now.plus(RESEND_TIMEOUT), requestedAt.plus(resendWindow).minus(REQUEST_TIMEOUT)));
            boolean repeatable = resendBy.isAfter(firstSendBy);
            return new OperationState.Permit(attempt, repeatable ? resendBy : firstSendBy, repeatable);
        }
    }

    /** Only the first sending can show that nothing happened. After an unknown outcome, a refusal may be of the resending alone. */
    public record RecordOutcome(OperationId id, String attempt, Outcome<Answer> outcome) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            OperationState state = operation.state();
            if (outcome instanceof Outcome.Done<Answer> done) {
                operation.accept(decision, done.value().status(), done.value().gatewayId());
            } else if (state.isPermittedTo(attempt)) {
                if (outcome instanceof Outcome.Refused<?> refused) {
                    operation.refuse(decision, refused.reason());
                } else if (outcome instanceof Outcome.TryLater<?> later) {
                    operation.update(decision, state.in(Status.QUEUED, later.reason()));
                } else if (outcome instanceof Outcome.Unknown<?> unknown) {
                    if (requireNonNull(state.permit()).repeatable()) {
                        operation.update(decision, state.in(Status.UNKNOWN, unknown.reason()));
                    } else {
                        ReversalRules.lose(decision, operation, unknown.reason());
                    }
                }
            }
        }
    }

    /**
     * The permitted attempt lost its job without reporting back. It may be only slow, so its permit stays, and nothing is
     * reversed while its request could still leave or be answered.
     */
    public record MarkSenderLost(OperationId id) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            String why = "the host stopped while it was being sent";
            if (operation.state().awaitsAnswer()) {
                if (!decision.now().isBefore(escalationTime(operation.state()))) {
                    ReversalRules.lose(decision, operation, why);
                }
            } else if (operation.status() == Status.SENT) {
                operation.update(decision, operation.state().in(Status.UNKNOWN, why));
            }
        }
    }

    /** Gives up on one that is still queued. */
    public record Abandon(OperationId id, String reason) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            if (operation.status() == Status.QUEUED && !operation.isNeverGivenUp()) {
                operation.update(decision, operation.state().failed(decision.now(), reason));
            }
        }
    }

    /** Gives one that inquiries could not settle to a person, once its {@linkplain #escalationTime time} has come. */
    public record Escalate(OperationId id) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            if (operation instanceof Reversal reversal) {
                ReversalRules.reportIfOverdue(decision, reversal);
            } else if (operation.inFlight()
                    && decision.order().reversalsOf(id).isEmpty()
                    && !decision.now().isBefore(escalationTime(operation.state()))) {
                String transaction = operation.state().trace() == null
                        ? operation.transaction()
                        : operation.state().trace();
                Message summary = transaction == null
                        ? Message.of(
                                "unknown_outcome",
                                "Wasl cannot tell whether {0} was made. Look up the payment at the gateway.",
                                operation.describe())
                        : Message.of(
                                "unknown_outcome_of",
                                "Wasl cannot tell whether {0} was made. Look up transaction {1} at the gateway.",
                                operation.describe(),
                                transaction);
                CaseRules.open(
                        decision,
                        new NewCase(
                                Case.Kind.UNKNOWN_OUTCOME,
                                id.value(),
                                summary,
                                operation.payment(),
                                operation.amount(),
                                false,
                                operation.actionsWhenUnknown()));
            }
        }
    }

    /**
     * For one from before a restore, which may have been sent whatever its status says. Not even a gateway that
     * deduplicates gets it again: it may have been refused since, and made by other means.
     */
    public record MarkUnknownAfterRestore(OperationId id) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            if (operation.unsettled()
                    && operation.status() != Status.ACCEPTED
                    && decision.order().reversalsOf(id).isEmpty()) {
                operation.update(
                        decision,
                        operation.state().unknown("it may have been sent after the backup that was restored"));
            }
        }
    }

    /** For a queued one that {@linkplain MoneyOperation#mayLackHistory may lack history}. */
    public record CheckAfterRestore(OperationId id, LostHistory lost) implements Command {
        @Override
        public void decide(Decision decision) {
            MoneyOperation operation = decision.order().operation(id);
            if (operation.status() == Status.QUEUED && operation.mustBeWithheld(decision.order(), lost)) {
                operation.withhold(decision);
            }
        }
    }

    /** When one that is still in flight goes to a person. */
    public static Instant escalationTime(OperationState state) {
        if (state.status() == Status.ACCEPTED) {
            return state.requestedAt().plus(PENDING_TIMEOUT);
        }
        return state.permit() == null ? Instant.EPOCH : state.permit().until().plus(REQUEST_TIMEOUT);
    }
}
