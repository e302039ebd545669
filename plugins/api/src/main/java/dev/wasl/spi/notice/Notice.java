package dev.wasl.spi.notice;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import java.time.Instant;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A request to the webhook URL, exactly as it arrived. One thread reads it at a time. */
public final class Notice {
    private final Map<String, String> headers = new TreeMap<>();
    private final String query;
    private final byte[] body;
    private final Instant receivedAt;
    private @Nullable Json json;

    /** The query is still encoded and has no question mark. A GET has an empty body. */
    public Notice(Map<String, String> headers, String query, byte[] body, Instant receivedAt) {
        headers.forEach((name, value) -> this.headers.put(name.toLowerCase(Locale.ROOT), value));
        this.query = query;
        this.body = body;
        this.receivedAt = receivedAt;
    }

    /** By lower-case name. */
    public Map<String, String> headers() {
        return Collections.unmodifiableMap(headers);
    }

    /** A header that must be there. */
    public String header(String name) {
        return required(headers.get(name.toLowerCase(Locale.ROOT)), "the header " + name);
    }

    public String query() {
        return query;
    }

    /** A query parameter that must be there, decoded. */
    public String parameter(String name) {
        return required(Form.decode(query).get(name), "the parameter " + name);
    }

    /** Not a copy: do not change it. */
    public byte[] body() {
        return body;
    }

    /** The body, parsed once however often this is called. */
    public Json json() {
        if (json == null) {
            json = Json.parse(body);
        }
        return json;
    }

    public Instant receivedAt() {
        return receivedAt;
    }

    private static String required(@Nullable String value, String what) {
        if (value == null) {
            throw new Malformed(what + " is missing");
        }
        return value;
    }
}
