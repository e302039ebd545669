package dev.wasl.core.rules;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Refund.Status;
import dev.wasl.core.order.Standing;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * When a refund may go to its gateway. A person who finds that it was not made will refund again, so nobody is asked
 * about it while a request for it could still leave or be under way.
 */
public final class SendRules {
    /** From committing the intent to starting the request. */
    private static final Duration TO_LEAVE = Duration.ofSeconds(10);

    /** How long resending may try to settle a refund, where the gateway deduplicates. */
    private static final Duration TO_RESEND = Duration.ofHours(1);

    /** A request lasts 30 seconds at most, and the rest allows for hosts whose clocks differ. */
    private static final Duration TO_LAND = Duration.ofSeconds(35);

    /** How long a gateway may call a refund pending. */
    private static final Duration TO_FINISH = Duration.ofDays(7);

    private SendRules() {}

    /** A gateway that does not deduplicate could not tell two refunds of one charge apart, so they take turns. */
    public static boolean mustWait(Order order, Refund refund, Duration resendWindow) {
        return CaseRules.blocksRefunds(order, refund.charge())
                || (resendWindow.isZero()
                        && order.refundsOf(refund.charge()).stream().anyMatch(Refund::inFlight));
    }

    /** When a refund that is still in flight goes to a person. */
    public static Instant personAskedAt(Refund refund) {
        if (refund.status() == Status.ACCEPTED) {
            return refund.requestedAt().plus(TO_FINISH);
        }
        Refund.Permit permit = refund.permit();
        return permit == null ? Instant.EPOCH : permit.until().plus(TO_LAND);
    }

    static String send(Draft draft, Command.SendRefund send) {
        Refund refund = draft.order().refund(send.refund()).orElseThrow();
        if (refund.status() == Status.QUEUED && !mustWait(draft.order(), refund, send.resendWindow())) {
            Standing standing = draft.standing(refund.charge());
            long left = standing.available() + standing.sum(other -> other.status() == Status.QUEUED);
            RefundRules.change(
                    draft,
                    refund.amount().minor() <= left
                            ? refund.sentUnder(permit(send, refund.requestedAt(), draft.now()))
                            : refund.failedAt(draft.now(), "the money went back by other means before this was sent"));
        }
        return refund.id();
    }

    /** The gateway's window is counted from the refund's request, which is never later than its first sight of the key. */
    private static Refund.Permit permit(Command.SendRefund send, Instant requestedAt, Instant now) {
        Instant once = now.plus(TO_LEAVE);
        Instant again = Collections.min(List.of(
                now.plus(TO_RESEND), requestedAt.plus(send.resendWindow()).minus(TO_LAND)));
        boolean repeatable = again.isAfter(once);
        return new Refund.Permit(send.call(), repeatable ? again : once, repeatable);
    }

    /**
     * Only the answer to the first sending can show that nothing happened. Once the outcome was unknown, a later
     * refusal may be of the resending alone.
     */
    static String answered(Draft draft, Command.RefundAnswered answered) {
        Refund refund = draft.order().refund(answered.refund()).orElseThrow();
        Outcome<Refunds.Receipt> outcome = answered.outcome();
        if (outcome instanceof Outcome.Done<Refunds.Receipt> done) {
            RefundRules.take(
                    draft, refund, done.value().gatewayId(), done.value().status(), draft.now());
        } else if (refund.awaits(answered.call())) {
            if (outcome instanceof Outcome.Refused<?> refused) {
                RefundRules.change(draft, refund.failedAt(draft.now(), refused.reason()));
            } else if (outcome instanceof Outcome.TryLater<?> later) {
                RefundRules.change(draft, refund.in(Status.QUEUED, later.reason()));
            } else if (outcome instanceof Outcome.Unknown<?> unknown) {
                RefundRules.change(
                        draft,
                        requireNonNull(refund.permit()).repeatable()
                                ? refund.in(Status.UNKNOWN, unknown.reason())
                                : refund.doubted(unknown.reason()));
            }
        }
        return refund.id();
    }

    /** The permit stays, since the sender may yet use it. */
    static String senderLost(Draft draft, String id) {
        Refund refund = draft.order().refund(id).orElseThrow();
        if (refund.status() == Status.SENT) {
            RefundRules.change(draft, refund.in(Status.UNKNOWN, "the host stopped while it was being sent"));
        }
        return id;
    }

    static String withdraw(Draft draft, Command.WithdrawRefund withdraw) {
        Refund refund = draft.order().refund(withdraw.refund()).orElseThrow();
        if (refund.status() == Status.QUEUED) {
            RefundRules.change(draft, refund.failedAt(draft.now(), withdraw.reason()));
        }
        return refund.id();
    }
}
