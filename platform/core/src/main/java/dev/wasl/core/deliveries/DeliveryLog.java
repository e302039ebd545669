package dev.wasl.core.deliveries;

import static dev.wasl.core.schema.Tables.DELIVERIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.schema.tables.records.DeliveriesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.core.support.Sort;
import java.time.Instant;
import java.util.List;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** Reads the attempts to deliver events. */
public record DeliveryLog(Database database) {
    /** @param number 1 for the first attempt at this event and endpoint */
    public record Attempt(
            String merchant,
            String id,
            String eventId,
            String eventType,
            StreamId stream,
            int sequence,
            String endpoint,
            int number,
            String outcome,
            String response,
            Instant at) {
        static Attempt of(DeliveriesRecord row) {
            return new Attempt(
                    row.getMerchant(),
                    row.getId(),
                    row.getEventId(),
                    row.getEventType(),
                    new StreamId(row.getStream()),
                    row.getSequence(),
                    row.getEndpoint(),
                    row.getAttempt(),
                    row.getOutcome(),
                    row.getAnswer(),
                    row.getAttemptedAt());
        }

        public boolean isDelivered() {
            return outcome.equals(DELIVERED);
        }
    }

    private static final String DELIVERED = EnumNames.of(Deliveries.Status.DELIVERED);

    public Page<Attempt> newest(String merchant, boolean onlyFailed, Page.Request page) {
        Condition wanted =
                DELIVERIES.MERCHANT.eq(merchant).and(onlyFailed ? DELIVERIES.OUTCOME.ne(DELIVERED) : DSL.noCondition());
        return database.read(sql -> page.fetch(sql.selectFrom(DELIVERIES).where(wanted), DELIVERIES.ID, Sort.NEWEST))
                .map(Attempt::of);
    }

    /** Oldest first. They are sorted here, since ordering by id would tempt the planner to walk the primary key. */
    public List<Attempt> of(Order order) {
        Condition ofOrder = DELIVERIES.STREAM.eq(order.id().value());
        return database.read(sql -> sql.fetch(DELIVERIES, DELIVERIES.MERCHANT.eq(order.merchant()), ofOrder))
                .sortAsc(DELIVERIES.ID)
                .map(Attempt::of);
    }

    /** To the same endpoint, or to any if that one is gone. */
    public boolean wasDeliveredAfter(Attempt attempt, boolean endpointIsGone) {
        return database.read(sql -> sql.fetchExists(
                DELIVERIES,
                DELIVERIES.STREAM.eq(attempt.stream().value()),
                DELIVERIES.MERCHANT.eq(attempt.merchant()),
                DELIVERIES.EVENT_ID.eq(attempt.eventId()),
                endpointIsGone ? DSL.noCondition() : DELIVERIES.ENDPOINT.eq(attempt.endpoint()),
                DELIVERIES.OUTCOME.eq(DELIVERED),
                DELIVERIES.ATTEMPTED_AT.ge(attempt.at())));
    }

    public Attempt get(String merchant, String id) {
        return database.read(
                        sql -> sql.fetchOptional(DELIVERIES, DELIVERIES.MERCHANT.eq(merchant), DELIVERIES.ID.eq(id)))
                .map(Attempt::of)
                .orElseThrow(() -> Rejection.notFound("delivery"));
    }
}
