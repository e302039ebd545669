package dev.wasl.core.reconciliation;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.FeeChange;
import dev.wasl.core.domain.FeeChange.Purpose;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.schema.tables.records.ReconciliationLinesRecord;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What some lines about one transaction say that the gateway kept or converted.
 *
 * @param payment null if the transaction is no payment's
 * @param id tells this fee from the transaction's others
 */
record StatedFees(
        Reports.Kind type,
        @Nullable PaymentId payment,
        String transaction,
        String id,
        List<ReconciliationLinesRecord> lines) {
    private static final Set<String> LARGE_UNITS =
            Set.of("USD", "EUR", "GBP", "CHF", "CAD", "AUD", "NZD", "SGD", "KWD", "BHD", "OMR", "JOD");

    /** A chargeback's fee is a fixed sum, often larger than the charge. */
    private static final int CHARGEBACK_ALLOWANCES = 50;

    /** Reports and statements name a refund differently, so its fee goes by its day, on which they agree. */
    static StatedFees of(ComparisonItem item) {
        boolean isCharge = item.type() == Reports.Kind.CHARGE;
        return new StatedFees(
                item.type(),
                item.charge() == null ? null : new PaymentId(item.charge().getPaymentId()),
                item.transaction(),
                EnumNames.of(item.type()) + (isCharge ? "" : "/" + item.day().date()),
                isCharge ? item.lines() : item.linesOfTheDay());
    }

    /** The fee and its tax, each only if a line states it. */
    List<FeeChange> kept() {
        List<FeeChange> kept = new ArrayList<>();
        for (ReconciliationLinesRecord line : lines) {
            if (line.getFee() != null) {
                kept.add(change(Purpose.FEE, line.getFee(), line.getFeeCurrency(), line));
            }
            if (line.getTax() != null) {
                kept.add(change(Purpose.TAX, line.getTax(), line.getFeeCurrency(), line));
            }
        }
        return kept;
    }

    /** For a fee of the whole account, whose lines have it as their amount. */
    List<FeeChange> ofTheAccount() {
        return Stream.concat(
                        lines.stream().map(line -> change(Purpose.FEE, line.getAmount(), line.getCurrency(), line)),
                        kept().stream())
                .map(fee -> fee.withAmount(type.feeSign() * fee.amount(), fee.currency()))
                .toList();
    }

    List<FeeChange> conversion() {
        return lines.stream()
                .filter(line -> line.getSettled() != null)
                .flatMap(line -> Stream.of(
                        change(Purpose.EXCHANGE, sign() * line.getAmount(), line.getCurrency(), line),
                        change(Purpose.EXCHANGE, -sign() * line.getSettled(), line.getSettledCurrency(), line)))
                .toList();
    }

    /** Its whole effect on a shared account if it is another site's, and otherwise none, which undoes an earlier guess. */
    List<FeeChange> ofAnotherSite() {
        return Stream.concat(
                        lines.stream()
                                .map(line -> change(
                                        Purpose.OTHER_SITE, -sign() * settled(line), settledCurrency(line), line)),
                        lines.stream()
                                .filter(line -> line.getFeeCurrency() != null)
                                .map(line -> change(Purpose.OTHER_SITE, keptOf(line), line.getFeeCurrency(), line)))
                .map(change -> payment == null ? change : change.withAmount(0, change.currency()))
                .toList();
    }

    /** A slipped decimal mark or a wrong column gives ten times the fee or more, and a tax is less than its fee. */
    boolean isPlausible(int maxPercent) {
        return lines.stream()
                .filter(line -> settledCurrency(line).equals(line.getFeeCurrency()))
                .allMatch(line -> {
                    long fixed = allowance(Currency.getInstance(line.getFeeCurrency()))
                            * (type == Reports.Kind.CHARGEBACK ? CHARGEBACK_ALLOWANCES : 1);
                    return keptOf(line) <= settled(line) * Math.min(maxPercent, 1000) / 100 + fixed
                            && requireNonNullElse(line.getTax(), 0L) <= requireNonNullElse(line.getFee(), 0L);
                });
    }

    static long settled(ReconciliationLinesRecord line) {
        return requireNonNullElse(line.getSettled(), line.getAmount());
    }

    static String settledCurrency(ReconciliationLinesRecord line) {
        return requireNonNullElse(line.getSettledCurrency(), line.getCurrency());
    }

    /** Room for the fixed part of a fee, in minor units. */
    private static long allowance(Currency currency) {
        String code = currency.getCurrencyCode();
        long major = LARGE_UNITS.contains(code)
                ? 1
                : code.equals("IRR") ? 50_000 : currency.getDefaultFractionDigits() == 0 ? 100 : 10;
        return Money.ofMajor(BigDecimal.valueOf(major), code).minor();
    }

    private static long keptOf(ReconciliationLinesRecord line) {
        return requireNonNullElse(line.getFee(), 0L) + requireNonNullElse(line.getTax(), 0L);
    }

    private int sign() {
        return type == Reports.Kind.CHARGE ? 1 : -1;
    }

    private FeeChange change(Purpose purpose, long amount, String currency, ReconciliationLinesRecord line) {
        return new FeeChange(
                purpose,
                payment,
                transaction,
                purpose.idBeside(id),
                amount,
                Currency.getInstance(currency),
                line.getOccurredAt());
    }
}
