package dev.wasl.core.support;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Currency;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks on the text of a request, the same from every interface. */
public final class Fields {
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");
    private static final int MAX_NAME_LENGTH = 200;

    private Fields() {}

    public static <T> T required(String field, @Nullable T value) {
        if (value == null) {
            throw new InvalidField(field, "is required");
        }
        return value;
    }

    /** @throws InvalidField naming each of the fields, if there are any */
    public static void requireNoneMissing(List<String> missing) {
        if (!missing.isEmpty()) {
            throw together(missing.stream()
                    .map(field -> new InvalidField(field, "is required"))
                    .toList());
        }
    }

    /** The first, carrying the others, so that one answer can name them all. */
    public static InvalidField together(List<InvalidField> all) {
        all.stream().skip(1).forEach(all.get(0)::addSuppressed);
        return all.get(0);
    }

    /** The reverse of {@link #together}. */
    public static List<InvalidField> apart(InvalidField first) {
        return Stream.concat(Stream.of(first), Stream.of(first.getSuppressed()))
                .filter(InvalidField.class::isInstance)
                .map(InvalidField.class::cast)
                .toList();
    }

    /** Something that is looked up by: an order, a wallet, a reference. */
    public static String name(String field, @Nullable String value) {
        String name = required(field, text(field, value, MAX_NAME_LENGTH));
        if (name.isBlank() || CONTROL.matcher(name).find()) {
            throw new InvalidField(field, "must be printable and not empty");
        }
        return name;
    }

    public static @Nullable String optionalName(String field, @Nullable String value) {
        return value == null ? null : name(field, value);
    }

    public static @Nullable String text(String field, @Nullable String value, int maxLength) {
        if (value != null && value.length() > maxLength) {
            throw new InvalidField(field, "must have at most " + maxLength + " characters");
        }
        return value == null ? null : storable(field, value);
    }

    /** PostgreSQL refuses a NUL, and UTF-8 has no form for half of a surrogate pair. */
    public static String storable(String field, String value) {
        if (UNSTORABLE.matcher(value).find()) {
            throw new InvalidField(Excerpt.of(field), "must not hold a NUL or half of a surrogate pair");
        }
        return value;
    }

    public static long amount(@Nullable Long value) {
        long amount = required("amount", value);
        if (amount < 1 || amount > Money.MAX) {
            throw new InvalidField("amount", "must be from 1 to " + Money.MAX + " minor units");
        }
        return amount;
    }

    public static Currency currency(@Nullable String code) {
        try {
            return Money.of(1, required("currency", code)).currency();
        } catch (Malformed e) {
            throw new InvalidField("currency", "must be an ISO 4217 code such as EGP");
        }
    }

    /** RFC 3339, or a date, which begins in the zone. */
    public static Instant time(String field, String text, ZoneId zone) {
        try {
            if (text.matches("\\d{4}-.*")) {
                // In a query, the plus of an offset that was not escaped arrives as a space.
                return text.length() == 10
                        ? LocalDate.parse(text).atStartOfDay(zone).toInstant()
                        : OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
            }
        } catch (DateTimeParseException e) {
            throw new InvalidField(field, "is not a real date or time in RFC 3339 form");
        }
        throw new InvalidField(field, "must be a date or a time, such as 2027-01-31 or 2027-01-31T09:30:00Z");
    }

    public static @Nullable LocalDate optionalDate(String field, @Nullable String value) {
        return value == null ? null : date(field, value);
    }

    public static LocalDate date(String field, @Nullable String value) {
        String text = required(field, value);
        try {
            return LocalDate.parse(text.length() == 10 ? text : "");
        } catch (DateTimeParseException e) {
            throw new InvalidField(field, "must be a date such as 2027-01-31");
        }
    }
}
