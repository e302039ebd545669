package dev.wasl.core.store;

import static dev.wasl.core.schema.Tables.PARKED_FINDINGS;
import static dev.wasl.core.schema.Tables.PAYMENT_REFERENCES;

import dev.wasl.core.database.KeyedQuery;
import dev.wasl.core.database.Pipeline;
import dev.wasl.core.database.Writes;
import dev.wasl.core.domain.OrderName;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.ParkedFindingsRecord;
import dev.wasl.core.schema.tables.records.PaymentReferencesRecord;
import dev.wasl.spi.notice.Finding;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/**
 * A batch's view of which payment each reference names, and of the findings parked under those that name none.
 *
 * <p>A reference that names no payment yet still has a row, and both parking a finding under it and linking it to a
 * payment lock that row. So whoever links it sees all that was parked before, and no notice is stranded by a race.
 */
final class References {
    private static final List<Field<?>> PARKED_KEY =
            List.of(PARKED_FINDINGS.REFERENCE, PARKED_FINDINGS.ACCOUNT_ID, PARKED_FINDINGS.MERCHANT);

    private static final KeyedQuery<ReferenceKey, PaymentReferencesRecord> FIND = KeyedQuery.find(
            PAYMENT_REFERENCES,
            ReferenceKey.columns(
                    PAYMENT_REFERENCES.REFERENCE, PAYMENT_REFERENCES.ACCOUNT_ID, PAYMENT_REFERENCES.MERCHANT));
    private static final KeyedQuery<ReferenceKey, ParkedFindingsRecord> FIND_PARKED = KeyedQuery.find(
            PARKED_FINDINGS,
            ReferenceKey.columns(PARKED_FINDINGS.REFERENCE, PARKED_FINDINGS.ACCOUNT_ID, PARKED_FINDINGS.MERCHANT));

    /** The update changes nothing, but it locks and returns the row that is there. */
    private static final KeyedQuery<PaymentReferencesRecord, PaymentReferencesRecord> LOCK = KeyedQuery.insert(
            PAYMENT_REFERENCES,
            insert -> insert.onConflict(
                            PAYMENT_REFERENCES.REFERENCE, PAYMENT_REFERENCES.ACCOUNT_ID, PAYMENT_REFERENCES.MERCHANT)
                    .doUpdate()
                    .set(PAYMENT_REFERENCES.PAYMENT_ID, PAYMENT_REFERENCES.PAYMENT_ID));

    record Owner(String merchant, OrderName order, PaymentId payment) {}

    /** A finding with the notice that it came from. */
    record Sourced(String notice, Finding finding) {}

    private final Map<ReferenceKey, Owner> owners = new HashMap<>();
    private final Map<ReferenceKey, Map<String, Finding>> parked = new HashMap<>();
    private final Map<ReferenceKey, Owner> linked = new TreeMap<>();
    private final Set<ReferenceKey> unparked = new TreeSet<>();
    private final Map<ReferenceKey, Map<String, Finding>> newlyParked = new HashMap<>();

    /** {@code readOnly} are looked up but never linked or parked under. */
    References(Pipeline pipeline, Set<ReferenceKey> needed, Set<ReferenceKey> readOnly) {
        pipeline.read(FIND, Stream.concat(needed.stream(), readOnly.stream()).toList(), this::remember)
                .flush();

        Set<ReferenceKey> locked = new HashSet<>();
        Set<ReferenceKey> next = new TreeSet<>(needed);
        next.removeAll(owners.keySet());
        // A parked finding can name further references. Taking those out of order is rare, and a deadlock is retried.
        while (!next.isEmpty()) {
            locked.addAll(next);
            next = lockAndReadParked(pipeline, next);
            next.removeAll(locked);
            next.removeAll(owners.keySet());
        }
    }

    private Set<ReferenceKey> lockAndReadParked(Pipeline pipeline, Set<ReferenceKey> unlinked) {
        List<PaymentReferencesRecord> rows =
                unlinked.stream().map(key -> row(key, null)).toList();
        pipeline.read(LOCK, rows, this::remember);

        Set<ReferenceKey> further = new TreeSet<>();
        pipeline.read(FIND_PARKED, unlinked, row -> {
            ReferenceKey key = new ReferenceKey(row.getReference(), row.getAccountId(), row.getMerchant());
            Finding finding = FindingFormat.read(row.getFinding());
            parked.computeIfAbsent(key, any -> new LinkedHashMap<>()).put(row.getNoticeId(), finding);
            finding.references().forEach(reference -> further.add(key.sibling(reference)));
        });
        pipeline.flush();
        return further;
    }

