package dev.wasl.core.payouts;

import static dev.wasl.core.schema.Tables.ACCOUNTS;
import static dev.wasl.core.schema.Tables.CHARGES;
import static dev.wasl.core.schema.Tables.PAYOUTS;
import static dev.wasl.core.schema.Tables.PAYOUT_LINES;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Payout;
import dev.wasl.core.schema.tables.records.PayoutsRecord;
import dev.wasl.core.store.PayoutFormat;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Page;
import dev.wasl.core.support.Rejection;
import dev.wasl.spi.call.Reports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Currency;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Records;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads payouts, and what they paid for. */
public record PayoutQueries(Database database) {
    @Schema(
            description =
                    "One transaction that a payout paid for, in minor units. Money that left the account is negative.")
    public record PayoutLine(
            String id,
            Reports.Kind type,
            String transactionId,
            @Nullable String payment,
            long amount,
            long fee,
            long tax,
            Currency currency) {}

    /** Newest first, by the time of sending. */
    public Page<PayoutView> list(
            String merchant, @Nullable String provider, Payout.@Nullable Status status, Page.Request page) {
        Condition older = page.after() == null
                ? DSL.noCondition()
                : DSL.row(PAYOUTS.SENT_AT, PAYOUTS.ID)
                        .lt(
                                find(merchant, page.after())
                                        .orElseThrow(page::unknownCursor)
                                        .getSentAt(),
                                page.after());
        return page.page(
                database.read(sql -> sql.select(PAYOUTS, ACCOUNTS.PROVIDER)
                        .from(PAYOUTS)
                        .join(ACCOUNTS)
                        .on(ACCOUNTS.ID.eq(PAYOUTS.ACCOUNT_ID))
                        .where(
                                PAYOUTS.MERCHANT.eq(merchant),
                                older,
                                provider == null ? DSL.noCondition() : ACCOUNTS.PROVIDER.eq(provider),
                                status == null ? DSL.noCondition() : LockedPayouts.is(status))
                        .orderBy(PAYOUTS.SENT_AT.desc(), PAYOUTS.ID.desc())
                        .limit(page.toFetch())
                        .fetch(row -> PayoutView.of(PayoutFormat.read(row.value1()), row.value2(), null))),
                PayoutView::id);
    }

    public PayoutView get(String merchant, String id) {
        Payout payout = payout(merchant, id);
        return database.read(sql -> PayoutView.of(
                payout,
                sql.fetchSingle(ACCOUNTS, ACCOUNTS.ID.eq(payout.account())).getProvider(),
                breakdown(sql, merchant, payout)));
    }

    public Page<PayoutLine> lines(String merchant, String id, Page.Request page) {
        Payout payout = payout(merchant, id);
        String[] after = requireNonNullElse(page.after(), ":").split(":", 2);
        if (after.length != 2) {
            throw page.unknownCursor();
        }
        return page.page(
                database.read(sql -> sql.select(PAYOUT_LINES, CHARGES.PAYMENT_ID)
                        .from(PAYOUT_LINES)
                        .leftJoin(CHARGES)
                        .on(
                                CHARGES.TRANSACTION_ID.eq(PAYOUT_LINES.TRANSACTION_ID),
                                CHARGES.MERCHANT.eq(merchant),
                                CHARGES.ACCOUNT_ID.eq(payout.account()))
                        .where(
                                linesOf(merchant, payout),
                                DSL.row(PAYOUT_LINES.TRANSACTION_ID, PAYOUT_LINES.TYPE)
                                        .gt(after[1], after[0]))
                        .orderBy(PAYOUT_LINES.TRANSACTION_ID, PAYOUT_LINES.TYPE)
                        .limit(page.toFetch())
                        .fetch(Records.mapping((line, payment) -> new PayoutLine(
                                line.getType() + ":" + line.getTransactionId(),
                                EnumNames.parse(Reports.Kind.class, "type", line.getType()),
                                line.getTransactionId(),
                                payment,
                                line.getAmount(),
                                line.getFee(),
                                line.getTax(),
                                Currency.getInstance(line.getCurrency()))))),
                PayoutLine::id);
    }

