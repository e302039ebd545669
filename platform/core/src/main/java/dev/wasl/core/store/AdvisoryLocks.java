package dev.wasl.core.store;

import dev.wasl.core.database.Pipeline;
import java.util.stream.Stream;

/** Locks on what may have no row yet, so that a refused request leaves none. Two with one number merely take turns. */
final class AdvisoryLocks {
    private AdvisoryLocks() {}

    /** Each is a hash in hexadecimal. They are held until the transaction ends. */
    static void take(Pipeline pipeline, Stream<String> fingerprints) {
        Long[] locks = fingerprints
                .map(fingerprint -> Long.parseUnsignedLong(fingerprint.substring(0, 16), 16))
                .sorted()
                .toArray(Long[]::new);
        if (locks.length > 0) {
            pipeline.run("select count(pg_advisory_xact_lock(lock)) from unnest(?::int8[]) lock", (Object) locks);
        }
    }
}
