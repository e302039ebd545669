package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Condition;

public record Entries(Database database) {
    /** In the order in which they were booked, and then the fees, which lie outside the order's stream. */
    public List<EntriesRecord> of(Order order, PaymentId payment) {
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
                        .fetch()
                        .stream())
                .toList());
    }
}
