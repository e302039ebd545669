package dev.wasl.spi;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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
        try {
            return write(copy);
        } catch (IllegalArgumentException e) {
            throw new Malformed("the body has a number that is too long to write out");
        }
    }

    private JsonNode expect(boolean fits, String expected) {
        if (!fits) {
            throw new Malformed(
                    (path.isEmpty() ? "the body" : path) + (isPresent() ? " is not " + expected : " is missing"));
        }
        return node;
    }
}
