package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.IDEMPOTENCY_KEYS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.IdempotencyKeysRecord;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.Hashes;
import dev.wasl.core.support.Rejection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A batch's idempotency keys. A key commits with its effect, and a concurrent repeat waits at the lock for it. */
final class IdempotencyKeys {
    private static final KeyedQuery<LockKey, IdempotencyKeysRecord> FIND =
            KeyedQuery.find(IDEMPOTENCY_KEYS, LockKey.columns(IDEMPOTENCY_KEYS.MERCHANT, IDEMPOTENCY_KEYS.KEY));

    private final Map<LockKey, IdempotencyKeysRecord> known = new HashMap<>();
    private final List<IdempotencyKeysRecord> added = new ArrayList<>();

    IdempotencyKeys(Pipeline pipeline, Set<LockKey> keys) {
        AdvisoryLocks.take(pipeline, keys.stream().map(LockKey::name));
        pipeline.read(FIND, keys, row -> known.put(new LockKey(row.getMerchant(), row.getKey()), row));
    }

    /** The receipt of the first request with the caller's key. */
    Optional<Receipt> receiptOf(String merchant, Caller caller) {
        return keyOf(merchant, caller).map(known::get).map(first -> {
            if (!first.getFingerprint()
                    .equals(requireNonNull(caller.idempotency()).fingerprint())) {
                throw new Rejection(
                        Rejection.Code.IDEMPOTENCY_CONFLICT, "this Idempotency-Key was used for a different request");
            }
            return new Receipt(
                    StreamKey.of(merchant, first.getStream()),
                    first.getSequence(),
                    first.getSubject(),
                    first.getChanged(),
                    null);
        });
    }

    Receipt once(String merchant, Caller caller, Supplier<Receipt> work) {
        LockKey key = keyOf(merchant, caller).orElse(null);
        if (key == null) {
            return work.get();
        }
        if (known.containsKey(key)) {
            return receiptOf(merchant, caller).orElseThrow();
        }
        Receipt receipt = work.get();
        IdempotencyKeysRecord row = new IdempotencyKeysRecord()
                .setMerchant(merchant)
                .setKey(key.name())
                .setFingerprint(requireNonNull(caller.idempotency()).fingerprint())
                .setStream(receipt.stream().id().value())
                .setSequence(receipt.sequence())
                .setSubject(receipt.subject())
                .setChanged(receipt.changed());
        known.put(key, row);
        added.add(row);
        return receipt;
    }

    void write(Writes writes) {
        writes.insert(IDEMPOTENCY_KEYS, added);
    }

    static Optional<LockKey> keyOf(String merchant, Caller caller) {
        return Optional.ofNullable(caller.idempotency())
                .map(idempotency -> new LockKey(merchant, Hashes.fingerprint(merchant + " " + idempotency.key())));
    }
}
