package dev.wasl.testkit;

import static dev.wasl.testkit.Checks.check;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Replays a file of calls and notices: the requests that the plugin must send, the gateway's answers, and what they
 * must mean. The plugin guide describes the format. The steps run in order, on one account.
 */
final class Recording<S> {
    private static final int FORMAT = 1;

    private final Provider<S> provider;
    private final TestAccount<S> merchant;
    private final Traffic traffic = new Traffic();
    private final Queue<JsonNode> exchanges = new ArrayDeque<>();

    private Recording(Provider<S> provider, Map<String, Object> settings) {
        this.provider = provider;
        this.merchant = new TestAccount<>(provider, settings).verifyingWith(this::answer);
    }

    static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static <S> Stream<DynamicTest> replay(Provider<S> provider, Map<String, Object> testSettings, Path file) {
        Map<String, Object> settings = new LinkedHashMap<>(testSettings);
        parse(file, Map.of())
                .path("settings")
                .properties()
                .forEach(member -> settings.put(member.getKey(), RecordedValues.read(member.getValue(), Object.class)));
        settings.values().removeIf(Objects::isNull);
        JsonNode root = parse(file, settings);
        assertThat(root.path("format").asInt()).as("the format of %s", file).isEqualTo(FORMAT);
        assertThat(root.path("provider").asText())
                .as("the provider of %s", file)
                .isEqualTo(provider.id());
        assertThat(root.path("steps")).as("the steps of %s", file).isNotEmpty();
        Recording<S> recording = new Recording<>(provider, settings);
        return root.path("steps")
                .valueStream()
                .map(step -> check(
                        file.getFileName() + ": " + step.required("name").asText(),
                        () -> recording.play(
                                step,
                                Instant.parse((step.has("at") ? step : root)
                                        .path("at")
                                        .asText(SimulatedGateway.NOW.toString())))));
    }

