package dev.wasl.testkit;

import dev.wasl.spi.call.Outcome;
import java.util.Optional;
import java.util.function.Supplier;

public final class Outcomes {
    private Outcomes() {}

    /** The value of a call that was done; any other outcome fails the test with its reason. */
    public static <T> T done(Outcome<T> outcome) {
        if (outcome instanceof Outcome.Done<T> done) {
            return done.value();
        }
        throw new AssertionError("expected the call to be done, but it was " + outcome);
    }

    static <T> Optional<T> value(Outcome<T> outcome) {
        return outcome instanceof Outcome.Done<T> done ? Optional.of(done.value()) : Optional.empty();
    }

    /** The host takes whatever a call throws, once a request has left, as unknown. */
    static <T> Outcome<T> caught(Supplier<Outcome<T>> call) {
        try {
            return call.get();
        } catch (RuntimeException e) {
            return new Outcome.Unknown<>(e.toString());
        }
    }
}
