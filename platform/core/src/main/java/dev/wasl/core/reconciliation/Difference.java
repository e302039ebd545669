package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNull;

import dev.wasl.core.schema.tables.records.ReconciliationDifferencesRecord;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Message;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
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
        @Nullable String theirCurrency,

        @Schema(description = "Null if an earlier release found it.") @Nullable
        LocalDate date) {

    public enum Kind {
        MISSING_HERE,
        MISSING_THERE,
        AMOUNT,
        UNANSWERED,
        /** The fee is implausible, and is not booked until a person accepts it. The amount includes its tax. */
        FEE
    }

    /** Not yet placed in a run. */
    static ReconciliationDifferencesRecord rowOf(ComparisonItem.Sides sides) {
        ComparisonItem subject = sides.subject();
        boolean here = sides.ours() > 0;
        boolean there = sides.theirs() > 0;
        Kind kind = !here
                ? Kind.MISSING_HERE
                : there ? Kind.AMOUNT : subject.unanswered() ? Kind.UNANSWERED : Kind.MISSING_THERE;
        return row(kind, subject.type(), subject.transaction(), subject.day().date())
                .setPaymentId(subject.charge() == null ? null : subject.charge().getPaymentId())
                .setOurs(here ? sides.ours() : null)
                .setOurCurrency(here ? subject.ourCurrency() : null)
                .setTheirs(there ? sides.theirs() : null)
                .setTheirCurrency(there ? subject.theirCurrency() : null);
    }

    static ReconciliationDifferencesRecord rowOf(
            Reports.Kind type, String id, LocalDate day, Money ours, Money theirs) {
        return row(Kind.AMOUNT, type, id, day)
                .setOurs(ours.minor())
                .setOurCurrency(ours.currency().getCurrencyCode())
                .setTheirs(theirs.minor())
                .setTheirCurrency(theirs.currency().getCurrencyCode());
    }

    /** A second line for one payout or one fee of the account, which is booked once. */
    static ReconciliationDifferencesRecord repeated(ReconciliationLinesRecord line, LocalDate day) {
        return row(Kind.MISSING_HERE, RunLines.typeOf(line), line.getCharge(), day)
                .setTheirs(line.getAmount())
                .setTheirCurrency(line.getCurrency());
    }

    static ReconciliationDifferencesRecord row(Kind kind, Reports.Kind type, String id, LocalDate day) {
        return new ReconciliationDifferencesRecord()
                .setKind(EnumNames.of(kind))
                .setType(EnumNames.of(type))
                .setTransactionId(id)
                .setDay(day)
                .setAsked(false);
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
                row.getTheirCurrency(),
                row.getDay());
    }

    /** In one sentence. */
    public Message describe() {
        Message what = type == Reports.Kind.CHARGE || !type.hasCharge()
                ? Message.of("movement", "The {0} {1}", EnumNames.of(type), transactionId)
                : Message.of("movement_of", "The {0} of {1}", EnumNames.of(type), transactionId);
        return switch (kind) {
            case MISSING_HERE ->
                Message.of(
                        "missing_here",
                        "{0} is {1} at the gateway, and not in Wasl.",
                        what,
                        shown(theirs, theirCurrency));
            case MISSING_THERE ->
                Message.of(
                        "missing_there", "{0} is {1} in Wasl, and not at the gateway.", what, shown(ours, ourCurrency));
            case UNANSWERED ->
                Message.of(
                        "unanswered",
                        "{0} is {1} in Wasl, and the gateway gave no readable answer about it.",
                        what,
                        shown(ours, ourCurrency));
            case FEE ->
                Message.of(
                        "implausible_fee",
                        "{0} has a fee of {1} in the statement, which is implausible and was not booked.",
                        what,
                        shown(theirs, theirCurrency));
            case AMOUNT ->
                Message.of(
                        "other_amount",
                        "{0} is {1} in Wasl, and {2} at the gateway.",
                        what,
                        shown(ours, ourCurrency),
                        shown(theirs, theirCurrency));
        };
    }

    /** The same in every run that finds this difference. */
    String identity() {
        return (kind == Kind.FEE ? "fee/" : "") + EnumNames.of(type) + "/" + transactionId + "/" + ours + ourCurrency
                + "/" + theirs + theirCurrency;
    }

    private static String shown(@Nullable Long minor, @Nullable String code) {
        return Money.forDisplay(requireNonNull(minor), Currency.getInstance(requireNonNull(code)))
                        .toPlainString() + " " + code;
    }
}