    /** Each {@code {{name}}} becomes the value of that setting, so that the file need hold no secret. */
    private static JsonNode parse(Path file, Map<String, Object> settings) {
        try {
            String text = Files.readString(file).replace("{{base_url}}", TestAccount.BASE_URL);
            for (Map.Entry<String, Object> setting : settings.entrySet()) {
                String quoted = TextNode.valueOf(setting.getValue().toString()).toString();
                text = text.replace("{{" + setting.getKey() + "}}", quoted.substring(1, quoted.length() - 1));
            }
            return Field.MAPPER.readTree(text);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file, e);
        }
    }

    private void play(JsonNode step, Instant now) {
        exchanges.clear();
        step.path("exchanges").forEach(exchanges::add);
        Supplier<Outcome<?>> call = call(step.required("call").asText(), step.path("input"), now);
        Outcome<Object> outcome = Outcomes.caught(() -> call.get().map(this::storable));
        JsonNode expected = step.required("outcome");
        assertThat(expected.required("type").asText())
                .withFailMessage("the outcome is %s, and the recording has %s", outcome, expected.get("type"))
                .isEqualTo(outcome.getClass().getSimpleName());
        RecordedValues.assertMatches("outcome", expected, RecordedValues.write(outcome));
        assertThat(exchanges.stream().map(exchange -> exchange.path("request")))
                .as("recorded requests that were not sent")
                .isEmpty();
    }

    /** The input is read at once, so that a mistake in the file is never taken for the plugin's unknown outcome. */
    private Supplier<Outcome<?>> call(String name, JsonNode input, Instant now) {
        Account<S> account = new Account<>(merchant.settings(), this::answer, Clock.fixed(now, ZoneOffset.UTC));
        return switch (name) {
            case "open" ->
                bind(
                        provider.checkouts(),
                        input,
                        Checkouts.Request.class,
                        (ability, request) -> ability.open(account, request));
            case "ask" ->
                bind(
                        provider.inquiries(),
                        withBooked(input),
                        Inquiries.Question.class,
                        (ability, question) -> ability.ask(account, question));
            case "confirm" ->
                bind(
                        provider.confirmations(),
                        input,
                        Confirmations.Request.class,
                        (ability, request) -> ability.confirm(account, request));
            case "refund" ->
                bind(
                        provider.refunds(),
                        input,
                        Refunds.Request.class,
                        (ability, request) -> ability.refund(account, request));
            case "capture" ->
                bind(
                        provider.holds(),
                        input,
                        Holds.Request.class,
                        (ability, request) -> ability.capture(account, request));
            case "release" ->
                bind(
                        provider.holds(),
                        input,
                        Holds.Request.class,
                        (ability, request) -> ability.release(account, request));
            case "cancel" ->
                bind(
                        provider.cancellations(),
                        input,
                        CheckoutKey.class,
                        (ability, key) -> ability.cancel(account, key).map(value -> true));
            case "report" ->
                bind(
                        provider.reports(),
                        input,
                        Reports.Request.class,
                        (ability, request) -> ability.page(account, request));
            case "checkCredentials" -> {
                Inquiries<S> inquiries = provider.inquiries().orElseThrow();
                yield () -> inquiries.checkCredentials(account).map(value -> true);
            }
            case "notice" -> {
                Notice notice = new Notice(headers(input), input.path("query").asText(), body(input), now);
                yield () -> read(notice, input.path("verify").asBoolean(true));
            }
            default -> throw new AssertionError("a recording has no call named " + name);
        };
    }

    private static <A, I> Supplier<Outcome<?>> bind(
            Optional<A> ability, JsonNode input, Class<I> type, BiFunction<A, I, Outcome<?>> call) {
        A present = ability.orElseThrow(() -> new AssertionError("the plugin lacks this ability"));
        I request = RecordedValues.read(input, type);
        return () -> call.apply(present, request);
    }

    private static JsonNode withBooked(JsonNode question) {
        return question instanceof ObjectNode object && !object.has("booked")
                ? object.set("booked", object.arrayNode())
                : question;
    }

    private Outcome<Reading> read(Notice notice, boolean verify) {
        traffic.add(notice);
        Reading reading = verify ? merchant.receive(notice) : provider.read(notice, merchant.settings());
        traffic.assertNoTokenIn(
                "the stored notice", requireNonNullElse(reading.redactedBody(), notice.body()), reading.findings());
        return new Outcome.Done<>(reading);
    }

    private Object storable(Object result) {
        if ((result instanceof Confirmations.Receipt receipt ? receipt.answer() : result)
                instanceof Inquiries.Answer answer) {
            merchant.assertNoSecretIn("the evidence", new String(answer.evidence(), UTF_8));
            traffic.assertNoTokenIn("the evidence", answer.evidence(), answer.findings());
        }
        return result;
    }

    private Http.Response answer(Http.Request request) {
        JsonNode exchange = exchanges.poll();
        if (exchange == null) {
            throw new AssertionError("the recording has no " + request);
        }
        assertThat(request.url().toString()).as("base_url replaces every host").startsWith(TestAccount.BASE_URL + "/");
        RecordedValues.assertMatches("request", exchange.path("request"), describe(request));
        JsonNode recorded = exchange.path("response");
        if (!recorded.isObject()) {
            throw new Http.NoAnswer("the recording has no answer", true);
        }
        Http.Response response =
                new Http.Response(recorded.path("status").asInt(200), headers(recorded), body(recorded));
        traffic.add(request, response);
        return response;
    }

    private static JsonNode describe(Http.Request request) {
        String body = new String(request.body(), UTF_8);
        ObjectNode sent = Field.MAPPER
                .createObjectNode()
                .put("method", request.method())
                .put("path", request.url().getRawPath())
                .put("text", body);
        sent.set("headers", RecordedValues.write(request.headers()));
        sent.set("query", parameters(requireNonNullElse(request.url().getRawQuery(), "")));
        String type = request.headers().getOrDefault("content-type", "");
        if (type.contains("json") && !body.isEmpty()) {
            sent.set("json", Field.parse(body));
        } else if (type.contains("urlencoded")) {
            sent.set("form", parameters(body));
        }
        return sent;
    }

    /** A name that is repeated has a list of values. */
    private static JsonNode parameters(String encoded) {
        Map<String, List<String>> values = new LinkedHashMap<>();
        for (String pair : encoded.split("&", -1)) {
            Form.decode(pair)
                    .forEach((name, value) -> values.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(value));
        }
        ObjectNode parameters = Field.MAPPER.createObjectNode();
        values.forEach(
                (name, list) -> parameters.set(name, RecordedValues.write(list.size() == 1 ? list.get(0) : list)));
        return parameters;
    }

    private static Map<String, String> headers(JsonNode message) {
        return message.path("headers").properties().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, header -> header.getValue().asText()));
    }

    private static byte[] body(JsonNode message) {
        return message.has("json")
                ? Json.write(message.get("json"))
                : message.path("text").asText().getBytes(UTF_8);
    }
}
