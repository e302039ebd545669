package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A header, a parameter, or a member of a JSON or form body.
 *
 * @param text empty for an object or an array
 */
record Field(String name, String text, Edit edit) {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    interface Edit {
        /** A null value drops the field. */
        Notice apply(Notice notice, @Nullable String value);
    }

    static List<Field> of(Notice genuine) {
        List<Field> fields = new ArrayList<>();
        genuine.headers()
                .forEach((name, text) -> fields.add(new Field(
                        "header " + name,
                        text,
                        (notice, value) -> new Notice(
                                with(notice.headers(), name, value),
                                notice.query(),
                                notice.body(),
                                notice.receivedAt()))));
        Form.decode(genuine.query())
                .forEach((name, text) -> fields.add(new Field(
                        "parameter " + name,
                        text,
                        (notice, value) -> new Notice(
                                notice.headers(),
                                with(notice.query(), name, value),
                                notice.body(),
                                notice.receivedAt()))));
        String body = new String(genuine.body(), UTF_8);
        if (body.matches("(?s)\\s*[\\[{].*")) {
            addMembers(fields, parse(body), JsonPointer.empty());
        } else if (body.matches("[\\w.%\\[\\]-]+=\\S*")) {
            Form.decode(body)
                    .forEach((name, text) -> fields.add(new Field(
                            "field " + name,
                            text,
                            (notice, value) -> withBody(
                                    notice,
                                    with(new String(notice.body(), UTF_8), name, value)
                                            .getBytes(UTF_8)))));
        }
        return fields;
    }

    static Notice withBody(Notice notice, byte[] body) {
        return new Notice(notice.headers(), notice.query(), body, notice.receivedAt());
    }

    private static void addMembers(List<Field> fields, JsonNode node, JsonPointer at) {
        if (!at.matches()) {
            fields.add(new Field("field " + at, node.asText(), (notice, value) -> withMember(notice, at, value)));
        }
        node.properties().forEach(member -> addMembers(fields, member.getValue(), at.appendProperty(member.getKey())));
        for (int i = 0; node.isArray() && i < node.size(); i++) {
            addMembers(fields, node.get(i), at.appendIndex(i));
        }
    }

    /** A string stays a string; anything else stays bare if it can. */
    private static Notice withMember(Notice notice, JsonPointer at, @Nullable String value) {
        JsonNode root = parse(new String(notice.body(), UTF_8));
        JsonNode parent = root.at(at.head());
        JsonPointer last = at.last();
        if (value == null && parent instanceof ArrayNode array) {
            array.remove(last.getMatchingIndex());
        } else if (value == null) {
            ((ObjectNode) parent).remove(last.getMatchingProperty());
        } else {
            boolean bare =
                    !root.at(at).isTextual() && value.matches("true|false|null|-?(0|[1-9]\\d{0,40})(\\.\\d{1,20})?");
            JsonNode member = bare ? parse(value) : TextNode.valueOf(value);
            if (parent instanceof ArrayNode array) {
                array.set(last.getMatchingIndex(), member);
            } else {
                ((ObjectNode) parent).set(last.getMatchingProperty(), member);
            }
        }
        return withBody(notice, Json.write(root));
    }

    private static String with(String form, String name, @Nullable String value) {
        return Form.encode(with(Form.decode(form), name, value));
    }

    private static Map<String, String> with(Map<String, String> values, String name, @Nullable String value) {
        Map<String, String> changed = new LinkedHashMap<>(values);
        changed.compute(name, (key, old) -> value);
        return changed;
    }

    static JsonNode parse(String json) {
        try {
            return MAPPER.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
