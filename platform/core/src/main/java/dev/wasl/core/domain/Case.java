package dev.wasl.core.domain;

import dev.wasl.core.support.Message;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A question for a person.
 *
 * @param topic what it is about; a merchant has one open case for each
 * @param subject the charge, refund, account or endpoint that an action works on
 * @param amount what is at stake, where that is known
 */
public record Case(
        CaseId id,
        Kind kind,
        String topic,
        Message message,
        List<Action> actions,
        @Nullable PaymentId payment,
        @Nullable String subject,
        @Nullable Money amount,
        Instant openedAt,
        @Nullable Resolution resolution) {
    public enum Kind {
        MISMATCH,
        SURPLUS,
        REFUND_FAILED,
        UNKNOWN_OUTCOME,
        UNEXPLAINED_REFUND,
        OVER_REFUNDED,
        NEGATIVE_WALLET,
        UNMATCHED_NOTICE,
        UNREADABLE_NOTICE,
        CONFLICTING_NOTICE,
        BAD_SIGNATURES,
        INQUIRY_FAILED,
        DELIVERY_FAILED,
        RECONCILIATION,
        PAYOUT_FAILED,
        NOTHING_CHARGED,
        SLOW_ATTEMPT,
        UNCONFIRMED_APPROVAL,
        HOLD_NOT_RELEASED,
        CREDENTIALS_REFUSED,
        CONFIGURATION,
        DISPUTE,
        JOB_FAILED,
        CONNECTION_ALERT
    }

    public enum Action {
        ACCEPT,
        REFUND,
        REFUNDED_OUTSIDE,
        RECORD_REFUND,
        SUCCEEDED,
        FAILED,
        RETRY,
        DISMISS,
        /** Wasl's own, never offered: the gateway's later word answered the question. */
        SETTLED
    }

    /** The id tells a request that is tried again from a second request. */
    public record Resolution(String id, Action action, String actor, String note, Instant at) {}

    public String summary() {
        return message.text();
    }

    public boolean isOpen() {
        return resolution == null;
    }

    public String status() {
        return isOpen() ? "open" : "resolved";
    }

    /** Whether this very request already resolved it, in a commit whose reply was lost. */
    public boolean wasResolvedBy(Resolution request) {
        return resolution != null && resolution.id().equals(request.id());
    }

    public Case resolved(Resolution by) {
        if (!isOpen()) {
            throw new Rejection(
                    Rejection.Code.INVALID_STATE, Message.of("already_resolved", "the case is already resolved"));
        }
        return new Case(id, kind, topic, message, actions, payment, subject, amount, openedAt, by);
    }
}
