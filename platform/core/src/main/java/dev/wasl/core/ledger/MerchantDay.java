package dev.wasl.core.ledger;

import dev.wasl.core.support.TimeRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.jooq.Condition;
import org.jooq.Field;

/** A merchant's day. Where the clocks change, it has 23 or 25 hours. */
public record MerchantDay(LocalDate date, ZoneId zone) {
    /** The one in which the time lies. */
    public static MerchantDay of(Instant time, ZoneId zone) {
        return new MerchantDay(LocalDate.ofInstant(time, zone), zone);
    }

    public Instant start() {
        return date.atStartOfDay(zone).toInstant();
    }

    public Instant end() {
        return plus(1).start();
    }

    public TimeRange range() {
        return new TimeRange(start(), end());
    }

    /** Of so many days, beginning with this one. */
    public List<TimeRange> ranges(int days) {
        return IntStream.range(0, days).mapToObj(later -> plus(later).range()).toList();
    }

    public MerchantDay plus(int days) {
        return new MerchantDay(date.plusDays(days), zone);
    }

    /** By how many days the time lies after this one: 0 within it, -1 on the day before. */
    public long daysTo(Instant time) {
        return daysTo(LocalDate.ofInstant(time, zone));
    }

    public long daysTo(LocalDate other) {
        return other.toEpochDay() - date.toEpochDay();
    }

    public Condition contains(Field<Instant> time) {
        return time.ge(start()).and(time.lt(end()));
    }
}
