package dev.wasl.server.config;

import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.Secret;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * One node of the file with its location: text exactly as typed, a list, a mapping, or nothing. A node with a mistake
 * throws only when it is read, so that the mistake counts only against the part that it is in.
 */
final class Value {
    static final Set<String> NULLS = Set.of("", "~", "null");

    private static final Pattern DURATION = Pattern.compile("([1-9]\\d{0,8}) ?(ms|s|m|h|d)");
    private static final Duration MAX_DURATION = Duration.ofDays(36_500);

    /** They are all constants, and thousands of merchants use each. */
    private static final Map<String, Pattern> PATTERNS = new ConcurrentHashMap<>();

    private final Node node;
    private final Location location;
    private final @Nullable Placeholders placeholders;
    private @Nullable String text;
    private @Nullable ConfigError error;

    /** @param placeholders null for a stored value, which must not read the host's environment or files */
    Value(Node node, Location location, @Nullable Placeholders placeholders) {
        this.node = node;
        this.location = location;
        this.placeholders = placeholders;
        try {
            if (node instanceof MappingNode mapping) {
                mapping.getValue().forEach(entry -> checkEntry(entry, mapping.getFlowStyle()));
            } else if (node instanceof ScalarNode scalar && scalar.getTag().equals(Yaml.MISTAKE)) {
                throw location.error(scalar.getValue());
            } else if (node instanceof ScalarNode scalar && !(scalar.isPlain() && NULLS.contains(scalar.getValue()))) {
                text = placeholders == null ? scalar.getValue() : placeholders.fill(scalar.getValue(), location);
            }
        } catch (ConfigError e) {
            error = e;
        }
    }

    static Value absent(Location location) {
        return new Value(new ScalarNode(Tag.NULL, "", ScalarStyle.PLAIN), location, null);
    }

    private void checkEntry(NodeTuple entry, FlowStyle style) {
        if (!(entry.getKeyNode() instanceof ScalarNode key) || key.getTag().equals(Yaml.MISTAKE)) {
            throw locate(entry.getKeyNode()).error("has a key that is not plain text");
        }
        // In {secret:abc} the whole entry is the key, so it must not be named.
        if (style == FlowStyle.FLOW
                && entry.getValueNode() instanceof ScalarNode value
                && value.isPlain()
                && value.getValue().isEmpty()) {
            throw locate(key).error("has an entry with no value; write name: value, with a space after the colon");
        }
    }

    private Location locate(Node child) {
        return location.onLine(Yaml.line(child.getStartMark()));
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
        return text == null && node instanceof ScalarNode;
    }

    boolean isBlank() {
        return text != null && text.isBlank();
    }

    boolean isMapping() {
        return error == null && node instanceof MappingNode;
    }

    /** Every text at or below this node that can be read. */
    Stream<String> texts() {
        Collection<Value> children =
                isMapping() ? entries().values() : node instanceof SequenceNode ? items() : List.of();
        return Stream.concat(Stream.ofNullable(text), children.stream().flatMap(Value::texts));
    }

    Map<String, Value> entries() {
        if (isAbsent()) {
            return Map.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error("must hold keys and values");
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple entry : mapping.getValue()) {
            ScalarNode key = (ScalarNode) entry.getKeyNode();
            Value earlier = entries.get(key.getValue());
            Node value = earlier == null
                    ? entry.getValueNode()
                    : new ScalarNode(
                            Yaml.MISTAKE, "is already set on line " + earlier.location.line(), ScalarStyle.PLAIN);
            entries.put(key.getValue(), new Value(value, locate(key).child(key.getValue()), placeholders));
        }
        return entries;
    }

    /** For a mapping that may hold other keys than those read here. */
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
        return node instanceof SequenceNode list
                ? list.getValue().stream()
                        .map(item -> new Value(item, locate(item), placeholders))
                        .toList()
                : List.of(this);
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
        if (!PATTERNS.computeIfAbsent(pattern, Pattern::compile).matcher(text()).matches()) {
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
        if (duration.compareTo(MAX_DURATION) > 0) {
            throw error("must be at most " + MAX_DURATION.toDays() + "d");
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
        return location.resolve(text());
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
        if (isMapping()) {
            return raw(entries());
        }
        return text != null ? text : items().stream().map(item -> item.raw()).toList();
    }
}
