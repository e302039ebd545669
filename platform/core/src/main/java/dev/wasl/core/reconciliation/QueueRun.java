package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.RECONCILIATIONS;

import dev.wasl.core.schema.tables.records.ReconciliationsRecord;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;
import dev.wasl.core.support.EnumNames;
import java.time.Instant;

/** Queues a run, unless its caller's idempotency key already has one. The receipt names whichever run answers it. */
record QueueRun(RunStore store, ReconciliationsRecord run, Instant due, Caller caller) implements Write<Receipt> {
    @Override
    public String merchant() {
        return run.getMerchant();
    }

    @Override
    public void declare(Locks locks) {
        locks.idempotencyKey(merchant(), caller);
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant(), caller, () -> {
            store.insert(transaction.sql(), run, due);
            transaction
                    .sql()
                    .update(RECONCILIATIONS)
                    .set(RECONCILIATIONS.STATUS, EnumNames.of(Run.Status.QUEUED))
                    .where(
                            Runs.is(merchant(), run.getId()),
                            RECONCILIATIONS.STATUS.eq(EnumNames.of(Run.Status.READING)))
                    .execute();
            return Receipt.of(merchant(), run.getId());
        });
    }
}
