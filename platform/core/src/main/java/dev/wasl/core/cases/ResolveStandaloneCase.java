package dev.wasl.core.cases;

import static dev.wasl.core.schema.Tables.CASES;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.CaseId;
import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.store.CaseFormat;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;
import org.jooq.Condition;

/** Resolves a case that belongs to no order. Its stream has two events: its opening, and this. */
record ResolveStandaloneCase(@Override String merchant, CaseId id, Case.Resolution resolution, Caller caller)
        implements Write<Receipt> {
    @Override
    public void declare(Locks locks) {
        locks.idempotencyKey(merchant, caller);
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant, caller, () -> {
            Condition row = CASES.MERCHANT.eq(merchant).and(CASES.ID.eq(id.value()));
            Case open = CaseFormat.read(transaction
                    .sql()
                    .select(CASES.DATA)
                    .from(CASES)
                    .where(row)
                    .forNoKeyUpdate()
                    .fetchSingle(CASES.DATA));
            if (!open.wasResolvedBy(resolution)) {
                Case resolved = open.resolved(resolution);
                // At once, so that trouble later in this transaction opens a new case instead of counting on this one.
                transaction
                        .sql()
                        .update(CASES)
                        .set(CASES.STATUS, resolved.status())
                        .set(CASES.DATA, CaseFormat.write(resolved))
                        .where(row)
                        .execute();
                transaction.append(
                        StreamKey.of(merchant, id.value()), 2, new Event.CaseResolved(resolved), caller.actor());
            }
            return Receipt.of(merchant, id.value());
        });
    }
}
