package dev.wasl.core.ledger;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What moved at a merchant's gateways and outside them, from one day to another. Wallets' own movements are left out. */
public record Summary(
        LocalDate from,
        LocalDate to,
        String timezone,

        @Schema(description = "For each period, provider and currency in which money moved.")
        List<Row> data,

        @Schema(description = "The whole range, for each provider and currency.")
        List<Row> providers,

        @Schema(description = "The whole range, for each currency.")
        List<Row> totals) {
    public enum By {
        DAY,
        MONTH;

        String periodOf(LocalDate date) {
            return this == DAY ? date.toString() : YearMonth.from(date).toString();
        }
    }

    /** In minor units. Simulated money is never added to a real gateway's. */
    public record Row(
            @Schema(description = "Such as 2027-01-31 or 2027-01. Null in a total.") @Nullable
            String period,

            @Schema(description = "Null in a total of all providers.") @Nullable
            String provider,

            boolean simulated,
            Currency currency,
            long gross,
            long refunds,
            long fees,
            long disputes,

            @Schema(description = "The change in money that pays no order; a part of the gross.")
            long held,

            @Schema(description = "Gross less refunds, fees and disputes.")
            long net) {
        private static final Comparator<Row> ORDER = Comparator.comparing(
                        (Row row) -> requireNonNullElse(row.period, ""))
                .thenComparing(row -> requireNonNullElse(row.provider, ""))
                .thenComparing(Row::simulated)
                .thenComparing(row -> row.currency.getCurrencyCode());

        Row under(@Nullable String otherPeriod, @Nullable String otherProvider) {
            return new Row(otherPeriod, otherProvider, simulated, currency, gross, refunds, fees, disputes, held, net);
        }

        private Row plus(Row other) {
            return new Row(
                    period,
                    provider,
                    simulated,
                    currency,
                    gross + other.gross,
                    refunds + other.refunds,
                    fees + other.fees,
                    disputes + other.disputes,
                    held + other.held,
                    net + other.net);
        }
    }

    /** @param parts several may be of one period, provider and currency */
    static Summary of(LocalDate from, LocalDate to, ZoneId zone, List<Row> parts) {
        return new Summary(
                from,
                to,
                zone.getId(),
                added(parts, row -> row),
                added(parts, row -> row.under(null, row.provider)),
                added(parts, row -> row.under(null, null)));
    }

    private static List<Row> added(List<Row> parts, UnaryOperator<Row> regroup) {
        Map<Row, Row> sums = new TreeMap<>(Row.ORDER);
        parts.stream().map(regroup).forEach(row -> sums.merge(row, row, Row::plus));
        return List.copyOf(sums.values());
    }
}
