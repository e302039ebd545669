package dev.wasl.core.reconciliation;

import dev.wasl.spi.InvalidField;
import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The days that a run is asked to cover, both included. A statement's own days stand in for a missing bound. */
public record DateRange(@Nullable LocalDate from, @Nullable LocalDate to) {

    static final int MAX_DAYS = 400;

    public DateRange {
        if (from != null && to != null && (to.isBefore(from) || to.isAfter(from.plusDays(MAX_DAYS - 1)))) {
            throw new InvalidField("to", "must not be before from, and a run covers at most " + MAX_DAYS + " days");
        }
    }

    public static DateRange of(LocalDate day) {
        return new DateRange(day, day);
    }

    /** From a request, in which {@code date} stands for both bounds. */
    public static DateRange of(@Nullable LocalDate date, @Nullable LocalDate from, @Nullable LocalDate to) {
        if (date != null && (from != null || to != null)) {
            throw new InvalidField("date", "cannot be given together with from or to");
        }
        return date == null ? new DateRange(from, to) : of(date);
    }

    /** Whether the day lies within it, or at most so many days outside. */
    boolean reaches(LocalDate day, int margin) {
        return (from == null || !day.plusDays(margin).isBefore(from))
                && (to == null || !day.minusDays(margin).isAfter(to));
    }

    /** A day that has not begun would agree with anything. */
    void requireBegun(LocalDate today) {
        for (LocalDate bound : new LocalDate[] {to, from}) {
            if (bound != null && (bound.getYear() < 2000 || bound.isAfter(today))) {
                throw new InvalidField(
                        Objects.equals(from, to) ? "date" : bound.equals(to) ? "to" : "from",
                        "must be from the year 2000 up to today");
            }
        }
    }

    @Override
    public String toString() {
        return Objects.equals(from, to)
                ? Objects.toString(from, "")
                : Objects.toString(from, "") + ".." + Objects.toString(to, "");
    }
}
