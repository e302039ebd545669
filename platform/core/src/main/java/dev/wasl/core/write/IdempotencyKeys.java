package dev.wasl.core.write;

import static dev.wasl.core.schema.Tables.IDEMPOTENCY_KEYS;
import static java.util.Objects.requireNonNull;

import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Query;
import dev.wasl.core.database.Writes;
import dev.wasl.core.request.Refusal;
import dev.wasl.core.schema.tables.records.IdempotencyKeysRecord;
import dev.wasl.core.text.Hashes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A batch's idempotency keys. A key commits with its effect, and a concurrent repeat waits at the lock for it. */
final class IdempotencyKeys {
    private final Map<Name, IdempotencyKeysRecord> known = new HashMap<>();
    private final List<IdempotencyKeysRecord> added = new ArrayList<>();

    IdempotencyKeys(Pipeline pipeline, List<Input> inputs) {
        Set<Name> keys = new HashSet<>();
        for (Input input : inputs) {
            if (input instanceof Input.Asked asked) {
                keyOf(asked).ifPresent(keys::add);
            }
        }
        if (!keys.isEmpty()) {
            // Advisory, so that a refused request leaves no row. Two keys with one number merely take turns.
            Long[] locks = keys.stream()
                    .map(key -> Long.parseUnsignedLong(key.name().substring(0, 16), 16))
                    .sorted()
                    .toArray(Long[]::new);
            pipeline.run("select count(pg_advisory_xact_lock(lock)) from unnest(?::int8[]) lock", (Object) locks);
            pipeline.read(
                    Query.find(
                            IDEMPOTENCY_KEYS,
                            List.of(IDEMPOTENCY_KEYS.MERCHANT, IDEMPOTENCY_KEYS.KEY),
                            Name.keys(keys)),
                    row -> known.put(new Name(row.getMerchant(), row.getKey()), row));
        }
    }

    /** Where the first answer to this key is to be found, if there was one. */
    Optional<IdempotencyKeysRecord> earlier(Input.Asked asked) {
        Optional<IdempotencyKeysRecord> earlier = keyOf(asked).map(known::get);
        if (earlier.isPresent()
                && !earlier.get()
                        .getFingerprint()
                        .equals(requireNonNull(asked.caller().idempotency()).fingerprint())) {
            throw new Refusal(
                    Refusal.Code.IDEMPOTENCY_CONFLICT, "this Idempotency-Key was used for a different request");
        }
        return earlier;
    }

    void remember(Input.Asked asked, Result.Receipt receipt) {
        keyOf(asked).ifPresent(key -> {
            IdempotencyKeysRecord row = new IdempotencyKeysRecord(
                    key.merchant(),
                    key.name(),
                    requireNonNull(asked.caller().idempotency()).fingerprint(),
                    receipt.order().id(),
                    receipt.order().sequence(),
                    receipt.subject(),
                    receipt.changed());
            known.put(key, row);
            added.add(row);
        });
    }

    void write(Writes writes) {
        writes.insert(IDEMPOTENCY_KEYS, added);
    }

    private static Optional<Name> keyOf(Input.Asked asked) {
        return Optional.ofNullable(asked.caller().idempotency())
                .map(idempotency ->
                        new Name(asked.merchant(), Hashes.fingerprint(asked.merchant() + " " + idempotency.key())));
    }
}
