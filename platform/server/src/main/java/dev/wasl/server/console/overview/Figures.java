package dev.wasl.server.console.overview;

import dev.wasl.core.schema.tables.records.DailyTalliesRecord;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** The sums of a period. */
public record Figures(List<DailyTalliesRecord> tallies, LocalDate first, LocalDate last) {
    /** Of the payments that were started in the period, how many have been paid. */
    public record Success(long started, long paid) {
        public String percent() {
            return started == 0 ? "0%" : paid * 100 / started + "%";
        }
    }

    /** The most used first. */
    public List<String> currencies() {
        Map<String, Long> payments = tallies.stream()
                .collect(Collectors.toMap(
                        DailyTalliesRecord::getCurrency, DailyTalliesRecord::getStarted, Long::sum, TreeMap::new));
        return payments.keySet().stream()
                .sorted(Comparator.comparing(payments::get, Comparator.reverseOrder()))
                .toList();
    }

    public Success success() {
        return success(tallies);
    }

    public Success success(int account) {
        return success(tallies.stream()
                .filter(tally -> tally.getAccountId() == account)
                .toList());
    }

    private static Success success(List<DailyTalliesRecord> some) {
        return new Success(sum(some, DailyTalliesRecord::getStarted), sum(some, DailyTalliesRecord::getPaid));
    }

    Chart chart(String currency) {
        Map<LocalDate, List<DailyTalliesRecord>> byDay = tallies.stream()
                .filter(tally -> tally.getCurrency().equals(currency))
                .collect(Collectors.groupingBy(DailyTalliesRecord::getDay));
        List<Chart.Day> days = first.datesUntil(last.plusDays(1))
                .map(day -> new Chart.Day(
                        day,
                        sum(byDay.getOrDefault(day, List.of()), DailyTalliesRecord::getGross),
                        sum(byDay.getOrDefault(day, List.of()), tally -> tally.getRefunds() + tally.getDisputes())))
                .toList();
        return new Chart(days, Currency.getInstance(currency));
    }

    private static long sum(List<DailyTalliesRecord> some, ToLongFunction<DailyTalliesRecord> figure) {
        return some.stream().mapToLong(figure).sum();
    }
}
