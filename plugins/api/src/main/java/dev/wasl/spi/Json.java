package dev.wasl.spi;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value, read strictly: numbers stay exact, a repeated key is refused, and nesting ends at 64. A value of the
 * wrong type throws {@link Malformed} with its path. Null and missing are both "absent".
 */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(64)
                            .maxNumberLength(64)
                            .build())
                    .build())
            .enable(
                    DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
                    DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
            .appendPattern("[XXX][XX]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private final JsonNode node;
    private final String path;

    private Json(JsonNode node, String path) {
        this.node = node;
        this.path = path;
    }

    public static Json parse(byte[] bytes) {
        try {
            return new Json(MAPPER.readTree(bytes), "");
        } catch (IOException e) {
            // The parser's own message quotes the input, which may hold a secret.
            throw new Malformed("the body is not JSON, repeats a key, or is nested too deeply");
        } catch (NumberFormatException e) {
            throw new Malformed("the body has a number whose exponent is out of range");
        }
    }

    /** Writes maps, lists, strings, numbers and booleans. */
    public static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** An object for {@link #write}, from names and values in turn. It keeps their order and leaves out nulls. */
    public static Map<String, Object> object(@Nullable Object... namesAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                object.put(String.valueOf(namesAndValues[i]), value);
            }
        }
        return object;
    }

    /** The member at a dotted path such as {@code order.id}. It may be absent. */
    public Json get(String dottedPath) {
        JsonNode member = node;
        for (String name : dottedPath.split("\\.", -1)) {
            member = member.path(name);
        }
        return new Json(member, path.isEmpty() ? dottedPath : path + "." + dottedPath);
    }

    /** The first of these members that is present, for a gateway that spells one thing several ways. */
    public Json first(String dottedPath, String... others) {
        return Stream.concat(Stream.of(dottedPath), Stream.of(others))
                .map(this::get)
                .filter(Json::isPresent)
                .findFirst()
                .orElse(get(dottedPath));
    }

    /** Whether it is one of these texts. It never throws. */
    public boolean is(String... texts) {
        return isValue() && List.of(texts).contains(text());
    }

    public boolean isPresent() {
        return !node.isMissingNode() && !node.isNull();
    }

    /** Written as {@code null}, which some gateways sign differently from a member that is missing. */
    public boolean isNull() {
        return node.isNull();
    }

    /** Whether it has a {@link #text}. */
    public boolean isValue() {
        return isPresent() && node.isValueNode();
    }

    public boolean isObject() {
        return node.isObject();
    }

    public boolean isList() {
        return node.isArray();
    }

    /** A string, or a number or boolean as it was written. */
    public String text() {
        return expect(isValue(), "a single value").asText();
    }

    public Optional<String> optionalText() {
        return isPresent() ? Optional.of(text()) : Optional.empty();
    }

    public @Nullable String textOrNull() {
        return isPresent() ? text() : null;
    }

    public URI url() {
        try {
            return new URI(text());
        } catch (URISyntaxException quotesIt) {
            throw mismatch("a URL");
        }
    }

    public Secret secret() {
        return new Secret(expect(!text().isBlank(), "a secret").asText());
    }

    public long integer() {
        return expect(node.isIntegralNumber() && node.canConvertToLong(), "a whole number")
                .longValue();
    }

    /** A number, or a string that holds a plain one. */
    public BigDecimal decimal() {
        if (node.isTextual() && node.textValue().matches("-?\\d{1,30}(\\.\\d{1,30})?")) {
            return new BigDecimal(node.textValue());
        }
        return expect(node.isNumber() && Math.abs((long) node.decimalValue().scale()) <= 64, "a number")
                .decimalValue();
    }

    public boolean flag() {
        return expect(node.isBoolean(), "true or false").booleanValue();
    }

    /** An ISO 8601 time with its offset, written as {@code Z}, {@code +03:30} or {@code +0330}. */
    public Instant instant() {
        return time(TIME);
    }

    /** The same, or a time without an offset in the gateway's zone, such as {@code 2020-07-01 17:33:25}. */
    public Instant instant(ZoneId zone) {
        return time(TIME.withZone(zone));
    }

    /** As {@link #instant()}, but null if it is absent or unreadable: a bad time must never cost a fact. */
    public @Nullable Instant instantOrNull() {
        try {
            return instant();
        } catch (Malformed unreadable) {
            return null;
        }
    }

    /** A time in seconds since 1970, as a number or a string. */
    public Instant epochSeconds() {
        return Instant.ofEpochSecond(digits(11));
    }

    /** A time in milliseconds since 1970, as a number or a string. */
    public Instant epochMillis() {
        return Instant.ofEpochMilli(digits(14));
    }

    /** The elements of an array that must be there. Use it where an empty list would be taken as evidence. */
    public List<Json> requiredList() {
        expect(isList(), "a list");
        return list();
    }

    /** The elements of an array; none if it is absent. */
    public List<Json> list() {
        List<Json> elements = new ArrayList<>();
        for (JsonNode element : expect(!isPresent() || node.isArray(), "a list")) {
            elements.add(new Json(element, path + "[" + elements.size() + "]"));
        }
        return elements;
    }

    /** This value, written without the members that have one of these names at any depth. */
    public byte[] without(String... names) {
        JsonNode copy = node.deepCopy();
        for (String name : names) {
            // The search does not look inside a match, which goes as a whole.
            copy.findParents(name).forEach(parent -> parent.withObject("").remove(name));
        }
        return bytes(copy);
    }

    /**
     * This value, written without the members at these dotted paths. A path goes through every element of a list that
     * it meets, so {@code units.payer.email} also removes {@code units[1].payer.email}.
     */
    public byte[] withoutPaths(String... dottedPaths) {
        JsonNode copy = node.deepCopy();
        for (String dottedPath : dottedPaths) {
            remove(copy, List.of(dottedPath.split("\\.", -1)));
        }
        return bytes(copy);
    }

    private static void remove(JsonNode parent, List<String> names) {
        if (parent.isArray()) {
            parent.forEach(element -> remove(element, names));
        } else if (names.size() > 1) {
            remove(parent.path(names.get(0)), names.subList(1, names.size()));
        } else if (parent instanceof ObjectNode object) {
            object.remove(names.get(0));
        }
    }

    private Instant time(DateTimeFormatter format) {
        try {
            return format.parse(text().replace(' ', 'T'), Instant::from);
        } catch (DateTimeException e) {
            throw mismatch("a time");
        }
    }

    private long digits(int maxDigits) {
        return Long.parseLong(
                expect(text().matches("\\d{1," + maxDigits + "}"), "a time").asText());
    }

    private static byte[] bytes(JsonNode value) {
        try {
            return write(value);
        } catch (IllegalArgumentException e) {
            throw new Malformed("the body has a number that is too long to write out");
        }
    }

    private JsonNode expect(boolean fits, String expected) {
        if (!fits) {
            throw mismatch(expected);
        }
        return node;
    }

    private Malformed mismatch(String expected) {
        return new Malformed(
                (path.isEmpty() ? "the body" : path) + (isPresent() ? " is not " + expected : " is missing"));
    }
}
