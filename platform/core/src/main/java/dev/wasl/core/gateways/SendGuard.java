package dev.wasl.core.gateways;

import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.TimeLimit;
import dev.wasl.spi.call.Http;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands before every request of one call to a plugin, whatever carries it, and knows whether any may have left. */
final class SendGuard {
    private final Runnable admit;
    private final boolean movesMoney;
    private final AtomicInteger mayHaveLeft = new AtomicInteger();
    private volatile boolean closed;

    /** @param admit waits or throws, to hold a request back */
    SendGuard(Runnable admit, boolean movesMoney) {
        this.admit = admit;
        this.movesMoney = movesMoney;
    }

    static void require(boolean mayLeave, String otherwise) {
        if (!mayLeave) {
            throw new Http.NoAnswer(otherwise, false);
        }
    }

    void beforeSend() {
        admit.run();
        mayHaveLeft.incrementAndGet();
        // A plugin that wakes up late must not move money after a person has settled its case.
        require(!closed, "the call is over");
    }

    Http around(Http http) {
        return request -> {
            beforeSend();
            try {
                return http.send(request);
            } catch (Http.NoAnswer e) {
                mayHaveLeft.addAndGet(e.mayHaveLeft() ? 0 : -1);
                throw e;
            }
        };
    }

    /**
     * For a plugin that threw: lets no further request leave, and returns whether one may have. The plugin may have a
     * connection that this guard never saw, so with money at stake only a plain "not sent" is believed.
     */
    boolean closeAfter(Throwable failure) {
        closed = true;
        boolean hung = failure instanceof TimeLimit.Abandoned
                && !Thread.currentThread().isInterrupted();
        boolean saysNotSent =
                failure instanceof Rejection || (failure instanceof Http.NoAnswer noAnswer && !noAnswer.mayHaveLeft());
        return mayHaveLeft.get() > 0 || hung || (movesMoney && !saysNotSent);
    }
}
