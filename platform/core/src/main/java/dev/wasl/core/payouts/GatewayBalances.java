package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.store.LedgerSums.SUMS;

import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.ledger.MerchantDay;
import dev.wasl.core.ledger.TrialBalances;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.EnumNames;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Currency;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** What each gateway still owes at the end of a day, and since when. */
public record GatewayBalances(TrialBalances ledger) {
    @Schema(description = "One gateway account's money in one currency at the end of a day, in minor units.")
    public record GatewayBalance(
            String provider,
            boolean simulated,
            Currency currency,

            @Schema(description = "Taken and not yet paid out. Negative if more was paid out than Wasl knows of.")
            long owed,

            @Schema(description = "The day of the oldest money in that, if payouts pay the oldest first.") @Nullable
            LocalDate since,

            @Schema(description = "Paid out, and not yet seen at the bank.")
            long inTransit) {}

    private record Key(int account, String provider, boolean simulated, String currency) {}

    /**
     * @param payouts the part of {@code owed} that payouts and their failures make
     * @param gross what came in, before anything went out
     */
    private record Day(Instant start, long owed, long payouts, long gross, long inTransit) {}

    public List<GatewayBalance> on(Merchant merchant, LocalDate date) {
        Field<Long> owed = growth(SUMS.DEBIT.like("gateway:%"), SUMS.CREDIT.like("gateway:%"));
        Condition isPayout = SUMS.KIND.eq(EnumNames.of(Posting.Kind.PAYOUT));
        Field<Long> payouts = DSL.when(isPayout, owed).otherwise(0L);
        Field<Long> gross = DSL.when(isPayout.not().and(SUMS.DEBIT.like("gateway:%")), SUMS.AMOUNT)
                .otherwise(0L);
        Field<Long> inTransit = growth(
                SUMS.DEBIT.eq(LedgerAccount.PAYOUTS_IN_TRANSIT), SUMS.CREDIT.eq(LedgerAccount.PAYOUTS_IN_TRANSIT));
        Map<Key, List<Day>> accounts = ledger.readUntil(
                merchant,
                new MerchantDay(date, merchant.zone()).end(),
                (sql, sums) -> sql
                        .select(
                                ACCOUNTS.ID,
                                ACCOUNTS.PROVIDER,
                                ACCOUNTS.SIMULATED,
                                SUMS.CURRENCY,
                                SUMS.STARTS_AT,
                                total(owed),
                                total(payouts),
                                total(gross),
                                total(inTransit))
                        .from(sums)
                        .join(ACCOUNTS)
                        .on(ACCOUNTS.ID.eq(SUMS.ACCOUNT_ID))
                        .groupBy(ACCOUNTS.ID, SUMS.CURRENCY, SUMS.STARTS_AT)
                        .orderBy(ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, SUMS.CURRENCY, SUMS.STARTS_AT.desc())
                        .fetch()
                        .stream()
                        .collect(Collectors.groupingBy(
                                row -> new Key(row.value1(), row.value2(), row.value3(), row.value4()),
                                LinkedHashMap::new,
                                Collectors.mapping(
                                        row -> new Day(
                                                row.value5(), row.value6(), row.value7(), row.value8(), row.value9()),
                                        Collectors.toList()))));
        LocalDate latest = Collections.min(
                List.of(date, LocalDate.ofInstant(ledger.sums().clock().instant(), merchant.zone())));
        List<GatewayBalance> balances = new ArrayList<>();
        accounts.forEach((key, days) -> {
            long balance = days.stream().mapToLong(Day::owed).sum();
            // A ledger that began on its latest day has one range, which has no beginning.
            LocalDate since = oldest(days, balance)
                    .map(start -> start.isAfter(Instant.EPOCH) ? LocalDate.ofInstant(start, merchant.zone()) : latest)
                    .orElse(null);
            balances.add(new GatewayBalance(
                    key.provider(),
                    key.simulated(),
                    Currency.getInstance(key.currency()),
                    balance,
                    since,
                    days.stream().mapToLong(Day::inTransit).sum()));
        });
        return balances;
    }

    /**
     * Goes back through the days until their takings add up to what is owed. A payout deducts the refunds and fees up to
     * its own day from older charges, so from the last payout back a day's takings count in full.
     */
    private static Optional<Instant> oldest(List<Day> newestFirst, long owed) {
        long left = owed;
        Instant since = null;
        boolean paidOut = false;
        for (Iterator<Day> days = newestFirst.iterator(); left > 0 && days.hasNext(); ) {
            Day day = days.next();
            paidOut |= day.payouts() < 0;
            left -= paidOut ? day.gross() : day.owed() - day.payouts();
            since = day.start();
        }
        return Optional.ofNullable(since);
    }

    private static Field<Long> total(Field<Long> amount) {
        return DSL.sum(amount).coerce(Long.class);
    }

    private static Field<Long> growth(Condition grows, Condition shrinks) {
        return DSL.when(grows, SUMS.AMOUNT).when(shrinks, SUMS.AMOUNT.neg()).otherwise(0L);
    }
}
