package dev.wasl.server.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Fields;
import dev.wasl.spi.InvalidField;
import io.javalin.http.Context;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;

/**
 * Runs before every route, and refuses a path, query or form that cannot be stored as it was sent. Javalin would pass
 * on a NUL, replace bytes that are not UTF-8, and drop a parameter with a broken escape. Jetty refuses a NUL in a
 * header or cookie.
 */
final class TextGuard {
    private TextGuard() {}

    static void check(Context http) {
        decode("path", bytesOf(http.path()));
        String query = bytesOf(requireNonNullElse(http.queryString(), ""));
        boolean payer = http.path().regionMatches(true, 0, "/pay/", 0, 5);
        // A gateway that leaves "50% off" unescaped in its redirect must not cost the payer their page.
        checkParameters(payer ? query.replaceAll("%(?!\\p{XDigit}{2})", "%25") : query);
        // The API reads every body as JSON, whatever its declared type. Payers' pages read none.
        if (http.path().startsWith("/v1/") || payer) {
            return;
        }
        if (!"UTF-8".equalsIgnoreCase(requireNonNullElse(http.characterEncoding(), "UTF-8"))
                || (http.isMultipart() && !Bodies.isStreamed(http.path()))) {
            throw new Problem(415, "malformed", "a form must be URL-encoded, in UTF-8");
        }
        if (http.isFormUrlencoded()) {
            checkParameters(new String(Bodies.read(http, Bodies.MAX_BYTES), ISO_8859_1));
        }
    }

    private static void checkParameters(String encoded) {
        for (String parameter : encoded.split("&", -1)) {
            String[] parts = parameter.split("=", 2);
            String name = decode("parameter", parts[0]);
            if (parts.length == 2) {
                decode(name, parts[1]);
            }
        }
    }

    /** The encoded text has one character for each byte. */
    private static String decode(String field, String encoded) {
        try {
            return Fields.storable(
                    field,
                    UTF_8.newDecoder()
                            .decode(ISO_8859_1.encode(URLDecoder.decode(encoded, ISO_8859_1)))
                            .toString());
        } catch (CharacterCodingException e) {
            throw new InvalidField(Excerpt.of(field), "must be valid UTF-8");
        } catch (IllegalArgumentException e) {
            throw new Problem(400, "malformed", Excerpt.of(field) + " has a broken percent escape");
        }
    }

    /** Jetty has already replaced unescaped bytes that are not UTF-8, so its replacement becomes such a byte again. */
    private static String bytesOf(String target) {
        return new String(target.replace("\uFFFD", "%FF").getBytes(UTF_8), ISO_8859_1);
    }
}