    /** By payment, the id of the latest payout that a gateway has listed one of these charges in. */
    public Map<String, String> ofCharges(String merchant, String[] transactions) {
        return database.read(sql -> sql.select(CHARGES.PAYMENT_ID, PAYOUTS.ID)
                .distinctOn(CHARGES.PAYMENT_ID)
                .from(PAYOUT_LINES)
                .join(PAYOUTS)
                .on(
                        PAYOUTS.MERCHANT.eq(merchant),
                        PAYOUTS.ACCOUNT_ID.eq(PAYOUT_LINES.ACCOUNT_ID),
                        PAYOUTS.REFERENCE.eq(PAYOUT_LINES.REFERENCE),
                        LockedPayouts.stands())
                .join(CHARGES)
                .on(
                        CHARGES.TRANSACTION_ID.eq(PAYOUT_LINES.TRANSACTION_ID),
                        CHARGES.MERCHANT.eq(merchant),
                        CHARGES.ACCOUNT_ID.eq(PAYOUT_LINES.ACCOUNT_ID))
                .where(
                        PAYOUT_LINES.TRANSACTION_ID.eq(DSL.any(transactions)),
                        PAYOUT_LINES.MERCHANT.eq(merchant),
                        PAYOUT_LINES.TYPE.eq(EnumNames.of(Reports.Kind.CHARGE)))
                .orderBy(CHARGES.PAYMENT_ID, PAYOUTS.SENT_AT.desc())
                .fetchMap(CHARGES.PAYMENT_ID, PAYOUTS.ID));
    }

    Payout payout(String merchant, String id) {
        return PayoutFormat.read(find(merchant, id).orElseThrow(() -> Rejection.notFound("payout")));
    }

    private Optional<PayoutsRecord> find(String merchant, String id) {
        return database.read(sql -> sql.fetchOptional(PAYOUTS, PAYOUTS.MERCHANT.eq(merchant), PAYOUTS.ID.eq(id)));
    }

    private static PayoutView.PayoutBreakdown breakdown(DSLContext sql, String merchant, Payout payout) {
        Map<Reports.Kind, Long> byType = new EnumMap<>(Reports.Kind.class);
        long fees = 0;
        long tax = payout.tax();
        for (var sums : sql.select(
                        PAYOUT_LINES.TYPE,
                        DSL.sum(PAYOUT_LINES.AMOUNT),
                        DSL.sum(PAYOUT_LINES.FEE),
                        DSL.sum(PAYOUT_LINES.TAX))
                .from(PAYOUT_LINES)
                .where(
                        linesOf(merchant, payout),
                        PAYOUT_LINES.CURRENCY.eq(payout.amount().currency().getCurrencyCode()))
                .groupBy(PAYOUT_LINES.TYPE)) {
            byType.put(
                    EnumNames.parse(Reports.Kind.class, "type", sums.value1()),
                    sums.value2().longValueExact());
            fees += sums.value3().longValueExact();
            tax += sums.value4().longValueExact();
        }
        long explained = byType.values().stream().mapToLong(Long::longValue).sum() - fees - tax - payout.fee();
        return new PayoutView.PayoutBreakdown(
                byType.getOrDefault(Reports.Kind.CHARGE, 0L),
                byType.getOrDefault(Reports.Kind.REFUND, 0L),
                byType.getOrDefault(Reports.Kind.CHARGEBACK, 0L),
                -fees,
                -tax,
                byType.getOrDefault(Reports.Kind.FEE, 0L)
                        + byType.getOrDefault(Reports.Kind.FEE_REFUND, 0L)
                        - payout.fee(),
                byType.getOrDefault(Reports.Kind.PAYOUT_FAILURE, 0L),
                payout.amount().minor() - explained);
    }

    private static Condition linesOf(String merchant, Payout payout) {
        return PAYOUT_LINES
                .MERCHANT
                .eq(merchant)
                .and(PAYOUT_LINES.ACCOUNT_ID.eq(payout.account()))
                .and(PAYOUT_LINES.REFERENCE.eq(payout.reference()));
    }
}
