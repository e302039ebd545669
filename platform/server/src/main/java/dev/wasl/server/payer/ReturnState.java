package dev.wasl.server.payer;

import dev.wasl.core.store.PayerReturns;
import java.time.Instant;
import java.util.Optional;

/** What the gateway has said since the payer came back from it. */
public enum ReturnState {
    /** The payer has not come back. */
    NONE,
    /** The payer has come back from a gateway that Wasl did not ask, so only its notices can tell. */
    UNASKED,
    WAITING,
    OVERDUE,
    ANSWERED;

    /** An unanswered return counts however the page is reached, or reopening the link would offer to pay twice. */
    static ReturnState of(Optional<PayerReturns.Return> latest, boolean returned, Instant now) {
        if (latest.isPresent() && !latest.get().answered()) {
            return now.isBefore(latest.get().at().plus(PayerStatus.GATEWAY_TIMEOUT)) ? WAITING : OVERDUE;
        }
        return !returned ? NONE : latest.isPresent() ? ANSWERED : UNASKED;
    }

    boolean isUnanswered() {
        return this == WAITING || this == OVERDUE;
    }
}
