package dev.wasl.core.ledger;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.Page;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What moved at a merchant's gateways and outside them, from one day to another. Wallets' own movements are left out. */
public record Summary(
        LocalDate from,
        LocalDate to,

        @Schema(description = "Null across a partner's merchants, whose days are each their own.") @Nullable
        String timezone,

        @Schema(description = "For each period, provider and currency in which money moved.")
        List<Row> data,

        @Schema(description = "The whole range, for each provider and currency.")
        List<Row> providers,

        @Schema(description = "The whole range, for each currency.")
        List<Row> totals,

        @Schema(description = "Across a partner's merchants, pass it as `after` for the next ones.") @Nullable
        String next) {
    public enum By {
        DAY,
        MONTH;

        String periodOf(LocalDate date) {
            return this == DAY ? date.toString() : YearMonth.from(date).toString();
        }
    }

    /** In minor units. Simulated money is never added to a real gateway's. */
    public record Row(
            String merchant,

            @Schema(description = "Such as 2027-01-31 or 2027-01. Null in a total.") @Nullable
            String period,

            @Schema(description = "Null in a total of all providers.") @Nullable
            String provider,

            boolean simulated,
            Currency currency,
            long gross,
            long refunds,
            long fees,

            @Schema(description = "The tax on fees; a part of them.")
            long feeTax,

            long disputes,

            @Schema(description = "The change in money that pays no order; a part of the gross.")
            long held,

            @Schema(description = "Gross less refunds, fees and disputes.")
            long net,

            @Schema(description = "What gateways sent to the bank, less what came back. It is no part of the net.")
            long payouts) {
        private static final Comparator<Row> ORDER = Comparator.comparing(
                        (Row row) -> requireNonNullElse(row.period, ""))
                .thenComparing(row -> requireNonNullElse(row.provider, ""))
                .thenComparing(Row::simulated)
                .thenComparing(row -> row.currency.getCurrencyCode());

        Row under(@Nullable String otherPeriod, @Nullable String otherProvider) {
            return new Row(
                    merchant,
                    otherPeriod,
                    otherProvider,
                    simulated,
                    currency,
                    gross,
                    refunds,
                    fees,
                    feeTax,
                    disputes,
                    held,
                    net,
                    payouts);
        }

        private Row plus(Row other) {
            return new Row(
                    merchant,
                    period,
                    provider,
                    simulated,
                    currency,
                    gross + other.gross,
                    refunds + other.refunds,
                    fees + other.fees,
                    feeTax + other.feeTax,
                    disputes + other.disputes,
                    held + other.held,
                    net + other.net,
                    payouts + other.payouts);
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
                added(parts, row -> row.under(null, null)),
                null);
    }

    /** One merchant's rows after another's. They are never added together, since one may be in test mode and one live. */
    public static Summary across(LocalDate from, LocalDate to, Page<Summary> merchants) {
        Function<Function<Summary, List<Row>>, List<Row>> joined = part -> merchants.data().stream()
                .flatMap(summary -> part.apply(summary).stream())
                .toList();
        return new Summary(
                from,
                to,
                null,
                joined.apply(Summary::data),
                joined.apply(Summary::providers),
                joined.apply(Summary::totals),
                merchants.next());
    }

    private static List<Row> added(List<Row> parts, UnaryOperator<Row> regroup) {
        Map<Row, Row> sums = new TreeMap<>(Row.ORDER);
        parts.stream().map(regroup).forEach(row -> sums.merge(row, row, Row::plus));
        return List.copyOf(sums.values());
    }
}
