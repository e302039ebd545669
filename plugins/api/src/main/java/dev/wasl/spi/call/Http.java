package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.RFC_1123_DATE_TIME;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import java.net.URI;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The host's HTTP client. It follows no redirect. */
@FunctionalInterface
public interface Http {
    /** Returns any answer, whatever its status, or throws {@link NoAnswer}. */
    Response send(Request request);

    /** Header names are in lower case. */
    record Request(String method, URI url, Map<String, String> headers, byte[] body) {
        public Request {
            headers = lowerCased(headers);
        }

        public static Request of(String method, String url) {
            return new Request(method, URI.create(url), Map.of(), new byte[0]);
        }

        public Request header(String name, String value) {
            Map<String, String> more = new HashMap<>(headers);
            more.put(name.toLowerCase(Locale.ROOT), value);
            return new Request(method, url, more, body);
        }

        public Request json(Object value) {
            return new Request(method, url, headers, Json.write(value)).header("content-type", "application/json");
        }

        public Request form(Map<String, ?> fields) {
            return new Request(method, url, headers, Form.encode(fields).getBytes(UTF_8))
                    .header("content-type", "application/x-www-form-urlencoded");
        }

        /** Leaves out the query and the headers, which carry credentials. */
        @Override
        public String toString() {
            return method + " " + url.getPath();
        }
    }

    /** Header names are in lower case. */
    record Response(int status, Map<String, String> headers, byte[] body) {
        public Response {
            headers = lowerCased(headers);
        }

        public static Response json(int status, Object value) {
            return new Response(status, Map.of("content-type", "application/json"), Json.write(value));
        }

        public Json json() {
            return Json.parse(body);
        }

        public String text() {
            return new String(body, UTF_8);
        }

        /** The cautious reading of the status: 2xx done, 429 try later, other 4xx but 408 and 409 refused, else unknown. */
        public Outcome<Response> outcome() {
            if (status / 100 == 2) {
                return new Outcome.Done<>(this);
            }
            String reason = "HTTP " + status + " " + text().strip();
            if (status == 429) {
                return new Outcome.TryLater<>(reason, retryAfter());
            }
            return status / 100 == 4 && status != 408 && status != 409
                    ? new Outcome.Refused<>(reason, status == 401 || status == 403)
                    : new Outcome.Unknown<>(reason);
        }

        /** The wait that the server asked for, in seconds or as a date beside its own. */
        public @Nullable Duration retryAfter() {
            String asked = headers.getOrDefault("retry-after", "").strip();
            if (asked.matches("\\d{1,9}")) {
                return Duration.ofSeconds(Long.parseLong(asked));
            }
            try {
                return Duration.between(
                        ZonedDateTime.parse(headers.getOrDefault("date", ""), RFC_1123_DATE_TIME),
                        ZonedDateTime.parse(asked, RFC_1123_DATE_TIME));
            } catch (DateTimeParseException e) {
                return null;
            }
        }
    }

    /** No complete answer came. Let it pass: the host knows what it means. */
    final class NoAnswer extends RuntimeException {
        private final boolean mayHaveLeft;

        public NoAnswer(String message, boolean mayHaveLeft) {
            super(message);
            this.mayHaveLeft = mayHaveLeft;
        }

        /** False only if the connection was never made. */
        public boolean mayHaveLeft() {
            return mayHaveLeft;
        }
    }

    private static Map<String, String> lowerCased(Map<String, String> headers) {
        Map<String, String> lower = new HashMap<>();
        headers.forEach((name, value) -> lower.put(name.toLowerCase(Locale.ROOT), value));
        return Collections.unmodifiableMap(lower);
    }
}
