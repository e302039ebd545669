package dev.wasl.server.api;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.EnumNames;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Page;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.Form;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A request's query parameters. An empty one counts as given, so that an unset variable does not lift a filter. */
final class QueryParameters {
    private final Map<String, String> parameters;
    private final ZoneId zone;

    /** A parameter that is not declared is refused, since a misspelt filter would silently match everything. */
    QueryParameters(ApiRequest request, @Nullable Class<?> query, boolean paged) {
        zone = request.zone();
        Set<String> allowed = new TreeSet<>(paged ? Set.of("limit", "after") : Set.of());
        if (query != null) {
            Stream.of(query.getRecordComponents()).map(Components::nameOf).forEach(allowed::add);
        }
        try {
            parameters = Form.decode(requireNonNullElse(request.http().queryString(), ""));
        } catch (Malformed e) {
            throw new Problem(400, "malformed", String.valueOf(e.getMessage()));
        }
        for (String name : parameters.keySet()) {
            if (!allowed.contains(name)) {
                throw new InvalidField(Excerpt.of(name), "is not a parameter here; there are " + allowed);
            }
        }
    }

    Object as(Class<?> query) throws ReflectiveOperationException {
        Fields.requireNoneMissing(Components.missing(query, parameters::containsKey));
        RecordComponent[] components = query.getRecordComponents();
        return query.getDeclaredConstructor(
                        Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new))
                .newInstance(Stream.of(components).map(this::value).toArray());
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum's class is known only at run time.
    private @Nullable Object value(RecordComponent component) {
        String name = Components.nameOf(component);
        String text = text(name);
        Class<?> type = component.getType();
        if (text == null || type == String.class) {
            return text;
        } else if (type == PaymentId.class) {
            return new PaymentId(text);
        } else if (type == LocalDate.class) {
            return Fields.date(name, text);
        }
        return type == Instant.class
                ? Fields.time(name, text, zone)
                : EnumNames.parse((Class) type.asSubclass(Enum.class), name, text);
    }

    private @Nullable String text(String name) {
        return Fields.optionalName(name, parameters.get(name));
    }

    Page.Request page() {
        String limit = requireNonNullElse(text("limit"), Integer.toString(Page.Request.DEFAULT));
        return new Page.Request(text("after"), limit.matches("\\d{1,9}") ? Integer.parseInt(limit) : 0);
    }
}