    private void remember(PaymentReferencesRecord row) {
        if (row.getPaymentId() != null) {
            owners.put(
                    new ReferenceKey(row.getReference(), row.getAccountId(), row.getMerchant()),
                    new Owner(row.getMerchant(), new OrderName(row.getOrderName()), new PaymentId(row.getPaymentId())));
        }
    }

    Optional<Owner> owner(ReferenceKey reference) {
        return Optional.ofNullable(owners.get(reference));
    }

    Collection<Owner> owners() {
        return owners.values();
    }

    List<Map.Entry<ReferenceKey, Finding>> parked() {
        List<Map.Entry<ReferenceKey, Finding>> all = new ArrayList<>();
        parked.forEach((key, findings) -> findings.values().forEach(finding -> all.add(Map.entry(key, finding))));
        return all;
    }

    /** Links those that are free, and returns the findings that waited for them or for what those findings name. */
    List<Sourced> link(Collection<ReferenceKey> references, Owner owner) {
        Set<Sourced> released = new LinkedHashSet<>();
        Deque<ReferenceKey> toLink = new ArrayDeque<>(references);
        while (!toLink.isEmpty()) {
            ReferenceKey key = toLink.remove();
            if (owners.putIfAbsent(key, owner) == null) {
                linked.put(key, owner);
                newlyParked.remove(key);
                parked.getOrDefault(key, Map.of()).forEach((notice, finding) -> {
                    unparked.add(key);
                    released.add(new Sourced(notice, finding));
                    finding.references().forEach(reference -> toLink.add(key.sibling(reference)));
                });
            }
        }
        return List.copyOf(released);
    }

    void park(RawNotice rawNotice, Finding finding) {
        for (String reference : finding.references()) {
            for (Map<ReferenceKey, Map<String, Finding>> all : List.of(parked, newlyParked)) {
                all.computeIfAbsent(rawNotice.reference(reference), any -> new LinkedHashMap<>())
                        .merge(rawNotice.id(), finding, References::merged);
            }
        }
    }

    /** One notice can hold several findings for one reference. */
    private static Finding merged(Finding one, Finding other) {
        return Finding.of(
                Stream.concat(one.references().stream(), other.references().stream())
                        .toList(),
                Stream.concat(one.facts().stream(), other.facts().stream())
                        .distinct()
                        .toList());
    }

    void write(Writes writes, Instant now) {
        List<PaymentReferencesRecord> links = new ArrayList<>();
        linked.forEach((key, owner) -> links.add(row(key, owner)));
        writes.upsert(PAYMENT_REFERENCES, links, PAYMENT_REFERENCES.PAYMENT_ID, PAYMENT_REFERENCES.ORDER_NAME);
        writes.delete(
                PARKED_FINDINGS,
                unparked.stream()
                        .map(key -> new ParkedFindingsRecord()
                                .setReference(key.reference())
                                .setAccountId(key.account())
                                .setMerchant(key.merchant()))
                        .toList(),
                PARKED_KEY);
        List<ParkedFindingsRecord> waiting = new ArrayList<>();
        newlyParked.forEach(
                (key, findings) -> findings.forEach((notice, finding) -> waiting.add(new ParkedFindingsRecord()
                        .setReference(key.reference())
                        .setAccountId(key.account())
                        .setMerchant(key.merchant())
                        .setNoticeId(notice)
                        .setFinding(FindingFormat.write(finding))
                        .setReported(false)
                        .setParkedAt(now))));
        writes.upsert(PARKED_FINDINGS, waiting, PARKED_FINDINGS.FINDING);
    }

    private static PaymentReferencesRecord row(ReferenceKey key, @Nullable Owner owner) {
        return new PaymentReferencesRecord()
                .setReference(key.reference())
                .setAccountId(key.account())
                .setMerchant(key.merchant())
                .setPaymentId(owner == null ? null : owner.payment().value())
                .setOrderName(owner == null ? null : owner.order().value());
    }
}
