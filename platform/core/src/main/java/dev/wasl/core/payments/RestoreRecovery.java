package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.DATABASE_LINEAGE;
import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.cases.Alerts;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.domain.OperationCommands;
import dev.wasl.core.domain.OperationId;
import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.StreamId;
import dev.wasl.core.jobs.Outbox;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.store.OrderReader;
import dev.wasl.core.store.RestoreCases;
import dev.wasl.core.store.Restores;
import dev.wasl.core.store.Writer;
import dev.wasl.core.support.EnumNames;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Makes a recorded restore visible at once: in the status of refunds, and in a case for each merchant. */
public record RestoreRecovery(
        Database database, Restores restores, OrderReader orderReader, Writer writer, Alerts alerts, Outbox outbox) {
    private static final List<String> MAY_YET_BE_SENT = Stream.of(
                    OperationState.Status.QUEUED, OperationState.Status.SENT, OperationState.Status.UNKNOWN)
            .map(EnumNames::of)
            .toList();

    /** Looks for a restore, and finishes one whose recovery no host or command has finished. */
    public void runIfDue() {
        restores.latest()
                .filter(at ->
                        !database.read(sql -> sql.fetchExists(DATABASE_LINEAGE, DATABASE_LINEAGE.RECOVERED_AT.ge(at))))
                .ifPresent(at -> run());
    }

    /** Returns the ids of the refunds that are now unknown. It is safe to run again. */
    public List<String> run() {
        Instant restoredAt = restores.latest().orElseThrow();
        List<String> unknown = new ArrayList<>();
        for (RefundsRecord row : database.read(sql -> sql.fetch(REFUNDS, REFUNDS.STATUS.in(MAY_YET_BE_SENT)))) {
            Order order = orderReader
                    .load(row.getMerchant(), new StreamId(row.getOrderId()))
                    .order();
            if (!order.refund(new OperationId(row.getId()))
                    .orElseThrow()
                    .state()
                    .requestedAt()
                    .isAfter(restoredAt)) {
                writer.commit(order, new OperationCommands.MarkUnknownAfterRestore(new OperationId(row.getId())));
                unknown.add(row.getId());
            }
        }
        NewCase restore = RestoreCases.about(restoredAt);
        writer.openCases(
                database.read(sql ->
                        sql.fetchValues(DSL.select(MERCHANTS.ID).from(MERCHANTS).orderBy(MERCHANTS.ID))),
                restore);
        outbox.enqueue(alerts.announceRestore(restore));
        database.write(sql -> sql.update(DATABASE_LINEAGE)
                .set(DATABASE_LINEAGE.RECOVERED_AT, restoredAt)
                .execute());
        return unknown;
    }
}
