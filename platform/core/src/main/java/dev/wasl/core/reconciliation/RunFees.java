package dev.wasl.core.reconciliation;

import static dev.wasl.core.schema.Tables.ENTRIES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.schema.tables.Entries;
import dev.wasl.core.support.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads the fees that a run booked or changed. */
public record RunFees(Database database) {
    /**
     * @param payment null for a fee of the whole account
     * @param amount what the run added to it, in minor units; negative where it lowered the fee
     * @param before what it was until then
     */
    @Schema(description = "A fee, or the tax on one, that a run booked or changed.")
    public record BookedFee(
            String id,
            String transactionId,
            @Nullable String payment,
            boolean tax,
            long before,
            long amount,
            Currency currency) {}

    static List<Run.FeeTotal> totals(DSLContext sql, String merchant, String run) {
        return sql.select(ENTRIES.CURRENCY, sum(LedgerAccount.FEES), sum(LedgerAccount.FEE_TAX))
                .from(ENTRIES)
                .where(BookFees.entriesOf(merchant, run))
                .groupBy(ENTRIES.CURRENCY)
                .orderBy(ENTRIES.CURRENCY)
                .fetch(Records.mapping(Run.FeeTotal::new));
    }

    public Page<BookedFee> list(String merchant, String run, Page.Request page) {
        new Runs(database).get(merchant, run);
        String[] after = requireNonNullElse(page.after(), ":0").split(":", 2);
        if (after.length != 2 || !after[1].matches("\\d{1,9}")) {
            throw page.unknownCursor();
        }
        Entries earlier = ENTRIES.as("earlier");
        Field<BigDecimal> before = DSL.field(DSL.select(DSL.sum(signed(earlier)))
                .from(earlier)
                .where(
                        earlier.MERCHANT.eq(merchant),
                        earlier.TRANSACTION_ID.eq(ENTRIES.TRANSACTION_ID),
                        earlier.FEE_ID.eq(ENTRIES.FEE_ID),
                        earlier.ACCOUNT_ID.eq(ENTRIES.ACCOUNT_ID),
                        earlier.CURRENCY.eq(ENTRIES.CURRENCY),
                        DSL.row(earlier.BOOKED_AT, earlier.STREAM).lt(ENTRIES.BOOKED_AT, ENTRIES.STREAM)));
        return page.page(
                database.read(sql -> sql.select(
                                ENTRIES, DSL.coalesce(before, BigDecimal.ZERO).coerce(Long.class), signed(ENTRIES))
                        .from(ENTRIES)
                        .where(
                                BookFees.entriesOf(merchant, run),
                                DSL.row(ENTRIES.STREAM, ENTRIES.LEG)
                                        .gt(run + "." + after[0], Integer.parseInt(after[1])))
                        .orderBy(ENTRIES.STREAM, ENTRIES.MERCHANT, ENTRIES.SEQUENCE, ENTRIES.LEG)
                        .limit(page.toFetch())
                        .fetch(Records.mapping((entry, was, amount) -> new BookedFee(
                                entry.getStream().substring(run.length() + 1) + ":" + entry.getLeg(),
                                entry.getTransactionId(),
                                entry.getPaymentId(),
                                List.of(entry.getDebit(), entry.getCredit()).contains(LedgerAccount.FEE_TAX),
                                was,
                                amount,
                                Currency.getInstance(entry.getCurrency()))))),
                BookedFee::id);
    }

    private static Field<Long> sum(String account) {
        return DSL.coalesce(
                        DSL.sum(signed(ENTRIES)).filterWhere(DSL.val(account).in(ENTRIES.DEBIT, ENTRIES.CREDIT)),
                        BigDecimal.ZERO)
                .coerce(Long.class);
    }

    private static Field<Long> signed(Entries entry) {
        return DSL.when(entry.DEBIT.in(LedgerAccount.FEES, LedgerAccount.FEE_TAX), entry.AMOUNT)
                .otherwise(entry.AMOUNT.neg());
    }
}
