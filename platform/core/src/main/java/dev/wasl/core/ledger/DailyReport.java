package dev.wasl.core.ledger;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.ENTRIES;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Transfer;
import dev.wasl.core.merchants.Merchant;
import dev.wasl.core.support.EnumNames;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** What moved at a merchant's gateways on one day, by the gateways' time. Payments from wallets move nothing there. */
public record DailyReport(LocalDate date, String timezone, List<Row> data) {
    /**
     * In minor units. Net is gross less refunds, fees and disputes, so it is the change in what the gateway owes.
     *
     * @param held the change in money that pays no order; it is a part of the gross
     */
    public record Row(
            String provider,
            boolean simulated,
            Currency currency,
            long gross,
            long refunds,
            long fees,
            long disputes,
            long held,
            long net) {}

    public static DailyReport of(Database database, Merchant merchant, LocalDate date) {
        Field<Long> received = change(ENTRIES.DEBIT.startsWith("gateway:"), ENTRIES.CREDIT.startsWith("gateway:"));
        Field<Long> held = change(ENTRIES.CREDIT.eq(LedgerAccount.HELD), ENTRIES.DEBIT.eq(LedgerAccount.HELD));
        List<Row> rows = database.read(sql -> sql.select(
                        ACCOUNTS.PROVIDER,
                        ACCOUNTS.SIMULATED,
                        ENTRIES.CURRENCY,
                        sum(received, Transfer.Kind.CHARGE),
                        sum(received.neg(), Transfer.Kind.REFUND),
                        sum(received.neg(), Transfer.Kind.FEE),
                        sum(received.neg(), Transfer.Kind.DISPUTE),
                        DSL.sum(held).coerce(Long.class),
                        DSL.sum(received).coerce(Long.class))
                .from(ENTRIES)
                .join(ACCOUNTS)
                .on(ACCOUNTS.ID.eq(ENTRIES.ACCOUNT_ID))
                .where(
                        ENTRIES.MERCHANT.eq(merchant.id()),
                        new MerchantDay(date, merchant.zone()).contains(ENTRIES.OCCURRED_AT))
                .groupBy(ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, ENTRIES.CURRENCY)
                .orderBy(ACCOUNTS.PROVIDER, ACCOUNTS.SIMULATED, ENTRIES.CURRENCY)
                .fetch(row -> new Row(
                        row.value1(),
                        row.value2(),
                        Currency.getInstance(row.value3()),
                        row.value4(),
                        row.value5(),
                        row.value6(),
                        row.value7(),
                        row.value8(),
                        row.value9())));
        return new DailyReport(date, merchant.zone().getId(), rows);
    }

    private static Field<Long> change(Condition grows, Condition shrinks) {
        return DSL.when(grows, ENTRIES.AMOUNT)
                .when(shrinks, ENTRIES.AMOUNT.neg())
                .otherwise(0L);
    }

    private static Field<Long> sum(Field<Long> amount, Transfer.Kind kind) {
        return DSL.coalesce(DSL.sum(amount).filterWhere(ENTRIES.KIND.eq(EnumNames.of(kind))), BigDecimal.ZERO)
                .coerce(Long.class);
    }
}
