package dev.wasl.core.payouts;

import dev.wasl.core.domain.Event;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Receipt;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import dev.wasl.core.support.Caller;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a person says of one payout.
 *
 * @param change given the locked payouts, the event to append, or nothing if the books already say so
 */
record ChangePayout(
        @Override String merchant,
        int account,
        String id,
        Caller caller,
        Function<LockedPayouts, Optional<Event.PayoutChanged>> change)
        implements Write<Receipt> {
    @Override
    public void declare(Locks locks) {
        locks.account(account);
        locks.idempotencyKey(merchant, caller);
    }

    @Override
    public Receipt apply(WriteTransaction transaction) {
        return transaction.once(merchant, caller, () -> {
            LockedPayouts payouts = new LockedPayouts(transaction, merchant, caller.actor());
            change.apply(payouts).ifPresent(payouts::append);
            return Receipt.of(merchant, id);
        });
    }
}
