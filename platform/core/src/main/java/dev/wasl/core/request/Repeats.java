package dev.wasl.core.request;

import java.util.Optional;
import java.util.function.Supplier;

/** A short memory of answers that are committed. It may forget at any time, so no result can depend on it. */
@FunctionalInterface
public interface Repeats {
    Repeats NONE = identity -> Memo.NONE;

    /** The identity is the same only for a true repeat, and holds a secret of its sender's. Ask before the commit. */
    Memo of(Supplier<String> identity);

    interface Memo {
        Memo NONE = new Memo() {
            @Override
            public Optional<byte[]> recall() {
                return Optional.empty();
            }

            @Override
            public void remember(byte[] answer) {}
        };

        Optional<byte[]> recall();

        /** Only after the commit. It never waits. */
        void remember(byte[] answer);
    }
}
