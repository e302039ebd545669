package dev.wasl.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** The {@code name=value&name=value} encoding of queries and form bodies. */
public final class Form {
    private Form() {}

    /** Per RFC 3986, which every form reader also accepts: a space is {@code %20}. */
    public static String encode(Map<String, ?> fields) {
        StringJoiner form = new StringJoiner("&");
        fields.forEach((name, value) -> form.add(escape(name) + "=" + escape(String.valueOf(value))));
        return form.toString();
    }

    /** A repeated name is {@link Malformed}, since a signature could cover one value and a reader take the other. */
    public static Map<String, String> decode(String form) {
        Map<String, String> fields = new LinkedHashMap<>();
        for (String field : form.split("&", -1)) {
            String[] parts = field.split("=", 2);
            if (!field.isEmpty()
                    && fields.put(unescape(parts[0]), parts.length == 2 ? unescape(parts[1]) : "") != null) {
                throw new Malformed("a parameter is repeated");
            }
        }
        return fields;
    }

    /** Safe as a value in a query or as one segment of a path. */
    public static String escape(String text) {
        return URLEncoder.encode(text, UTF_8)
                .replace("+", "%20")
                .replace("*", "%2A")
                .replace("%7E", "~");
    }

    private static String unescape(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new Malformed("a parameter has a broken percent escape");
        }
    }
}
