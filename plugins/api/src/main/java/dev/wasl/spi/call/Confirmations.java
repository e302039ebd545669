package dev.wasl.spi.call;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;

/**
 * Takes the money that a payer has {@linkplain Fact.Approved approved}.
 *
 * <p>The host decides under the order's lock. It confirms only if the order is unpaid, the payment is neither cancelled
 * nor expired, the approved amount is the payment's, and no other confirmation of the order is unsettled. Any other
 * approval is left to lapse. As with a refund, the host commits its decision before the call, and lets no request start
 * after a deadline.
 */
public interface Confirmations<S> {
    /**
     * Sends one request that moves money. It may read afterwards: if the gateway says "already confirmed", fetch the
     * charge and give that. Once the request has left, any failure to read is {@linkplain Outcome#orUnknown unknown}.
     *
     * <ul>
     *   <li>Unknown: the host inquires until it sees a charge, a pending attempt or a decline. If it still sees the
     *       approval, it sends the same request again, but only within {@link #resendWindow}.
     *   <li>Try later: the host decides afresh, and sends again if it still wants the money.
     *   <li>Refused, as for wrong credentials: the host inquires and tells a person. It says nothing about the payer's
     *       money, so give a decline as a {@link Receipt}.
     * </ul>
     */
    Outcome<Receipt> confirm(Account<S> account, Request request);

    /**
     * For how long the gateway takes the money only once, however often the same request is sent. With zero, Wasl never
     * resends a confirmation whose outcome is unknown.
     */
    default Duration resendWindow() {
        return Duration.ZERO;
    }

    /**
     * @param id Wasl's: use it as the idempotency key. It is the same in a resend, and new after a lost approval
     * @param approval the id of the {@link Fact.Approved}
     * @param amount the payment's, which is also the approval's
     * @param hold whether to hold the money and not take it, as the purchase asked
     */
    record Request(String id, String approval, Money amount, CheckoutKey checkout, boolean hold) {
        public Request(String id, String approval, Money amount, CheckoutKey checkout) {
            this(id, approval, amount, checkout, false);
        }
    }

    /**
     * What the gateway did.
     *
     * @param answer stored and applied as an inquiry's answer is. It must hold the fact that the status names
     */
    record Receipt(Status status, Inquiries.Answer answer) {
        public Receipt {
            if (status != Status.APPROVAL_LOST
                    && answer.findings().stream()
                            .flatMap(finding -> finding.facts().stream())
                            .noneMatch(status::isShownBy)) {
                throw new Malformed("the confirmation is " + status + ", and no fact says so");
            }
        }
    }

    enum Status {
        /** The money was taken: {@link Fact.Charged}. The host checks its amount as it does any charge's. */
        CHARGED,
        /** The money is held, as the request asked: {@link Fact.Authorized}. */
        AUTHORIZED,
        /** It may yet be taken, with no further call: {@link Fact.Pending}. */
        PENDING,
        /**
         * Nothing was taken, and the host never confirms this approval again: {@link Fact.FinalDecline}, or {@link
         * Fact.Declined} if the checkout can get an approval with another id.
         */
        DECLINED,
        /**
         * Nothing was taken, and the payer must approve again on the same checkout. It needs no fact. The host offers
         * the checkout's action again, and confirms an approval with the same id only if an inquiry finds it after a
         * later return or hint.
         */
        APPROVAL_LOST;

        private boolean isShownBy(Fact fact) {
            return switch (this) {
                case CHARGED -> fact instanceof Fact.Charged;
                case AUTHORIZED -> fact instanceof Fact.Authorized;
                case PENDING -> fact instanceof Fact.Pending;
                case DECLINED -> fact instanceof Fact.Declined || fact instanceof Fact.FinalDecline;
                case APPROVAL_LOST -> false;
            };
        }
    }
}
