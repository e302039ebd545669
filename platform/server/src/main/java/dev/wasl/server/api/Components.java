package dev.wasl.server.api;

import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import dev.wasl.core.support.RequiredUnless;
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
    private static final Map<Class<?>, List<List<String>>> REQUIRED = new ConcurrentHashMap<>();

    private Components() {}

    static String nameOf(RecordComponent component) {
        return PropertyNamingStrategies.SnakeCaseStrategy.INSTANCE.translate(component.getName());
    }

    static boolean isRequired(RecordComponent component) {
        return !component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    static List<String> missing(Class<?> type, Predicate<String> given) {
        return REQUIRED.computeIfAbsent(type, Components::required).stream()
                .filter(names -> names.stream().noneMatch(given))
                .map(names -> names.get(0))
                .toList();
    }

    /** Each required field's name, followed by that of any field which may stand in its place. */
    private static List<List<String>> required(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .flatMap(component -> {
                    RequiredUnless other = component.getAnnotation(RequiredUnless.class);
                    return other != null
                            ? Stream.of(List.of(nameOf(component), other.value()))
                            : isRequired(component) ? Stream.of(List.of(nameOf(component))) : Stream.empty();
                })
                .toList();
    }
}
