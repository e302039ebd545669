package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.order.Order;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import java.util.List;

public record Entries(Database database) {
    /** In the order in which they were booked. */
    public List<EntriesRecord> of(Order order, String payment) {
        return database.read(sql -> sql.selectFrom(ENTRIES)
                .where(
                        ENTRIES.MERCHANT.eq(order.merchant()),
                        ENTRIES.STREAM.eq(order.id()),
                        ENTRIES.PAYMENT_ID.eq(payment))
                .orderBy(ENTRIES.SEQUENCE, ENTRIES.LEG)
                .fetch());
    }
}
