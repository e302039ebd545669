package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import java.util.List;
import org.jooq.impl.DSL;

/** Reads the attempts to deliver events. */
public record DeliveryLog(Database database) {
    public Page<DeliveriesRecord> newest(String merchant, boolean onlyFailed, Page.Request page) {
        List<DeliveriesRecord> attempts = database.read(sql -> sql.selectFrom(DELIVERIES)
                .where(DELIVERIES.MERCHANT.eq(merchant), page.olderThan(DELIVERIES.ID))
                .and(onlyFailed ? DELIVERIES.OUTCOME.ne(EnumNames.of(Deliveries.Ending.DELIVERED)) : DSL.noCondition())
                .orderBy(DELIVERIES.ID.desc())
                .limit(page.toFetch())
                .fetch());
        return page.page(attempts, DeliveriesRecord::getId);
    }

    /** Oldest first. They are sorted here, since ordering by id would tempt the planner to walk the primary key. */
    public List<DeliveriesRecord> of(Order order) {
        return database.read(sql -> sql.fetch(
                        DELIVERIES,
                        DELIVERIES.MERCHANT.eq(order.merchant()),
                        DELIVERIES.STREAM.eq(order.id().value())))
                .sortAsc(DELIVERIES.ID);
    }

    public DeliveriesRecord get(String merchant, String id) {
        return database.read(
                        sql -> sql.fetchOptional(DELIVERIES, DELIVERIES.MERCHANT.eq(merchant), DELIVERIES.ID.eq(id)))
                .orElseThrow(() -> Rejection.notFound("delivery"));
    }
}
