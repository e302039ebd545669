package dev.wasl.server.console.overview;

import dev.wasl.server.page.Messages;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** The geometry of a bar chart of days: across in percent, so that it fits any width without scaling its text. */
public record Chart(List<Day> days, Currency currency) {
    public static final int TOP = 10;
    public static final int BASE = 210;
    public static final int LINES = 4;

    private static final int LABELS = 5;

    /** In minor units. A day of reversals can be negative, and is drawn as nothing. */
    public record Day(LocalDate date, long in, long out) {}

    public long totalIn() {
        return days.stream().mapToLong(Day::in).sum();
    }

    public long totalOut() {
        return days.stream().mapToLong(Day::out).sum();
    }

    /** A place within a day's slot, from 0 to 1. */
    public String across(int day, double within) {
        return String.format(Locale.ROOT, "%.3f%%", (day + within) * 100 / days.size());
    }

    public int height(long amount) {
        return amount <= 0 ? 0 : (int) Math.max(2, Math.round((double) amount / (step() * LINES) * (BASE - TOP)));
    }

    public int level(int line) {
        return BASE - line * (BASE - TOP) / LINES;
    }

    /** Exact, in thousands or millions where it is that large. */
    public String label(int line, Messages messages) {
        BigDecimal major = BigDecimal.valueOf(step() * line, currency.getDefaultFractionDigits());
        int thousands = Math.min(2, Math.max(0, major.precision() - major.scale() - 1) / 3);
        return messages.get(
                "overview.scale." + thousands,
                major.movePointLeft(3 * thousands).stripTrailingZeros().toPlainString());
    }

    public boolean isLabelled(int day) {
        int every = (days.size() + LABELS - 1) / LABELS;
        return day % every == every / 2;
    }

    /** The least round amount between two lines that makes the tallest bar fit. */
    private long step() {
        long tallest = days.stream()
                .mapToLong(day -> Math.max(day.in(), day.out()))
                .max()
                .orElse(0);
        return LongStream.iterate(1000, power -> power * 10)
                .flatMap(power ->
                        LongStream.of(10, 15, 20, 25, 30, 40, 50, 60, 80).map(tenths -> power / 10 * tenths))
                .filter(step -> step * LINES >= tallest)
                .findFirst()
                .orElseThrow();
    }
}
