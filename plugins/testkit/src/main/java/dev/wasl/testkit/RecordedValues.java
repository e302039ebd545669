package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The API's records as a recording writes them, and the comparison of a recorded value with an actual one. */
final class RecordedValues {
    private static final String WILDCARD = "{{*}}";
    private static final JsonMapper MAPPER = Field.MAPPER
            .rebuild()
            .addModule(new SimpleModule().addDeserializer(Instant.class, new JsonDeserializer<Instant>() {
                @Override
                public Instant deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                    return Instant.parse(parser.getText());
                }
            }))
            .build();

    private RecordedValues() {}

    static <T> T read(JsonNode recorded, Class<T> type) {
        return MAPPER.convertValue(recorded, type);
    }

    /** A record is an object of its components. One of several kinds, such as a fact or an outcome, also has a type. */
    static JsonNode write(@Nullable Object value) {
        if (value instanceof Record record) {
            ObjectNode object = MAPPER.createObjectNode();
            if (Stream.of(record.getClass().getInterfaces()).anyMatch(Class::isSealed)) {
                object.put("type", record.getClass().getSimpleName());
            }
            for (RecordComponent component : record.getClass().getRecordComponents()) {
                try {
                    object.set(
                            component.getName(), write(component.getAccessor().invoke(record)));
                } catch (ReflectiveOperationException e) {
                    throw new IllegalArgumentException(e);
                }
            }
            return object;
        }
        if (value instanceof List<?> list) {
            return MAPPER.createArrayNode()
                    .addAll(list.stream().map(RecordedValues::write).toList());
        }
        if (value instanceof byte[] bytes) {
            return TextNode.valueOf(new String(bytes, UTF_8));
        }
        return MAPPER.valueToTree(value instanceof Instant || value instanceof Duration ? value.toString() : value);
    }

    /** An object may have more members than were recorded, and a list may not. Numbers are compared by value. */
    static void assertMatches(String path, JsonNode recorded, JsonNode actual) {
        if (recorded.isObject() && actual.isObject()) {
            recorded.properties()
                    .forEach(member -> assertMatches(
                            path + "." + member.getKey(), member.getValue(), actual.path(member.getKey())));
        } else if (recorded.isArray() && actual.isArray() && recorded.size() == actual.size()) {
            for (int i = 0; i < recorded.size(); i++) {
                assertMatches(path + "[" + i + "]", recorded.get(i), actual.get(i));
            }
        } else if (!matches(recorded, actual)) {
            throw new AssertionError(path + " is " + (actual.isMissingNode() ? "missing" : actual)
                    + ", and the recording has " + recorded);
        }
    }

    private static boolean matches(JsonNode recorded, JsonNode actual) {
        if (recorded.isTextual() && recorded.asText().contains(WILDCARD)) {
            String pattern = Pattern.quote(recorded.asText()).replace(WILDCARD, "\\E.*\\Q");
            return !actual.isMissingNode() && actual.asText().matches("(?s)" + pattern);
        }
        if (recorded.isNumber() && actual.isNumber()) {
            return recorded.decimalValue().compareTo(actual.decimalValue()) == 0;
        }
        return recorded.equals(actual) || (recorded.isNull() && actual.isMissingNode());
    }
}
