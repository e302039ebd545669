package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.EVENTS;
import static dev.wasl.core.schema.Tables.ORDERS;
import static dev.wasl.core.schema.Tables.PAYMENTS;
import static dev.wasl.core.schema.Tables.PAYMENT_DETAILS;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.EventType;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.PaymentSpec;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.schema.tables.records.EventsRecord;
import dev.wasl.core.store.EventFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.QuantifiedSelect;
import org.jooq.Record1;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Why some entries were booked, read for all of them at once. */
final class EntryOrigins {
    /** The events that carry a person's reason. No other is read, since a batch of fees is large. */
    private static final List<String> WITH_A_REASON = Stream.of(
                    EventType.WALLET_TRANSFERRED,
                    EventType.WALLET_ADJUSTED,
                    EventType.REFUND_STARTED,
                    EventType.REFUND_SUCCEEDED,
                    EventType.REFUND_FAILED)
            .map(EventType::code)
            .toList();

    /** @param counterparty the other wallet of a transfer */
    record Origin(
            @Nullable String order,
            @Nullable String provider,
            @Nullable String customer,
            @Nullable String counterparty,
            @Nullable String reason,
            @Nullable String actor) {}

    private static final Origin NONE = new Origin(null, null, null, null, null, null);

    private final Map<String, Origin> byPayment;
    private final Map<List<Object>, EventsRecord> events = new HashMap<>();

    EntryOrigins(DSLContext sql, String merchant, List<EntriesRecord> entries) {
        Field<String> provider = DSL.choose(PAYMENTS.ACCOUNT_ID)
                .when(PaymentSpec.NO_ACCOUNT, "wallet")
                .when(PaymentSpec.OUTSIDE, LedgerAccount.OUTSIDE)
                .otherwise(ACCOUNTS.PROVIDER);
        byPayment = sql.select(PAYMENTS.ID, ORDERS.NAME, provider, PAYMENT_DETAILS.NAME)
                .from(PAYMENTS)
                .join(ORDERS)
                .on(ORDERS.MERCHANT.eq(merchant), ORDERS.ID.eq(PAYMENTS.ORDER_ID))
                .leftJoin(ACCOUNTS)
                .on(ACCOUNTS.ID.eq(PAYMENTS.ACCOUNT_ID))
                .leftJoin(PAYMENT_DETAILS)
                .on(PAYMENT_DETAILS.MERCHANT.eq(merchant), PAYMENT_DETAILS.PAYMENT_ID.eq(PAYMENTS.ID))
                .where(PAYMENTS.MERCHANT.eq(merchant), PAYMENTS.ID.eq(anyOf(entries, EntriesRecord::getPaymentId)))
                .fetchMap(PAYMENTS.ID, row -> new Origin(row.value2(), row.value3(), row.value4(), null, null, null));
        sql.fetch(
                        EVENTS,
                        EVENTS.STREAM.eq(anyOf(entries, EntriesRecord::getStream)),
                        EVENTS.MERCHANT.eq(merchant),
                        EVENTS.TYPE.in(WITH_A_REASON))
                .forEach(event -> events.put(List.of(event.getStream(), event.getSequence()), event));
    }

    Origin of(EntriesRecord entry) {
        Origin payment = byPayment.getOrDefault(entry.getPaymentId(), NONE);
        EventsRecord row = events.get(List.<Object>of(entry.getStream(), entry.getSequence()));
        if (row == null) {
            return payment;
        }
        Event event = EventFormat.read(row.getType(), row.getVersion(), row.getData());
        if (event instanceof Event.OfWallets change) {
            String other = change.changes().keySet().stream()
                    .filter(wallet -> !wallet.equals(entry.getWallet()))
                    .findFirst()
                    .orElse(null);
            return new Origin(null, null, null, other, change.reason(), row.getActor());
        }
        return new Origin(
                payment.order(),
                payment.provider(),
                payment.customer(),
                null,
                ((Event.OfRefund) event).refund().reason(),
                row.getActor());
    }

    private static QuantifiedSelect<Record1<String>> anyOf(
            List<EntriesRecord> entries, Function<EntriesRecord, String> column) {
        return DSL.any(
                entries.stream().map(column).filter(Objects::nonNull).distinct().toArray(String[]::new));
    }
}
