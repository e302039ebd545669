package dev.wasl.server.console.overview;

import dev.wasl.core.ledger.DailyReport;
import dev.wasl.core.ledger.DailyReports;
import dev.wasl.core.store.PaymentCounts;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The money and the payments of the overview's period. */
public record Figures(List<DailyReports.DayRow> days, List<PaymentCounts.Count> counts) {
    /** Of the payments that were started in the period, how many have been paid. */
    public record Success(long started, long paid) {
        public String percent() {
            return started == 0 ? "0%" : paid * 100 / started + "%";
        }
    }

    /** The most used first. */
    public List<String> currencies() {
        Map<String, Long> payments = new TreeMap<>();
        days.forEach(day -> payments.put(day.totals().currency().getCurrencyCode(), 0L));
        counts.forEach(count -> payments.merge(count.currency(), count.started(), Long::sum));
        return payments.keySet().stream()
                .sorted(Comparator.comparing(payments::get, Comparator.reverseOrder()))
                .toList();
    }

    public Success success(Currency currency) {
        return success(counts.stream()
                .filter(count -> count.currency().equals(currency.getCurrencyCode()))
                .toList());
    }

    public Success success(int account) {
        return success(
                counts.stream().filter(count -> count.account() == account).toList());
    }

    private static Success success(List<PaymentCounts.Count> some) {
        return new Success(sum(some, PaymentCounts.Count::started), sum(some, PaymentCounts.Count::paid));
    }

    Chart chart(Currency currency, LocalDate first, LocalDate last) {
        return new Chart(
                first.datesUntil(last.plusDays(1))
                        .map(date -> day(currency, date))
                        .toList(),
                currency);
    }

    private Chart.Day day(Currency currency, LocalDate date) {
        List<DailyReport.Row> rows = days.stream()
                .filter(day ->
                        day.date().equals(date) && day.totals().currency().equals(currency))
                .map(DailyReports.DayRow::totals)
                .toList();
        return new Chart.Day(date, sum(rows, DailyReport.Row::gross), sum(rows, row -> row.refunds() + row.disputes()));
    }

    private static <T> long sum(List<T> rows, ToLongFunction<T> figure) {
        return rows.stream().mapToLong(figure).sum();
    }
}
