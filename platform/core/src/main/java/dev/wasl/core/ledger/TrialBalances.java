package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static dev.wasl.core.store.LedgerSums.SUMS;

import dev.wasl.core.database.Database;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.LedgerSums;
import dev.wasl.core.support.TimeRange;
import dev.wasl.spi.InvalidField;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** All that each ledger account has been debited and credited. In each currency, the two sides are equal. */
public record TrialBalances(Database database, LedgerSums sums) {
    /** The rows must come from one moment to balance, so they are read at once, and held in memory. */
    private static final int MAX_ROWS = 100_000;

    private static final Field<String> ACCOUNT = DSL.field(DSL.name("sides", "account"), String.class);
    private static final Field<Long> DEBITS = DSL.field(DSL.name("sides", "debits"), Long.class);
    private static final Field<Long> CREDITS = DSL.field(DSL.name("sides", "credits"), Long.class);

    public enum WalletRows {
        EACH,
        TOTAL
    }

    @Schema(description = "In minor units.")
    public record AccountBalance(String account, Currency currency, long debits, long credits) {}

    /** By currency, then account. */
    public List<AccountBalance> until(Merchant merchant, Instant end, WalletRows wallets) {
        Field<String> account = wallets == WalletRows.EACH ? ACCOUNT : AccountNames.withWalletsAsOne(ACCOUNT);
        Table<?> sides = DSL.values(
                        DSL.row(SUMS.DEBIT, SUMS.AMOUNT, DSL.inline(0L)),
                        DSL.row(SUMS.CREDIT, DSL.inline(0L), SUMS.AMOUNT))
                .as("sides", ACCOUNT.getName(), DEBITS.getName(), CREDITS.getName());
        List<AccountBalance> balances = readUntil(merchant, end, (sql, table) -> {
            AccountNames names = new AccountNames(sql, merchant.id());
            return sql.select(
                            account,
                            SUMS.CURRENCY,
                            DSL.sum(DEBITS).coerce(Long.class),
                            DSL.sum(CREDITS).coerce(Long.class))
                    .from(table)
                    .crossJoin(DSL.lateral(sides))
                    .groupBy(account, SUMS.CURRENCY)
                    .limit(MAX_ROWS + 1)
                    .fetch(Records.mapping((name, currency, debits, credits) ->
                            new AccountBalance(names.of(name), Currency.getInstance(currency), debits, credits)));
        });
        if (balances.size() > MAX_ROWS) {
            throw new InvalidField("wallets", "must be total, since there are more than " + MAX_ROWS + " accounts");
        }
        return balances.stream()
                .sorted(Comparator.comparing(
                                (AccountBalance each) -> each.currency().getCurrencyCode())
                        .thenComparing(AccountBalance::account))
                .toList();
    }

    /** Sums the days that have ended, so that no report has to. */
    public void prepare(Merchant merchant) {
        sums.refresh(merchant.id(), wholeDays(merchant, sums.clock().instant()));
    }

    /** Runs a query on the {@link LedgerSums} of all entries before a time, which are by day as far as can be. */
    public <T> T readUntil(Merchant merchant, Instant end, BiFunction<DSLContext, Table<?>, T> query) {
        List<TimeRange> days = wholeDays(merchant, end);
        List<TimeRange> rest = days.isEmpty()
                ? List.of(TimeRange.between(null, end))
                : List.of(
                        TimeRange.between(null, days.get(0).from()),
                        new TimeRange(days.get(days.size() - 1).to(), end));
        return sums.read(merchant.id(), days, rest, query);
    }

    /** From that of the first entry. A gateway's clock may be far out, so they lie within the years before today. */
    private List<TimeRange> wholeDays(Merchant merchant, Instant end) {
        Instant first = database.read(sql -> Optional.ofNullable(sql.fetchValue(DSL.select(DSL.min(ENTRIES.OCCURRED_AT))
                        .from(ENTRIES)
                        .where(ENTRIES.MERCHANT.eq(merchant.id())))))
                .orElse(end);
        MerchantDay unfinished =
                MerchantDay.of(Collections.min(List.of(end, sums.clock().instant())), merchant.zone());
        return IntStream.rangeClosed((int) Math.max(-Summaries.MAX_DAYS, unfinished.daysTo(first)), -1)
                .mapToObj(back -> unfinished.plus(back).range())
                .toList();
    }
}
