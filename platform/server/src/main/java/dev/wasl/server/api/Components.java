package dev.wasl.server.api;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a record's component appears in the API. Reading requests and describing them share these rules. */
final class Components {
    /** Reflection is too slow to repeat for each request. */
    private static final Map<Class<?>, List<String>> REQUIRED = new ConcurrentHashMap<>();

    private Components() {}

    static String nameOf(RecordComponent component) {
        return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName());
    }

    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    static List<String> missing(Class<?> type, Predicate<String> given) {
        return REQUIRED.computeIfAbsent(type, Components::required).stream()
                .filter(given.negate())
                .toList();
    }

    private static List<String> required(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .filter(Components::isRequired)
                .map(Components::nameOf)
                .toList();
    }
}
