package dev.wasl.spi.call;

import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How a call ended. When in doubt it is {@link Unknown}: that costs a person a minute, and a wrong guess costs money. */
public sealed interface Outcome<T> {
    record Done<T>(T value) implements Outcome<T> {}

    /**
     * The gateway certainly did not do it, and would not if asked again.
     *
     * @param unauthorized whether it refused the account's credentials, which opens a case
     */
    record Refused<T>(String reason, boolean unauthorized) implements Outcome<T> {
        public Refused(String reason) {
            this(reason, false);
        }
    }

    /**
     * The gateway certainly did not do it, and may if asked again.
     *
     * @param unauthorized whether it refused the account's credentials, which opens a case
     */
    record TryLater<T>(String reason, @Nullable Duration retryAfter, boolean unauthorized) implements Outcome<T> {
        public TryLater(String reason, @Nullable Duration retryAfter) {
            this(reason, retryAfter, false);
        }
    }

    /** The gateway may have done it. */
    record Unknown<T>(String reason) implements Outcome<T> {}

    /** Goes on from a call that was done; any other outcome passes through. */
    @SuppressWarnings("unchecked") // Only Done holds a T.
    default <U> Outcome<U> then(Function<T, Outcome<U>> next) {
        return this instanceof Done<T> done ? next.apply(done.value()) : (Outcome<U>) this;
    }

    /** For a read that follows a request which may have moved money: if the read fails, the whole call is unknown. */
    default Outcome<T> orUnknown() {
        if (this instanceof Refused<T> refused) {
            return new Unknown<>(refused.reason());
        }
        return this instanceof TryLater<T> later ? new Unknown<>(later.reason()) : this;
    }

    default <U> Outcome<U> map(Function<T, U> translate) {
        return then(value -> new Done<>(translate.apply(value)));
    }
}
