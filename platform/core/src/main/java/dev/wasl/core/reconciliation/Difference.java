package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.util.Currency;
import org.jspecify.annotations.Nullable;

/**
 * Where the two sides disagree. Amounts are in minor units, and null on a side that has nothing.
 *
 * @param id its place in the run, from 1
 * @param transactionId the charge's id, for a refund or chargeback too, unless the gateway's line names no known charge
 */
public record Difference(
        String id,
        Kind kind,
        Reports.Kind type,
        String transactionId,
        @Nullable String payment,
        @Nullable Long ours,
        @Nullable String ourCurrency,
        @Nullable Long theirs,
        @Nullable String theirCurrency) {

    public enum Kind {
        MISSING_HERE,
        MISSING_THERE,
        AMOUNT,
        UNANSWERED
    }

    static Difference of(ReconciliationDifferencesRecord row) {
        return new Difference(
                row.getPosition().toString(),
                EnumNames.parse(Kind.class, "kind", row.getKind()),
                EnumNames.parse(Reports.Kind.class, "type", row.getType()),
                row.getTransactionId(),
                row.getPaymentId(),
                row.getOurs(),
                row.getOurCurrency(),
                row.getTheirs(),
                row.getTheirCurrency());
    }

    /** In one sentence. */
    public String describe() {
        return "The " + EnumNames.of(type) + (type == Reports.Kind.CHARGE ? " " : " of ") + transactionId
                + switch (kind) {
                    case MISSING_HERE -> " is " + shown(theirs, theirCurrency) + " at the gateway, and not in Wasl.";
                    case MISSING_THERE -> " is " + shown(ours, ourCurrency) + " in Wasl, and not at the gateway.";
                    case UNANSWERED ->
                        " is " + shown(ours, ourCurrency)
                                + " in Wasl, and the gateway gave no readable answer about it.";
                    case AMOUNT ->
                        " is " + shown(ours, ourCurrency) + " in Wasl, and " + shown(theirs, theirCurrency)
                                + " at the gateway.";
                };
    }

    /** The same in every run that finds this difference. */
    String identity() {
        return EnumNames.of(type) + "/" + transactionId + "/" + ours + ourCurrency + "/" + theirs + theirCurrency;
    }

    private static String shown(@Nullable Long minor, @Nullable String code) {
        return Money.forDisplay(requireNonNull(minor), Currency.getInstance(requireNonNull(code)))
                        .toPlainString() + " " + code;
    }
}
