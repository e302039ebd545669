package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Transfer;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.EnumNames;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Sums the ledger by day. The API's report, its CSV and the console all read this one query. */
public record DailyReports(Database database) {
    private static final Field<LocalDate> DAY = DSL.field(DSL.name("day"), LocalDate.class);
    private static final Field<Instant> START = DSL.field(DSL.name("starts_at"), Instant.class);
    private static final Field<Instant> END = DSL.field(DSL.name("ends_at"), Instant.class);
    private static final Field<Integer> ACCOUNT = DSL.field(ENTRIES.ACCOUNT_ID.getUnqualifiedName(), Integer.class);
    private static final Field<String> CURRENCY = DSL.field(ENTRIES.CURRENCY.getUnqualifiedName(), String.class);
    private static final Field<String> KIND = DSL.field(ENTRIES.KIND.getUnqualifiedName(), String.class);
    private static final Field<Long> RECEIVED = DSL.field(DSL.name("received"), Long.class);
    private static final Field<Long> HELD = DSL.field(DSL.name("held"), Long.class);

    public record DayRow(LocalDate date, DailyReport.Row totals) {}

    public DailyReport of(Merchant merchant, LocalDate date) {
        return new DailyReport(
                date,
                merchant.zone().getId(),
                between(merchant, date, date).stream().map(DayRow::totals).toList());
    }

    /** Both days are included. A day on which nothing moved has no row. */
    public List<DayRow> between(Merchant merchant, LocalDate first, LocalDate last) {
        // Java supplies the days' boundaries, since the database may have other time zone rules.
        List<MerchantDay> dates = first.datesUntil(last.plusDays(1))
                .map(date -> new MerchantDay(date, merchant.zone()))
                .toList();
        Table<?> days = DSL.table(
                        "unnest({0}, {1}, {2})",
                        DSL.val(dates.stream().map(MerchantDay::date).toArray(LocalDate[]::new)),
                        DSL.val(dates.stream().map(MerchantDay::start).toArray(Instant[]::new)),
                        DSL.val(dates.stream().map(MerchantDay::end).toArray(Instant[]::new)))
                .as(DSL.name("days"), DAY.getUnqualifiedName(), START.getUnqualifiedName(), END.getUnqualifiedName());
        // Summing each day apart keeps every aggregate small. Over the whole period, PostgreSQL would sort the entries.

        Table<?> sums = DSL.select(
                        ACCOUNT,
                        CURRENCY,
                        KIND,
                        change(ENTRIES.DEBIT.like("gateway:%"), ENTRIES.CREDIT.like("gateway:%"))
                                .as(RECEIVED),
                        change(ENTRIES.CREDIT.eq(LedgerAccount.HELD), ENTRIES.DEBIT.eq(LedgerAccount.HELD))
                                .as(HELD))
                .from(ENTRIES)
                .where(ENTRIES.MERCHANT.eq(merchant.id()), ENTRIES.OCCURRED_AT.ge(START), ENTRIES.OCCURRED_AT.lt(END))
                .groupBy(ACCOUNT, CURRENCY, KIND)
                .asTable("sums");
        return database.snapshot(sql -> {
            sql.execute("set local jit = off"); // Compiling the query would take longer than running it.
            return sql.select(
                            DAY,
                            ACCOUNTS.PROVIDER,
                            ACCOUNTS.SIMULATED,
                            CURRENCY,
                            sum(RECEIVED, Transfer.Kind.CHARGE),
                            sum(RECEIVED.neg(), Transfer.Kind.REFUND),
                            sum(RECEIVED.neg(), Transfer.Kind.FEE),
                            sum(RECEIVED.neg(), Transfer.Kind.DISPUTE),
                            DSL.sum(HELD).coerce(Long.class),
                            DSL.sum(RECEIVED).coerce(Long.class))
                    .from(days)
                    .crossJoin(DSL.lateral(sums))
                    .join(ACCOUNTS)
                    .on(ACCOUNTS.ID.eq(ACCOUNT))
                    .groupBy(DAY, ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, CURRENCY)
                    .orderBy(DAY, ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, CURRENCY)
                    .fetch(Records.mapping(
                            (date, provider, simulated, currency, gross, refunds, fees, disputes, held, net) ->
                                    new DayRow(
                                            date,
                                            new DailyReport.Row(
                                                    provider,
                                                    simulated,
                                                    Currency.getInstance(currency),
                                                    gross,
                                                    refunds,
                                                    fees,
                                                    disputes,
                                                    held,
                                                    net))));
        });
    }

    private static Field<BigDecimal> change(Condition grows, Condition shrinks) {
        return DSL.sum(DSL.when(grows, ENTRIES.AMOUNT)
                .when(shrinks, ENTRIES.AMOUNT.neg())
                .otherwise(0L));
    }

    private static Field<Long> sum(Field<Long> amount, Transfer.Kind kind) {
        return DSL.coalesce(DSL.sum(amount).filterWhere(KIND.eq(EnumNames.of(kind))), BigDecimal.ZERO)
                .coerce(Long.class);
    }
}
