package dev.wasl.server.certify;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wasl.spi.Form;
import dev.wasl.spi.simulator.Simulator;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Takes secrets, tokens and personal details out of recorded traffic. It finds them by the names of their members, and
 * then replaces each wherever else it occurs, so that the requests, answers and outcomes still fit each other.
 */
final class Redaction {
    private static final String REMOVED = "removed";
    private static final String ACCESS_TOKEN = "recorded-access-token";

    /** A shorter value is replaced only where it was found, since elsewhere it may be part of anything. */
    private static final int MIN_UNIQUE_LENGTH = 6;

    // These match a member's path, written as lower-case words: "payer email address".
    private static final Pattern SIGNATURE = Pattern.compile(".*\\b(signature|hmac|hash|checksum|sign)");
    private static final Pattern TOKEN =
            Pattern.compile(".*(token|secret|password|\\bkeys?|\\bjwt|\\bcvv|\\bcvc|\\botp)( value)?");
    private static final Pattern PERSONAL = Pattern.compile(
            ".*(name|mail|phone|mobile|msisdn|address|billing|shipping|customer|payer|payee|buyer|user|holder|contact|street|postal|birth|iban|fingerprint|device|national|passport|credentials|merchant details|account id|vault|token|receipt url|\\b(ip|ips|city|zip|dob|bank account|tax id|card number|exp(iry)? (month|year))\\b).*");

    /** Within a person's details, what names a record or a state and not the person. */
    private static final Pattern IMPERSONAL = Pattern.compile("(.* )?(status|type|object|user id)");

    private static final Pattern ERROR_NAME = Pattern.compile("[A-Z]+(_[A-Z]+)+");
    private static final Pattern TOKEN_IN_TEXT =
            Pattern.compile("(?i)(?:token|secret|password)=([\\w.~%-]+)|\\b(eyJ[\\w-]{8,}\\.[\\w.-]+|tok_\\w+)");
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\w.+-])[\\w.+-]++(@|%40)(?!example\\.com)[\\w-]+(\\.[\\w-]+)+");
    private static final Pattern CARD_NUMBER = Pattern.compile("\\d{13,19}");

    private final Map<String, String> fixed = new HashMap<>();
    private final Map<String, String> found = new HashMap<>();
    private final StringBuilder kept = new StringBuilder();

    /** Replaces this text everywhere, whatever else it may be. */
    void replace(String text, String replacement) {
        if (!text.isEmpty()) {
            fixed.put(text, replacement);
        }
    }

    /** Notes what Wasl made up or must be able to read, such as ids. Some gateways call a checkout's id a token. */
    JsonNode keep(JsonNode value) {
        kept.append(value);
        return value;
    }

    void authorization(String header) {
        String credential = header.substring(header.lastIndexOf(' ') + 1);
        if (credential.length() >= MIN_UNIQUE_LENGTH) {
            found.put(credential, ACCESS_TOKEN);
        }
    }

    /** A request's signature depends on the secret, so any will do in a replay. */
    void sent(ObjectNode request) {
        walk(request, "", (path, value) -> SIGNATURE.matcher(path).matches() ? TextNode.valueOf("{{*}}") : value);
    }

    JsonNode received(JsonNode body) {
        return walk(body, "", this::redact);
    }

    String receivedText(String text) {
        TOKEN_IN_TEXT
                .matcher(text)
                .results()
                .forEach(match -> note(requireNonNullElse(match.group(1), match.group(2)), Simulator.CARD_TOKEN));
        // An error page can say anything about its visitor.
        return text.stripLeading().startsWith("<") ? "<removed/>" : text;
    }

    private JsonNode redact(String path, JsonNode value) {
        String text = value.asText();
        if (text.isEmpty() || value.isNull() || value.isBoolean() || text.matches("true|false")) {
            return value;
        } else if (SIGNATURE.matcher(path).matches()) {
            note(text, "00");
            return TextNode.valueOf("00");
        } else if (TOKEN.matcher(path).matches() && !path.endsWith("signature keys")) {
            note(text, path.endsWith("token") ? Simulator.CARD_TOKEN : REMOVED);
            return text.length() < MIN_UNIQUE_LENGTH ? TextNode.valueOf(REMOVED) : value;
        } else if (isPersonal(path, text)) {
            if (value.isNumber()) {
                return IntNode.valueOf(0);
            }
            note(text, REMOVED);
            return TextNode.valueOf(REMOVED);
        } else if (!value.isTextual()) {
            return value;
        }
        return TextNode.valueOf(RecordingFile.parse(text)
                .map(nested -> received(nested).toString())
                .orElseGet(() -> receivedText(text)));
    }

    private static boolean isPersonal(String path, String text) {
        return (PERSONAL.matcher(path).matches()
                        && !IMPERSONAL.matcher(path).matches()
                        && !(path.equals("name") && ERROR_NAME.matcher(text).matches()))
                || (path.matches(".*\\b(card|pan)\\b.*")
                        && CARD_NUMBER.matcher(text).matches());
    }

    private void note(String text, String replacement) {
        if (text.length() >= MIN_UNIQUE_LENGTH) {
            found.putIfAbsent(text, replacement);
        }
    }

    /** Replaces, throughout the file, all that was given or found. */
    JsonNode finish(ObjectNode file) {
        keep(file.path("settings"));
        Map<String, String> all = new HashMap<>();
        BiConsumer<String, String> add = (text, replacement) ->
                Stream.of(text, Form.escape(text)).forEach(spelling -> all.put(spelling, replacement));
        found.forEach((text, replacement) -> {
            if (kept.indexOf(text) < 0) {
                add.accept(text, replacement);
            }
        });
        fixed.forEach(add);
        // A personal value may be a common word, so it is replaced only where it stands as a whole.
        Pattern any = Pattern.compile(all.keySet().stream()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(text -> text.matches("\\p{Alnum}{1,15}") && !fixed.containsKey(text)
                        ? "\\b" + text + "\\b"
                        : Pattern.quote(text))
                .collect(Collectors.joining("|")));
        walk(file.path("steps"), "", (path, value) -> {
            if (!value.isTextual() || path.matches("name|call|at|outcome( .*)? type")) {
                return value;
            }
            String text = any.matcher(value.asText())
                    .replaceAll(match -> Matcher.quoteReplacement(all.getOrDefault(match.group(), REMOVED)));
            return TextNode.valueOf(EMAIL.matcher(text).replaceAll("someone$1example.com"));
        });
        return file;
    }

    /** Changes each single value in place. The elements of a list have the list's path. */
    private static JsonNode walk(JsonNode node, String path, BiFunction<String, JsonNode, JsonNode> change) {
        if (node instanceof ObjectNode object) {
            object.properties()
                    .forEach(member -> member.setValue(
                            walk(member.getValue(), (path + " " + words(member.getKey())).strip(), change)));
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                array.set(i, walk(array.get(i), path, change));
            }
        } else {
            return change.apply(path, node);
        }
        return node;
    }

    private static String words(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z])|[^A-Za-z]+", " ").strip().toLowerCase(Locale.ROOT);
    }
}
