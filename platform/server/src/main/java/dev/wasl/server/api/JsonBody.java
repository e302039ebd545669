package dev.wasl.server.api;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.type.LogicalType;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.core.support.Hashes;
import dev.wasl.server.web.Problem;
import dev.wasl.spi.InvalidField;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** A request's body, read strictly: 150.5 is no amount, "150" is no number, and an unknown field is a mistake. */
record JsonBody(JsonNode tree) {
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(16)
                            .maxNumberLength(64)
                            .build())
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .withCoercionConfig(
                    LogicalType.Textual,
                    text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                            .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
            .build();

    /** No body is an empty object. */
    static JsonBody parse(byte[] bytes) {
        try {
            JsonNode tree = MAPPER.readTree(bytes);
            if (tree.isMissingNode() || tree.isObject()) {
                requireStorable("", tree);
                return new JsonBody(tree.isObject() ? tree : MAPPER.createObjectNode());
            }
            throw new Problem(400, "malformed", "the body must be a JSON object");
        } catch (IOException e) {
            throw new Problem(
                    400,
                    "malformed",
                    "the body is not JSON: "
                            + Excerpt.of(String.valueOf(
                                    e instanceof JacksonException json ? json.getOriginalMessage() : e.getMessage())));
        } catch (NumberFormatException e) {
            throw new Problem(400, "malformed", "the body has a number whose exponent is out of range");
        }
    }

    /** Every key and every string, at any depth. */
    private static void requireStorable(String field, JsonNode node) {
        if (node.isObject()) {
            node.forEachEntry((key, value) -> {
                String path = field.isEmpty() ? key : field + "." + key;
                Fields.storable(path, key);
                requireStorable(path, value);
            });
        } else if (node.isTextual()) {
            Fields.storable(field, node.textValue());
        } else {
            node.forEach(element -> requireStorable(field, element));
        }
    }

    /** The same whatever the spacing and the order of keys. */
    String fingerprint() {
        try {
            return Hashes.fingerprint(MAPPER.writeValueAsString(tree));
        } catch (JacksonException e) {
            throw new UncheckedIOException(e);
        }
    }

    Map<String, Object> fields() {
        return MAPPER.convertValue(tree, new TypeReference<>() {});
    }

    <T> T as(Class<T> type) {
        try {
            T value = MAPPER.treeToValue(tree, type);
            Fields.requireNoneMissing(Components.missing(type, tree::hasNonNull));
            return value;
        } catch (JsonMappingException e) {
            String field = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw new InvalidField(Excerpt.of(field), problemOf(e));
        } catch (JacksonException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String problemOf(JsonMappingException e) {
        if (e instanceof UnrecognizedPropertyException) {
            return "is not a field of this request";
        }
        if (e instanceof MismatchedInputException mismatch) {
            Class<?> expected = mismatch.getTargetType();
            if (expected == Boolean.class) {
                return "must be true or false";
            }
            return expected == Long.class
                    ? "must be a whole number, without quotes or decimals"
                    : expected == String.class
                            ? "must be a string"
                            : expected != null && List.class.isAssignableFrom(expected)
                                    ? "must be a list"
                                    : "must be an object";
        }
        return "is out of range";
    }
}
