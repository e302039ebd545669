package dev.wasl.core.support;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import org.jooq.JSON;

/** Records as JSON, in snake_case. Events and jobs have explicit forms of their own, in the store. */
public final class Codec {
    private static final JsonMapper SHOWN = mapper().build();
    private static final JsonMapper STORED = mapper().defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Codec() {}

    /** For the API and the endpoints: nulls are written. */
    public static byte[] show(Object value) {
        try {
            return SHOWN.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same, written as it is made. The stream is left open, and what fails is never ended as valid JSON. */
    public static void show(Object value, OutputStream out) throws IOException {
        try {
            SHOWN.writer()
                    .withoutFeatures(
                            JsonGenerator.Feature.AUTO_CLOSE_TARGET, JsonGenerator.Feature.FLUSH_PASSED_TO_STREAM)
                    .without(SerializationFeature.WRAP_EXCEPTIONS)
                    .writeValue(out, value);
        } catch (JsonMappingException e) {
            // An item could not be made, which must not pass for a failure of the stream.
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }

    public static JSON store(Object value) {
        try {
            return JSON.json(STORED.writeValueAsString(value));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T load(JSON json, Class<T> type) {
        try {
            return STORED.readValue(json.data(), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> Map<String, T> loadMap(JSON json, Class<T> valueType) {
        try {
            return STORED.readerForMapOf(valueType).readValue(json.data());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static JsonMapper.Builder mapper() {
        return JsonMapper.builder()
                .addModule(new JavaTimeModule())
                .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS, SerializationFeature.FAIL_ON_EMPTY_BEANS);
    }
}
