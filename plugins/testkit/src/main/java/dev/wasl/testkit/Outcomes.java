package dev.wasl.testkit;

import dev.wasl.spi.call.Outcome;

public final class Outcomes {
    private Outcomes() {}

    /** The value of a call that was done; any other outcome fails the test with its reason. */
    public static <T> T done(Outcome<T> outcome) {
        if (outcome instanceof Outcome.Done<T> done) {
            return done.value();
        }
        throw new AssertionError("expected the call to be done, but it was " + outcome);
    }
}
