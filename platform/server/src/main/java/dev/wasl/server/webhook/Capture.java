package dev.wasl.server.webhook;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Notice;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A request as a person saved it.
 *
 * @param body one character for each byte, so that it comes through unchanged
 */
public record Capture(String target, Map<String, String> headers, String body) {
    private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";
    private static final Pattern REQUEST = Pattern.compile(
            "(?:" + BYTE_ORDER_MARK
                    + ")?\\s*+[A-Z]++ (\\S++)(?: HTTP/[\\d.]+)? *+(?=\\r?\\n|\\z)(.*?)(?:\\r?\\n\\r?\\n(.*))?",
            Pattern.DOTALL);
    private static final Pattern CHUNK_SIZE =
            Pattern.compile("(?:\\r?\\n)?0*(\\p{XDigit}{1,7}) *(?:;.*)?(?:\\r?\\n|\\z)");
    private static final Pattern WEBHOOK = Pattern.compile("/webhooks/([^/?]+)(?:/([^/?]+))?");

    /** @throws Malformed if it does not start with a request line and headers */
    public static Capture ofRequest(byte[] saved) {
        Matcher parts = REQUEST.matcher(new String(saved, ISO_8859_1));
        if (!parts.matches()) {
            throw new Malformed(
                    "the input does not start like \"POST /webhooks/acme HTTP/1.1\"; for a body alone, use --body");
        }
        return new Capture(parts.group(1), Map.of(), requireNonNullElse(parts.group(3), ""))
                .withHeaders(
                        parts.group(2).lines().filter(line -> !line.isBlank()).toList());
    }

    public static Capture ofBody(byte[] saved) {
        return new Capture("", Map.of(), new String(saved, ISO_8859_1));
    }

    /** Each is "Name: value", and replaces one of the same name. */
    public Capture withHeaders(List<String> lines) {
        Map<String, String> all = new HashMap<>(headers);
        for (String line : lines) {
            String[] parts = line.split(":", 2);
            if (parts.length < 2 || !parts[0].matches("[\\w!#$%&'*+.^`|~-]+")) {
                throw new Malformed("a header must read \"Name: value\", and an empty line must come before the body");
            }
            all.put(parts[0].toLowerCase(Locale.ROOT), parts[1].strip());
        }
        return new Capture(target, all, body);
    }

    public Capture withQuery(String query) {
        return new Capture(target.replaceFirst("\\?.*", "") + "?" + query.replaceFirst("^\\?", ""), headers, body);
    }

    public Optional<String> provider() {
        return inPath(1);
    }

    public Optional<String> merchant() {
        return inPath(2);
    }

    private Optional<String> inPath(int group) {
        return WEBHOOK.matcher(target.replaceFirst("\\?.*", ""))
                .results()
                .findFirst()
                .map(path -> path.group(group));
    }

    Notice notice(Instant at) {
        return new Notice(headers, target.replaceFirst("[^?]*\\??", ""), body.getBytes(ISO_8859_1), at);
    }

    /** Says so if the body is not as long as its sender declared. */
    Optional<String> lengthMismatch() {
        return Optional.ofNullable(headers.get("content-length"))
                .filter(declared -> !declared.equals(Integer.toString(body.length())))
                .map(declared ->
                        "Content-Length is " + declared + ", but the saved body has " + body.length() + " bytes.");
    }

    /** What it may have been before it was saved, by what would have happened to it since. */
    Map<String, Capture> originals() {
        Map<String, Capture> originals = new LinkedHashMap<>();
        String unix = body.replace("\r\n", "\n");
        String windows = unix.replace("\n", "\r\n");
        BiConsumer<String, String> add = (change, original) -> {
            Capture capture = new Capture(target, headers, original);
            if (!capture.equals(this) && !originals.containsValue(capture)) {
                originals.put(change, capture);
            }
        };
        add.accept("a newline was added at its end, as editors do", chomp(body));
        add.accept("the newline at its end was removed", body + "\n");
        add.accept("its line endings were changed to CRLF", unix);
        add.accept("its line endings were changed to LF", windows);
        add.accept("its line endings were changed to CRLF, and a newline was added at its end", chomp(unix));
        add.accept("its line endings were changed to LF, and a newline was added at its end", chomp(windows));
        add.accept("a byte order mark was added at its start", body.replaceFirst("^" + BYTE_ORDER_MARK, ""));
        return originals;
    }

    /** The body as the host would get it. Some tools join the chunks and keep the header. */
    Capture unchunked() {
        if (!"chunked".equalsIgnoreCase(headers.get("transfer-encoding"))) {
            return this;
        }
        StringBuilder joined = new StringBuilder();
        Matcher chunk = CHUNK_SIZE.matcher(body);
        while (chunk.lookingAt()) {
            int end = chunk.end() + Integer.parseInt(chunk.group(1), 16);
            if (end == chunk.end()) {
                return new Capture(target, headers, joined.toString());
            } else if (end > body.length()) {
                break;
            }
            joined.append(body, chunk.end(), end);
            chunk.region(end, body.length());
        }
        return this;
    }

    private static String chomp(String text) {
        return text.replaceFirst("\\r?\\n\\z", "");
    }
}
