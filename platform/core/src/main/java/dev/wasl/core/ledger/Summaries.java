package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.store.LedgerSums.SUMS;

import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.store.LedgerSums;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.TimeRange;
import dev.wasl.spi.InvalidField;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The summary, the daily report and the console's overview all come from here, so they agree. */
public record Summaries(LedgerSums sums) {
    static final int MAX_DAYS = 3660;

    /** The kinds of entry that a summary counts. */
    private static final List<String> KINDS = Stream.of(
                    Posting.Kind.CHARGE,
                    Posting.Kind.REFUND,
                    Posting.Kind.FEE,
                    Posting.Kind.DISPUTE,
                    Posting.Kind.PAYOUT)
            .map(EnumNames::of)
            .toList();

    /** A day's entries of one kind between two accounts. The provider is null for a payment that had no gateway. */
    private record Sum(
            String merchant,
            Instant start,
            int account,
            @Nullable String provider,
            @Nullable Boolean simulated,
            String kind,
            String debit,
            String credit,
            String currency,
            long amount) {
        long growthOf(String ledgerAccount) {
            return debit.equals(ledgerAccount) ? amount : credit.equals(ledgerAccount) ? -amount : 0;
        }

        /** A refund by hand of a gateway's held money is in two rows: the gateway holds less, and the cash left outside. */
        Stream<Summary.Row> rows(String period) {
            long outside = growthOf(LedgerAccount.OUTSIDE);
            return Stream.concat(
                    Stream.ofNullable(provider)
                            .map(name -> row(
                                    period,
                                    name,
                                    Boolean.TRUE.equals(simulated),
                                    growthOf(LedgerAccount.gateway(account)),
                                    -growthOf(LedgerAccount.HELD))),
                    outside == 0 ? Stream.empty() : Stream.of(row(period, LedgerAccount.OUTSIDE, false, outside, 0)));
        }

        private Summary.Row row(String period, String name, boolean isSimulated, long received, long held) {
            ToLongFunction<Posting.Kind> of = wanted -> kind.equals(EnumNames.of(wanted)) ? received : 0;
            return new Summary.Row(
                    merchant,
                    period,
                    name,
                    isSimulated,
                    Currency.getInstance(currency),
                    of.applyAsLong(Posting.Kind.CHARGE),
                    -of.applyAsLong(Posting.Kind.REFUND),
                    -of.applyAsLong(Posting.Kind.FEE),
                    growthOf(LedgerAccount.FEE_TAX),
                    -of.applyAsLong(Posting.Kind.DISPUTE),
                    held,
                    received - of.applyAsLong(Posting.Kind.PAYOUT),
                    -of.applyAsLong(Posting.Kind.PAYOUT));
        }
    }

    static int countDays(LocalDate from, LocalDate to) {
        long days = to.toEpochDay() - from.toEpochDay() + 1;
        if (days < 1 || days > MAX_DAYS) {
            throw new InvalidField("to", "must not be before from, nor " + MAX_DAYS + " days or more after it");
        }
        return (int) days;
    }

    /** Both days are included. */
    public Summary of(Merchant merchant, LocalDate from, LocalDate to, Summary.By by, @Nullable String provider) {
        List<TimeRange> days = new MerchantDay(from, merchant.zone()).ranges(countDays(from, to));
        Field<String> debit = AccountNames.withWalletsAsOne(SUMS.DEBIT);
        Field<String> credit = AccountNames.withWalletsAsOne(SUMS.CREDIT);
        List<Sum> found = sums.read(
                merchant.id(),
                days,
                List.of(),
                (sql, table) -> sql.select(
                                DSL.val(merchant.id()),
                                SUMS.STARTS_AT,
                                SUMS.ACCOUNT_ID,
                                ACCOUNTS.PROVIDER,
                                ACCOUNTS.SIMULATED,
                                SUMS.KIND,
                                debit,
                                credit,
                                SUMS.CURRENCY,
                                DSL.sum(SUMS.AMOUNT).coerce(Long.class))
                        .from(table)
                        .leftJoin(ACCOUNTS)
                        .on(ACCOUNTS.ID.eq(SUMS.ACCOUNT_ID))
                        .where(SUMS.KIND.in(KINDS))
                        .groupBy(SUMS.STARTS_AT, SUMS.ACCOUNT_ID, ACCOUNTS.ID, SUMS.KIND, debit, credit, SUMS.CURRENCY)
                        .fetch(Records.mapping(Sum::new)));
        return Summary.of(
                from,
                to,
                merchant.zone(),
                found.stream()
                        .flatMap(sum -> sum.rows(by.periodOf(LocalDate.ofInstant(sum.start(), merchant.zone()))))
                        .filter(row -> provider == null || provider.equals(row.provider()))
                        .toList());
    }
}
