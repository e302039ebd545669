package dev.wasl.core.restore;

import static dev.wasl.core.schema.Tables.DATABASE_LINEAGE;
import static dev.wasl.core.schema.Tables.MERCHANTS;
import static dev.wasl.core.schema.Tables.REFUNDS;

import dev.wasl.core.cases.Case;
import dev.wasl.core.cases.Incident;
import dev.wasl.core.database.Database;
import dev.wasl.core.history.Stories;
import dev.wasl.core.order.Order;
import dev.wasl.core.order.Refund;
import dev.wasl.core.rules.Command;
import dev.wasl.core.schema.tables.records.RefundsRecord;
import dev.wasl.core.text.Names;
import dev.wasl.core.thread.Batcher;
import dev.wasl.core.write.Writer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.impl.DSL;

/** Makes a recorded restore visible at once: in the status of refunds, and in a case for each merchant. */
public final class Recovery {
    private static final List<String> MAY_YET_BE_SENT = Stream.of(
                    Refund.Status.QUEUED, Refund.Status.SENT, Refund.Status.UNKNOWN)
            .map(Names::of)
            .toList();

    private final Database database;
    private final Restores restores;
    private final Stories stories;
    private final Writer writer;

    public Recovery(Database database, Restores restores, Stories stories, Writer writer) {
        this.database = database;
        this.restores = restores;
        this.stories = stories;
        this.writer = writer;
    }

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
            Order order = stories.load(row.getMerchant(), row.getOrderId()).order();
            if (!order.refund(row.getId()).orElseThrow().requestedAt().isAfter(restoredAt)) {
                writer.apply(order, new Command.DoubtRefund(row.getId()));
                unknown.add(row.getId());
            }
        }
        String summary = "The database was restored or failed over by " + restoredAt
                + ", and may lack all that happened since its backup."
                + " Reconcile those days, and look at the gateway before you refund an older payment.";
        for (String merchant :
                database.read(sql -> sql.fetchValues(DSL.select(MERCHANTS.ID).from(MERCHANTS)))) {
            Batcher.await(writer.raise(
                    merchant,
                    new Incident(Case.Kind.RECONCILIATION, "restore/" + restoredAt, summary, null, null, true)));
        }
        database.write(sql -> sql.update(DATABASE_LINEAGE)
                .set(DATABASE_LINEAGE.RECOVERED_AT, restoredAt)
                .execute());
        return unknown;
    }
}
