package dev.wasl.spi.call;

import dev.wasl.spi.Money;

/**
 * For a gateway that cannot be asked what became of a request, and undoes it instead.
 *
 * <p>Before a request that moves money, the host commits its {@linkplain #trace trace}, and the call finds that in
 * {@link Account#dispatch}. If the outcome is unknown, or the host dies, what follows depends on the request's resend
 * window. With one, it is repeated under the same trace. With none it is never sent again: the host reverses it until the
 * gateway acknowledges, and only then counts it as failed. An answer that comes meanwhile is kept, and not booked.
 */
public interface Reversals<S> {

    /**
     * Names a request that is about to be sent, with all that its reversal must quote. It is stored for good, so it holds
     * no token, and at most 100 characters. Nothing that moves money may leave here, but it is the place to connect: if
     * this is not done, the request stays queued.
     */
    Outcome<String> trace(Account<S> account);

    /**
     * Undoes {@link Dispatch#original}, which was for this amount. Every outcome but done has it repeated under the same
     * trace, without end. A person is told after an hour.
     */
    Outcome<Result> reverse(Account<S> account, Money amount);

    enum Result {
        REVERSED,
        /** The reversal may have overtaken its original, so the host sends a new one if that is approved late. */
        NOTHING_TO_REVERSE
    }
}
