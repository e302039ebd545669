package dev.wasl.core.support;

import java.util.Optional;
import java.util.function.Supplier;

/** A short memory of answers that are committed. It may forget at any time, so no result can depend on it. */
@FunctionalInterface
public interface ResponseCache {
    ResponseCache NONE = identity -> Entry.NONE;

    /** The identity is the same only for a true repeat, and holds a secret of its sender's. Ask before the commit. */
    Entry of(Supplier<String> identity);

    interface Entry {
        Entry NONE = new Entry() {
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
