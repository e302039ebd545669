package dev.wasl.core.payments;

import static dev.wasl.core.schema.Tables.ENTRIES;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.wasl.core.database.Database;
import dev.wasl.core.domain.LedgerAccount;
import dev.wasl.core.domain.Posting;
import dev.wasl.core.payouts.PayoutQueries;
import dev.wasl.core.schema.tables.records.EntriesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.StreamedPage;
import dev.wasl.spi.notice.Fact;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Result;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Adds to payments what their gateways kept and paid out. Both lie outside an order's stream, so no event carries them. */
public record PaymentProceeds(Database database, PayoutQueries payouts) {
    /** A payment may be large, so only a few are held at once. */
    private static final int PAYMENTS_PER_BATCH = 25;

    /**
     * @param fee with its tax. Null until a report or a statement has given one
     * @param net what the gateway took, less refunds, disputes and the fee. Null unless all are in one currency
     */
    public record Proceeds(
            @JsonUnwrapped PaymentView payment,
            @Nullable Long fee,
            @Nullable Currency feeCurrency,
            @Nullable Long net,
            @Nullable String payout) {}

    public Proceeds of(String merchant, PaymentView payment) {
        return of(merchant, List.of(payment)).get(0);
    }

    public StreamedPage<Proceeds> of(String merchant, StreamedPage<PaymentView> page) {
        return page.inBatches(PAYMENTS_PER_BATCH, batch -> of(merchant, batch));
    }

    private List<Proceeds> of(String merchant, List<PaymentView> payments) {
        String[] charges = payments.stream()
                .flatMap(payment -> payment.charges().stream())
                .map(PaymentView.ChargeView::transactionId)
                .toArray(String[]::new);
        Map<String, Result<EntriesRecord>> fees = charges.length == 0
                ? Map.of()
                : database.read(sql -> sql.selectFrom(ENTRIES)
                        .where(
                                ENTRIES.MERCHANT.eq(merchant),
                                ENTRIES.TRANSACTION_ID.eq(DSL.any(charges)),
                                ENTRIES.FEE_ID.isNotNull(),
                                ENTRIES.KIND.eq(EnumNames.of(Posting.Kind.FEE)))
                        .fetchGroups(ENTRIES.PAYMENT_ID));
        Map<String, String> paidOut = charges.length == 0 ? Map.of() : payouts.ofCharges(merchant, charges);
        return payments.stream()
                .map(payment -> proceedsOf(
                        payment,
                        fees.containsKey(payment.id()) ? fees.get(payment.id()) : List.of(),
                        paidOut.get(payment.id())))
                .toList();
    }

    private static Proceeds proceedsOf(PaymentView payment, List<EntriesRecord> entries, @Nullable String payout) {
        Map<Currency, Long> fees = new HashMap<>();
        entries.forEach(entry -> fees.merge(
                Currency.getInstance(entry.getCurrency()),
                entry.getCredit().equals(LedgerAccount.gateway(entry.getAccountId()))
                        ? entry.getAmount()
                        : -entry.getAmount(),
                Long::sum));
        if (fees.size() > 1) {
            // A fee that was corrected into another currency leaves nothing in the first.
            fees.values().removeIf(amount -> amount == 0);
        }
        if (fees.size() != 1) {
            return new Proceeds(payment, null, null, null, payout);
        }
        Map.Entry<Currency, Long> fee = fees.entrySet().iterator().next();
        boolean oneCurrency =
                payment.charges().stream().allMatch(charge -> charge.currency().equals(fee.getKey()));
        return new Proceeds(
                payment, fee.getValue(), fee.getKey(), oneCurrency ? keptOf(payment) - fee.getValue() : null, payout);
    }

    private static long keptOf(PaymentView payment) {
        long charged = payment.charges().stream()
                .mapToLong(PaymentView.ChargeView::amount)
                .sum();
        long refunded = payment.refunds().stream()
                .filter(refund ->
                        refund.status().equals("succeeded") && !refund.origin().equals("outside"))
                .mapToLong(RefundView::amount)
                .sum();
        long disputed = payment.disputes().stream()
                .filter(dispute ->
                        dispute.status() == Fact.DisputeStatus.OPEN || dispute.status() == Fact.DisputeStatus.LOST)
                .mapToLong(PaymentView.DisputeView::amount)
                .sum();
        return charged - refunded - disputed;
    }
}
