package dev.wasl.core.store;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.PaymentDetailsRecord;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Orders that began with a payment on this host a moment ago, so that opening its checkout and answering its request
 * need no read. They lack what another host has added in the last second, so no money may depend on them.
 */
final class NewOrders {
    private static final int MAX_BYTES = 8 << 20;
    private static final int BYTES_BESIDE_METADATA = 2000;

    record Entry(EventStream history, PaymentDetailsRecord details) {
        int bytes() {
            return BYTES_BESIDE_METADATA
                    + (details.getMetadata() == null
                            ? 0
                            : 2 * details.getMetadata().data().length());
        }
    }

    private final Cache<PaymentId, Entry> byPayment = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofSeconds(1))
            .maximumWeight(MAX_BYTES)
            .<PaymentId, Entry>weigher((payment, entry) -> entry.bytes())
            .executor(Runnable::run)
            .build();

    void remember(Commit commit) {
        for (StoredEvent event : commit.events()) {
            PaymentId payment = event.event().payment();
            if (payment == null) {
                continue;
            }
            PaymentDetailsRecord details = commit.newDetails().get(payment);
            if (event.sequence() == 1 && details != null) {
                byPayment.put(payment, new Entry(new EventStream(event.stream(), List.of(event)), details));
            } else {
                byPayment
                        .asMap()
                        .computeIfPresent(
                                payment, (any, entry) -> opensCheckout(entry, event) ? extended(entry, event) : null);
            }
        }
    }

    /** After any event but the checkout's opening, the database is read. */
    private static boolean opensCheckout(Entry entry, StoredEvent event) {
        return event.type() == EventType.CHECKOUT_OPENED
                && event.sequence() == entry.history().events().size() + 1;
    }

    private static Entry extended(Entry entry, StoredEvent event) {
        return new Entry(
                new EventStream(
                        event.stream(),
                        Stream.concat(entry.history().events().stream(), Stream.of(event))
                                .toList()),
                entry.details());
    }

    Optional<Entry> find(String merchant, PaymentId payment) {
        return Optional.ofNullable(byPayment.getIfPresent(payment))
                .filter(entry -> entry.history().stream().merchant().equals(merchant));
    }
}
