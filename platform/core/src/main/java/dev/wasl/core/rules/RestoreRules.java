package dev.wasl.core.rules;

import dev.wasl.core.order.Refund;
import dev.wasl.core.order.Refund.Origin;
import dev.wasl.core.order.Refund.Status;
import dev.wasl.core.order.Standing;

/** Refunds after a restore, when the gateway may have done more than history shows. */
final class RestoreRules {
    /** Stored with the refunds that it fails, and how they are known again. */
    private static final String WITHHELD = "it was not sent, since it may repeat a refund that was lost in a restore";

    private RestoreRules() {}

    /** Not even a gateway that deduplicates gets it again: it may have been refused since, and paid by other means. */
    static String doubt(Draft draft, String id) {
        Refund refund = draft.order().refund(id).orElseThrow();
        if (refund.unsettled() && refund.status() != Status.ACCEPTED) {
            RefundRules.change(draft, refund.doubted("it may have been sent after the backup that was restored"));
        }
        return id;
    }

    /**
     * A request whose idempotency key was lost looks new. So each refund that only the gateway knew of stops requests
     * up to its amount, once. A person who has been told can still have the money sent.
     */
    static String vet(Draft draft, Command.VetRefund vet) {
        Refund refund = draft.order().refund(vet.refund()).orElseThrow();
        Standing standing = draft.standing(refund.charge());
        long withheld = standing.sum(other -> WITHHELD.equals(other.problem()));
        long unasked = standing.sum(other -> (other.origin() == Origin.GATEWAY || other.origin() == Origin.TOTAL)
                && other.status() != Status.FAILED);
        // Where the gateway gives no amounts, a lost refund can hide behind a known one.
        boolean mayBeHidden = withheld == 0 && draft.order().partlyRefunded().contains(refund.charge());
        boolean mayRepeat = !vet.gatewayAnswered()
                || mayBeHidden
                || unasked - withheld >= refund.amount().minor();
        boolean insisted = refund.origin() == Origin.WASL && withheld > 0;
        if (refund.status() == Status.QUEUED && mayRepeat && !insisted) {
            RefundRules.change(draft, refund.failedAt(draft.now(), WITHHELD));
        }
        return refund.id();
    }
}
