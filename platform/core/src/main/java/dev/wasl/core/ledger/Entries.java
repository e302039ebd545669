package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;

/** Reads a payment's ledger entries. */
public record Entries(Database database) {
    /** @param sequence of the event that booked it */
    public record Entry(
            int sequence, String kind, String debit, String credit, Money amount, Instant bookedAt, boolean isFee) {
        private static Entry of(EntriesRecord row) {
            return new Entry(
                    row.getSequence(),
                    row.getKind(),
                    row.getDebit(),
                    row.getCredit(),
                    Money.of(row.getAmount(), row.getCurrency()),
                    row.getBookedAt(),
                    row.getFeeId() != null);
        }
    }

    /** In the order in which they were booked, and then the fees, which lie outside the order's stream. */
    public List<Entry> of(Order order, PaymentId payment) {
        Condition ofPayment = ENTRIES.MERCHANT.eq(order.merchant()).and(ENTRIES.PAYMENT_ID.eq(payment.value()));
        List<String> charges = order.chargesOf(payment).stream()
                .map(charge -> charge.key().id())
                .toList();
        return database.read(sql -> Stream.of(
                        ENTRIES.STREAM.eq(order.id().value()),
                        ENTRIES.FEE_ID.isNotNull().and(ENTRIES.TRANSACTION_ID.in(charges)))
                .flatMap(where -> sql
                        .selectFrom(ENTRIES)
                        .where(ofPayment, where)
                        .orderBy(ENTRIES.STREAM, ENTRIES.SEQUENCE, ENTRIES.LEG)
                        .fetch(Entry::of)
                        .stream())
                .toList());
    }
}
