package dev.wasl.server.config;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The keys of one mapping. A key without a value counts as absent. */
final class Keys {
    private final Location location;
    private final Map<String, Value> unread;

    Keys(Location location, Map<String, Value> entries) {
        this.location = location;
        this.unread = new LinkedHashMap<>(entries);
    }

    Optional<Value> optional(String key) {
        return Optional.ofNullable(unread.remove(key)).filter(value -> !value.isAbsent());
    }

    <T> Optional<T> optional(String key, Function<Value, T> reader) {
        return optional(key).map(reader);
    }

    Value required(String key) {
        return optional(key).orElseThrow(() -> location.child(key).error("is required"));
    }

    <T> List<T> list(String key, Function<Value, T> reader) {
        return optional(key, Value::items).orElse(List.of()).stream()
                .map(reader)
                .toList();
    }

    /** The value in a section that has only one key. */
    Optional<Value> nested(String section, String key) {
        return optional(section).flatMap(value -> value.only(key).optional(key));
    }

    Map<String, Value> unread() {
        return unread;
    }
}
