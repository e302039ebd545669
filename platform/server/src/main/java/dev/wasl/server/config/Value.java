package dev.wasl.server.config;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node of the file with its place: text exactly as typed, a list, a mapping, or nothing. A node that could not be
 * made holds its error and throws it when it is read, so that the error counts only against the part that it is in.
 */
final class Value {
    private static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,8}) ?(ms|s|m|h|d)");
    private static final Duration MAX = Duration.ofDays(36_500);

    private final Location location;
    private final @Nullable String text;
    private final @Nullable List<Value> items;
    private final @Nullable Map<String, Value> entries;
    private final @Nullable ConfigError error;

    private Value(
            Location location,
            @Nullable String text,
            @Nullable List<Value> items,
            @Nullable Map<String, Value> entries,
            @Nullable ConfigError error) {
        this.location = location;
        this.text = text;
        this.items = items;
        this.entries = entries;
        this.error = error;
    }

    static Value absent(Location location) {
        return new Value(location, null, null, null, null);
    }

    static Value ofText(Location location, String text) {
        return new Value(location, text, null, null, null);
    }

    static Value ofItems(Location location, List<Value> items) {
        return new Value(location, null, items, null, null);
    }

    static Value ofEntries(Location location, Map<String, Value> entries) {
        return new Value(location, null, null, entries, null);
    }

    static Value ofError(Location location, ConfigError error) {
        return new Value(location, null, null, null, error);
    }

    Location location() {
        return location;
    }

    ConfigError error(String problem) {
        return location.error(problem);
    }

    boolean isAbsent() {
        if (error != null) {
            throw error;
        }
        return text == null && items == null && entries == null;
    }

    boolean isBlank() {
        return text != null && text.isBlank();
    }

    boolean isMapping() {
        return entries != null;
    }

    /** Every text at or below this node that can be read. */
    Stream<String> texts() {
        Collection<Value> children = entries != null ? entries.values() : requireNonNullElse(items, List.of());
        return Stream.concat(Stream.ofNullable(text), children.stream().flatMap(Value::texts));
    }

    Map<String, Value> entries() {
        if (entries == null && !isAbsent()) {
            throw error("must hold keys and values");
        }
        return entries == null ? Map.of() : entries;
    }

    /** For a mapping whose other keys are someone else's to judge. */
    Keys keys() {
        return new Keys(location, entries());
    }

    /** Refuses any other key first, since a misspelt one explains a missing one. */
    Keys only(String... known) {
        entries().forEach((key, value) -> {
            if (!List.of(known).contains(key)) {
                throw value.error("is an unknown key; known here: " + String.join(", ", known));
            }
        });
        return keys();
    }

    /** A lone value is a list of one. */
    List<Value> items() {
        return items == null ? List.of(this) : items;
    }

    List<Value> someItems() {
        if (items().isEmpty()) {
            throw error("must not be empty");
        }
        return items();
    }

    String text() {
        if (isAbsent() || isBlank()) {
            throw error("must not be empty");
        }
        if (text == null) {
            throw error("must be a single value");
        }
        return text;
    }

    String matching(String pattern, String problem) {
        if (!text().matches(pattern)) {
            throw error(problem);
        }
        return text();
    }

    Secret secret() {
        return new Secret(text());
    }

    /** A credential that travels in an Authorization header. */
    Secret token() {
        return new Secret(matching("[!-~]{8,}", "must have at least 8 characters, all ASCII and none a space"));
    }

    boolean flag() {
        return Boolean.parseBoolean(matching("(?i)true|false", "must be true or false"));
    }

    int count() {
        return Integer.parseInt(matching("[1-9]\\d{0,8}", "must be a whole number from 1 to 999999999"));
    }

    <E extends Enum<E>> E choice(Class<E> type) {
        List<String> names =
                Stream.of(type.getEnumConstants()).map(EnumNames::of).toList();
        String chosen = matching(String.join("|", names), "must be one of " + String.join(", ", names));
        return Enum.valueOf(type, chosen.toUpperCase(Locale.ROOT));
    }

    Duration duration() {
        Matcher parts = DURATION.matcher(text());
        if (!parts.matches()) {
            throw error("must be a duration above zero with its unit, such as 500ms, 2s, 2m, 1h or 30d");
        }
        Duration duration = Duration.of(
                Long.parseLong(parts.group(1)),
                switch (parts.group(2)) {
                    case "ms" -> ChronoUnit.MILLIS;
                    case "s" -> ChronoUnit.SECONDS;
                    case "m" -> ChronoUnit.MINUTES;
                    case "h" -> ChronoUnit.HOURS;
                    default -> ChronoUnit.DAYS;
                });
        if (duration.compareTo(MAX) > 0) {
            throw error("must be at most " + MAX.toDays() + "d");
        }
        return duration;
    }

    URI url() {
        String problem = "must be an http or https URL, with no user name and no # part";
        try {
            return new URI(matching("https?://([\\w.-]+|\\[[0-9a-fA-F:.]+])(:\\d{1,5})?([/?][^#]*)?", problem));
        } catch (URISyntaxException e) {
            throw error(problem);
        }
    }

    Path path() {
        try {
            return location.file().toAbsolutePath().resolveSibling(text()).normalize();
        } catch (InvalidPathException e) {
            throw error("is not a path that this system can use");
        }
    }

    static Map<String, Object> raw(Map<String, Value> entries) {
        Map<String, Object> raw = new LinkedHashMap<>();
        entries.forEach((key, value) -> raw.put(key, value.raw()));
        return Collections.unmodifiableMap(raw);
    }

    private Object raw() {
        if (isAbsent()) {
            return "";
        }
        if (entries != null) {
            return raw(entries);
        }
        return items != null ? items.stream().map(item -> item.raw()).toList() : requireNonNull(text);
    }
}
