package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.PAYOUTS;

import dev.wasl.core.domain.Event;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.domain.StreamKey;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.core.store.PayoutFormat;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.EnumNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/** A merchant's payouts within one transaction, which has locked their accounts. */
final class LockedPayouts {
    private final WriteTransaction transaction;
    private final String merchant;
    private final String actor;
    private final Map<String, Integer> sequences = new HashMap<>();

    LockedPayouts(WriteTransaction transaction, String merchant, String actor) {
        this.transaction = transaction;
        this.merchant = merchant;
        this.actor = actor;
    }

    /** As they were before this transaction, oldest first. */
    List<Payout> find(Condition... conditions) {
        List<PayoutsRecord> rows = transaction
                .sql()
                .selectFrom(PAYOUTS)
                .where(conditions)
                .and(PAYOUTS.MERCHANT.eq(merchant))
                .orderBy(PAYOUTS.SENT_AT, PAYOUTS.ID)
                .fetch();
        rows.forEach(row -> sequences.putIfAbsent(row.getId(), row.getSequence()));
        return rows.stream().map(PayoutFormat::read).toList();
    }

    /** Returns the payout after the change. */
    Payout append(Event.PayoutChanged change) {
        String id = change.payout().id();
        transaction.append(StreamKey.of(merchant, id), sequences.merge(id, 1, Integer::sum), change, actor);
        return change.payout();
    }

    static Condition is(Payout.Status status) {
        return PAYOUTS.STATUS.eq(DSL.inline(EnumNames.of(status)));
    }

    static Condition stands() {
        return PAYOUTS.STATUS.ne(DSL.inline(EnumNames.of(Payout.Status.CANCELLED)));
    }
}
