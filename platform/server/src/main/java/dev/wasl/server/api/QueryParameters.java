package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A request's query parameters. An empty one counts as given, so that an unset variable does not lift a filter. */
public final class QueryParameters {
    private final Map<String, String> parameters;
    private final ZoneId zone;

    QueryParameters(String encoded, Set<String> allowed, ZoneId zone) {
        this.zone = zone;
        try {
            parameters = Form.decode(encoded);
        } catch (Malformed e) {
            throw new Problem(400, "malformed", String.valueOf(e.getMessage()));
        }
        for (String name : parameters.keySet()) {
            if (!allowed.contains(name)) {
                throw new InvalidField(
                        Excerpt.of(name), "is not a parameter here; there are " + new TreeSet<>(allowed));
            }
        }
    }

    public @Nullable String text(String name) {
        return Fields.optionalName(name, parameters.get(name));
    }

    public <E extends Enum<E>> @Nullable E choice(String name, Class<E> type) {
        String text = text(name);
        return text == null ? null : EnumNames.parse(type, name, text);
    }

    /** RFC 3339, or a date, which begins in the merchant's time zone. */
    public @Nullable Instant time(String name) {
        String text = text(name);
        if (text == null) {
            return null;
        }
        try {
            if (text.matches("\\d{4}-.*")) {
                // The plus of an offset that was not escaped arrives as a space.
                return text.length() == 10
                        ? LocalDate.parse(text).atStartOfDay(zone).toInstant()
                        : OffsetDateTime.parse(text.replace(' ', '+')).toInstant();
            }
        } catch (DateTimeParseException e) {
            throw new InvalidField(name, "is not a real date or time in RFC 3339 form");
        }
        throw new InvalidField(name, "must be a date or a time, such as 2027-01-31 or 2027-01-31T09:30:00Z");
    }

    public @Nullable LocalDate date(String name) {
        String text = text(name);
        return text == null ? null : Fields.date(name, text);
    }

    public Page.Request page() {
        String limit = requireNonNullElse(text("limit"), Integer.toString(Page.Request.DEFAULT));
        return new Page.Request(text("after"), limit.matches("\\d{1,9}") ? Integer.parseInt(limit) : 0);
    }
}
