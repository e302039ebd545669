package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.PAYOUTS;

import dev.wasl.core.domain.Payout;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.store.Locks;
import dev.wasl.core.store.Write;
import dev.wasl.core.store.WriteTransaction;
import java.time.ZoneId;
import java.util.List;
import java.util.SortedMap;

/**
 * Marks the payouts that a bank statement shows as deposited. The result pairs the places of credits with their payouts
 * as they were before.
 *
 * @param credits oldest first, and at least one
 */
record TickDeposits(
        @Override String merchant,
        ZoneId zone,
        List<Integer> accounts,
        String bank,
        List<BankCredit> credits,
        String actor)
        implements Write<SortedMap<Integer, Payout>> {
    private static final int DAYS_SEARCHED = 60;

    @Override
    public void declare(Locks locks) {
        accounts.forEach(locks::account);
    }

    @Override
    public SortedMap<Integer, Payout> apply(WriteTransaction transaction) {
        LockedPayouts payouts = new LockedPayouts(transaction, merchant, actor);
        List<Payout> candidates = payouts.find(
                LockedPayouts.stands(),
                PAYOUTS.ACCOUNT_ID.in(accounts),
                PAYOUTS.SENT_AT.ge(new MerchantDay(credits.get(0).date(), zone)
                        .plus(-DAYS_SEARCHED)
                        .start()),
                PAYOUTS.SENT_AT.lt(
                        new MerchantDay(credits.get(credits.size() - 1).date(), zone)
                                .plus(DAYS_SEARCHED)
                                .start()));
        SortedMap<Integer, Payout> matches = DepositMatching.match(bank, credits, candidates, zone);
        matches.forEach((place, payout) -> {
            if (payout.status() == Payout.Status.IN_TRANSIT) {
                payouts.append(payout.deposited(new Payout.Deposit(
                        bank, Payouts.timeOn(credits.get(place).date(), zone, transaction.now()))));
            }
        });
        return matches;
    }
}
