package dev.wasl.core.domain;

import dev.wasl.core.domain.Case.Action;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that a person must be told of. While its case is open, the same again opens no second one.
 *
 * @param subject with the kind, what makes two the same: a charge, an operation, an account or an endpoint
 * @param once whether a person's answer is final, so that the same trouble opens no case again
 */
public record NewCase(
        Case.Kind kind,
        String subject,
        Message summary,
        @Nullable PaymentId payment,
        @Nullable Money amount,
        boolean once,
        List<Action> actions) {
    public NewCase(
            Case.Kind kind,
            String subject,
            Message summary,
            @Nullable PaymentId payment,
            @Nullable Money amount,
            boolean once) {
        this(kind, subject, summary, payment, amount, once, actionsFor(kind, once));
    }

    public NewCase(Case.Kind kind, String subject, Message summary) {
        this(kind, subject, summary, null, null, false);
    }

    public static String topic(Case.Kind kind, String subject) {
        return EnumNames.of(kind) + "/" + subject;
    }

    public String topic() {
        return topic(kind, subject);
    }

    public Case open(CaseId id, String topic, Instant now) {
        return new Case(id, kind, topic, summary, actions, payment, subject, amount, now, null);
    }

    /** Money that is held cannot be dismissed. */
    private static List<Action> actionsFor(Case.Kind kind, boolean once) {
        return switch (kind) {
            case MISMATCH -> List.of(Action.ACCEPT, Action.REFUND);
            case SURPLUS -> List.of(Action.REFUND, Action.REFUNDED_OUTSIDE);
            case REFUND_FAILED ->
                once
                        ? List.of(Action.REFUND, Action.REFUNDED_OUTSIDE, Action.DISMISS)
                        : List.of(Action.REFUND, Action.REFUNDED_OUTSIDE);
            case UNKNOWN_OUTCOME -> List.of(Action.SUCCEEDED, Action.FAILED);
            case UNEXPLAINED_REFUND -> List.of(Action.RECORD_REFUND, Action.DISMISS);
            case UNREADABLE_NOTICE, DELIVERY_FAILED, INQUIRY_FAILED, UNCONFIRMED_APPROVAL, HOLD_NOT_RELEASED ->
                List.of(Action.RETRY, Action.DISMISS);
            case OVER_REFUNDED,
                    NEGATIVE_WALLET,
                    UNMATCHED_NOTICE,
                    CONFLICTING_NOTICE,
                    BAD_SIGNATURES,
                    RECONCILIATION,
                    PAYOUT_FAILED,
                    NOTHING_CHARGED,
                    SLOW_ATTEMPT,
                    CREDENTIALS_REFUSED,
                    CONFIGURATION,
                    CONNECTION_ALERT,
                    DISPUTE,
                    JOB_FAILED -> List.of(Action.DISMISS);
        };
    }
}
