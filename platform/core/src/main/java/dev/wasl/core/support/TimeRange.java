package dev.wasl.core.support;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.InvalidField;
import java.time.Instant;
import java.time.ZoneId;
import org.jooq.Condition;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** From inclusive, to exclusive. Both are kept within the years that the database can be told. */
public record TimeRange(Instant from, Instant to) {
    private static final Instant FIRST = Instant.parse("0001-01-02T00:00:00Z");
    private static final Instant LAST = Instant.parse("9999-12-31T00:00:00Z");

    public static final TimeRange ALL = new TimeRange(FIRST, LAST);

    public TimeRange {
        from = clamped(from);
        to = clamped(to);
    }

    /** A missing end leaves that side open. */
    public static TimeRange between(@Nullable Instant from, @Nullable Instant to) {
        return new TimeRange(requireNonNullElse(from, FIRST), requireNonNullElse(to, LAST));
    }

    /** Each end is a time or a date, and a date's whole day is included. */
    public static TimeRange parse(@Nullable String from, @Nullable String to, ZoneId zone) {
        TimeRange range = between(
                from == null ? null : Fields.time("from", from, zone), to == null ? null : endOf("to", to, zone));
        if (from != null && to != null && !range.from().isBefore(range.to())) {
            throw new InvalidField("to", "must not be before from");
        }
        return range;
    }

    /** All up to a time or to the end of a date, that included. Entries are timed to the millisecond. */
    public static TimeRange until(String field, @Nullable String last, ZoneId zone) {
        return last == null ? ALL : between(null, endOf(field, last, zone).plusMillis(isDate(last) ? 0 : 1));
    }

    public Condition contains(Field<Instant> time) {
        return time.ge(from).and(time.lt(to));
    }

    private static Instant endOf(String field, String text, ZoneId zone) {
        return isDate(text)
                ? Fields.date(field, text).plusDays(1).atStartOfDay(zone).toInstant()
                : Fields.time(field, text, zone);
    }

    private static boolean isDate(String text) {
        return text.length() == 10;
    }

    private static Instant clamped(Instant time) {
        return time.isBefore(FIRST) ? FIRST : time.isAfter(LAST) ? LAST : time;
    }
}
