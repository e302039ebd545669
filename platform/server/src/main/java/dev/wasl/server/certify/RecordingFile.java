package dev.wasl.server.certify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.wasl.core.merchants.PublicUrls;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.spi.Form;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a run's calls in the form that the conformance suite replays. The plugin guide describes it. */
final class RecordingFile {
    private static final int FORMAT = 1;
    private static final String ANY = "{{*}}";
    private static final Set<String> KEPT_HEADERS = Set.of("content-type", "retry-after");

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "type")
    @JsonIgnoreProperties({"reason", "origins"})
    private interface Typed {}

    @JsonIgnoreProperties({"evidence", "redactedBody"})
    private interface WithoutBodies {}

    static final JsonMapper MAPPER = JsonMapper.builder()
            .addModule(new SimpleModule()
                    .addSerializer(Instant.class, ToStringSerializer.instance)
                    .addSerializer(Duration.class, ToStringSerializer.instance))
            .addMixIn(Outcome.class, Typed.class)
            .addMixIn(Fact.class, Typed.class)
            .addMixIn(Checkouts.Action.class, Typed.class)
            .addMixIn(Inquiries.Answer.class, WithoutBodies.class)
            .addMixIn(Reading.class, WithoutBodies.class)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .build();

    private final AccountSettings<?> account;
    private final Redaction redaction = new Redaction();
    private final String baseUrl;
    private final ObjectNode settings = MAPPER.createObjectNode();

    RecordingFile(AccountSettings<?> account, PublicUrls urls) {
        this.account = account;
        this.baseUrl =
                String.valueOf(account.values().getOrDefault("base_url", "")).replaceAll("/+$", "");
        redaction.replace(baseUrl, "{{base_url}}");
        redaction.replace(urls.base(), "https://wasl.example");
        Set<String> secrets =
                account.usage().secrets().stream().map(Secret::reveal).collect(Collectors.toSet());
        // The replay's own settings must not add what this account lacks.
        account.provider().describeSettings().stream()
                .filter(each -> !account.values().containsKey(each.name()))
                .forEach(each -> settings.putNull(each.name()));
        account.values().forEach((key, value) -> {
            List<String> hidden = (value instanceof List<?> list ? list.stream() : Stream.of(value))
                    .map(String::valueOf)
                    .filter(secrets::contains)
                    .toList();
            hidden.forEach(secret -> redaction.replace(secret, "{{" + key + "}}"));
            if (hidden.isEmpty() && !key.equals("base_url")) {
                settings.set(key, MAPPER.valueToTree(value));
            }
        });
    }

    /** @param results the lines that the run printed, for whoever reads the file */
    String write(List<Calls.Call> calls, List<String> results) throws IOException {
        ObjectNode file = MAPPER.createObjectNode()
                .put("format", FORMAT)
                .put("provider", account.provider().id())
                .put("simulated", account.configured().simulate());
        file.set("settings", settings);
        file.set("results", MAPPER.valueToTree(results));
        ArrayNode steps = file.putArray("steps");
        Set<List<Object>> seen = new HashSet<>();
        for (Calls.Call call : calls) {
            ObjectNode step = step(call);
            List<String> requests =
                    call.sent().stream().map(sent -> sent.request().toString()).toList();
            // A wait asks the same question many times.
            if (seen.add(
                    List.of(step.path("name"), step.path("input"), requests, step.path("outcome"), statuses(call)))) {
                steps.add(step);
            }
        }
        return account.masker().mask(MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(redaction.finish(file)))
                + "\n";
    }

    private static List<Integer> statuses(Calls.Call call) {
        return call.sent().stream()
                .flatMap(sent -> Stream.ofNullable(sent.response()))
                .map(Http.Response::status)
                .toList();
    }

    private ObjectNode step(Calls.Call call) {
        ObjectNode step = MAPPER.createObjectNode()
                .put("name", EnumNames.of(call.step()).replace('_', ' ') + ": " + call.name())
                .put("call", call.name())
                .put("at", call.at().toString());
        if (call.input() instanceof Notice notice) {
            step.set("input", notice(notice, call.outcome()));
        } else if (call.input() != null) {
            step.set("input", redaction.keep(MAPPER.valueToTree(call.input())));
            // Booked facts are all charges, so the format gives them no type.
            step.path("input").path("booked").forEach(charge -> ((ObjectNode) charge).remove("type"));
        }
        ArrayNode exchanges = step.putArray("exchanges");
        for (Calls.Sent sent : call.sent()) {
            ObjectNode exchange = exchanges.addObject().set("request", request(sent.request()));
            if (sent.response() != null) {
                exchange.set(
                        "response",
                        received(sent.response().headers(), sent.response().body())
                                .put("status", sent.response().status()));
            }
        }
        boolean hasValue = !call.name().equals("cancel") && !call.name().equals("checkCredentials");
        ObjectNode outcome =
                MAPPER.valueToTree(hasValue ? call.outcome() : call.outcome().map(value -> true));
        redaction.keep(outcome.path("value").path("references"));
        outcome.findValues("findings").forEach(redaction::keep);
        // In a replay, base_url replaces the gateway's hosts.
        if (outcome.path("value").path("action") instanceof ObjectNode action) {
            for (String member : List.of("url", "script")) {
                if (action.has(member)
                        && (baseUrl.isEmpty() || !action.path(member).asText().startsWith(baseUrl))) {
                    action.put(member, ANY + action.path(member).asText().replaceFirst("^https?://[^/?#]+", ""));
                }
            }
        }
        return step.set("outcome", hasValue ? outcome : outcome.without("value"));
    }

    /** Its signature cannot be checked again, since the secret is left out and the body is changed. */
    private ObjectNode notice(Notice notice, Outcome<?> outcome) {
        byte[] stored = outcome instanceof Outcome.Done<?> done && done.value() instanceof Reading reading
                ? reading.redactedBody()
                : null;
        return received(notice.headers(), requireNonNullElse(stored, notice.body()))
                .put("query", encode(redaction.received(decode(notice.query()))))
                .put("verify", false);
    }

    private ObjectNode request(Http.Request request) {
        String url = request.url().toString();
        String path = request.url().getRawPath();
        ObjectNode sent = MAPPER.createObjectNode()
                .put("method", request.method())
                .put(
                        "path",
                        !baseUrl.isEmpty() && url.startsWith(baseUrl)
                                ? path.substring(
                                        URI.create(baseUrl).getRawPath().length())
                                : path);
        redaction.authorization(request.headers().getOrDefault("authorization", ""));
        if (request.url().getRawQuery() != null) {
            sent.set("query", decode(request.url().getRawQuery()));
        }
        String type = request.headers().getOrDefault("content-type", "");
        String body = new String(request.body(), UTF_8);
        if (type.contains("urlencoded")) {
            sent.set("form", decode(body));
        } else if (type.contains("json")) {
            parse(body).ifPresent(json -> sent.set("json", json));
        }
        redaction.sent(sent);
        return sent;
    }

    private ObjectNode received(Map<String, String> headers, byte[] bytes) {
        ObjectNode message = MAPPER.createObjectNode();
        ObjectNode kept = message.putObject("headers");
        headers.forEach((name, value) -> {
            if (KEPT_HEADERS.contains(name)) {
                kept.put(name, value);
            }
        });
        String body = new String(bytes, UTF_8);
        Optional<JsonNode> json = parse(body);
        if (json.isPresent()) {
            return message.set("json", redaction.received(json.get()));
        }
        return message.put(
                "text",
                headers.getOrDefault("content-type", "").contains("urlencoded")
                        ? encode(redaction.received(decode(body)))
                        : redaction.receivedText(body));
    }

    static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(MAPPER.readTree(text)).filter(JsonNode::isContainerNode);
        } catch (IOException notJson) {
            return Optional.empty();
        }
    }

    /** A name that is repeated has a list of values. A pair that cannot be decoded is left out. */
    private static ObjectNode decode(String form) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String pair : form.split("&", -1)) {
            if (!pair.matches("(?s).*%(?!\\p{XDigit}{2}).*")) {
                Form.decode(pair)
                        .forEach((name, value) -> values.computeIfAbsent(name, first -> new ArrayList<>())
                                .add(value));
            }
        }
        ObjectNode decoded = MAPPER.createObjectNode();
        values.forEach((name, list) -> decoded.set(name, MAPPER.valueToTree(list.size() == 1 ? list.get(0) : list)));
        return decoded;
    }

    private static String encode(JsonNode form) {
        return form.properties().stream()
                .flatMap(field -> (field.getValue().isArray()
                                ? field.getValue().valueStream()
                                : Stream.of(field.getValue()))
                        .map(value -> Form.escape(field.getKey()) + "=" + Form.escape(value.asText())))
                .collect(Collectors.joining("&"));
    }
}
