package dev.wasl.spi.call;

import dev.wasl.spi.Money;
import dev.wasl.spi.notice.Fact;
import java.net.URI;
import java.time.Duration;

/**
 * Holds a payer's money, to take it later. With this ability a plugin gets purchases that ask for a {@linkplain
 * Checkouts.Purchase#hold hold}, and reports each hold as {@link Fact.Authorized}.
 *
 * <p>The host decides under the order's lock, commits its decision before the call, and lets no request start after a
 * deadline. The answer of a call that is done is stored and applied as an inquiry's is, and its facts settle the
 * request. If they do not, the host inquires until some do. After a refusal it inquires at once, so "already captured"
 * and "already released" can simply be refusals.
 */
public interface Holds<S> {
    /**
     * Sends one request that takes money. It may read afterwards, and any failure to read is then {@linkplain
     * Outcome#orUnknown unknown}. It is settled by a {@link Fact.Charged}. A decline is a refusal.
     */
    Outcome<Inquiries.Answer> capture(Account<S> account, Request request);

    /**
     * Voids a hold. It must be safe to repeat, since the host sends it again while its outcome is unknown. It is
     * settled by a {@link Fact.Authorized} that is no longer open.
     */
    Outcome<Inquiries.Answer> release(Account<S> account, Request request);

    /**
     * For how long the gateway captures only once, however often the same request is sent. With zero, Wasl inquires
     * before a capture and never resends it.
     */
    default Duration resendWindow() {
        return Duration.ZERO;
    }

    /**
     * Whether the rest of a hold stays held after a partial capture, and can be released without touching the charge.
     * Only then does the host call {@link #release} for a hold that it knows to have been captured from.
     */
    default boolean keepsRest() {
        return false;
    }

    /**
     * @param id Wasl's: use it as the idempotency key. It is the same in a resend
     * @param hold the id of the {@link Fact.Authorized}
     * @param amount what to capture or release
     * @param authorized the whole amount of the hold
     * @param noticeUrl where the request's notices go
     */
    record Request(String id, String hold, Money amount, Money authorized, CheckoutKey checkout, URI noticeUrl) {
        /** What to report after a capture that leaves nothing held. */
        public Fact.Authorized captured() {
            return new Fact.Authorized(hold, authorized, Fact.HoldStatus.CAPTURED);
        }

        /** What to report after a release, of all or of the rest. */
        public Fact.Authorized released() {
            return amount.equals(authorized)
                    ? new Fact.Authorized(hold, authorized, Fact.HoldStatus.RELEASED)
                    : captured();
        }
    }
}
