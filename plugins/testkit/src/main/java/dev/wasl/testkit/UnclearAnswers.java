package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Answers that do not say what the gateway did. */
final class UnclearAnswers {
    /** What a proxy, a wrong address or a failing gateway can answer to any request. */
    static final List<Http.Response> PAGES = List.of(
            page(502, "<h1>Bad Gateway</h1>"),
            page(200, "<h1>Back soon</h1>"),
            page(200, ""),
            page(200, "{}"),
            page(202, "{}"),
            page(302, ""),
            page(408, "{\"message\":\"Timed out\"}"),
            page(500, "{\"message\":\"Timed out\"}"),
            page(503, ""),
            page(504, "{\"error\":\"Timed out\"}"));

    /** These say that a request was not performed, but nothing about the object that it asked for. */
    static final List<Http.Response> REFUSALS = List.of(
            page(404, "<h1>Not Found</h1>"),
            page(404, ""),
            page(404, "{}"),
            page(404, "{\"message\":\"No route for this path\"}"),
            page(400, "<h1>Bad Request</h1>"),
            page(403, "<h1>Forbidden</h1>"),
            page(429, ""));

    private UnclearAnswers() {}

    /** The ways to lose the answer to a request that was performed, by name. */
    static Map<String, UnaryOperator<Http.Response>> losses() {
        Map<String, UnaryOperator<Http.Response>> losses = new LinkedHashMap<>();
        losses.put("no reply", answer -> {
            throw new Http.NoAnswer("the reply was lost", true);
        });
        // A gateway whose success has no body cannot be told from an empty page.
        PAGES.forEach(page ->
                losses.put(describe(page), answer -> isEmptySuccess(answer) && isEmptySuccess(page) ? answer : page));
        return losses;
    }

    /**
     * Makes a call, and spoils the answer to the request that changes the till.
     *
     * @return empty if nothing was spoiled, or if the plugin asked again and so may know the truth
     */
    static <T> Optional<Outcome<T>> spoil(
            SimulatedGateway<?> gateway, UnaryOperator<Http.Response> fault, Supplier<Outcome<T>> call) {
        return spoil(gateway, () -> true, fault, call);
    }

    /** The same, but a change is left alone unless the till is then as the test wants it. */
    static <T> Optional<Outcome<T>> spoil(
            SimulatedGateway<?> gateway,
            BooleanSupplier wanted,
            UnaryOperator<Http.Response> fault,
            Supplier<Outcome<T>> call) {
        AtomicBoolean spoiled = new AtomicBoolean();
        AtomicBoolean askedAgain = new AtomicBoolean();
        Outcome<T> outcome = gateway.filtering(
                (answer, changed) -> {
                    askedAgain.set(spoiled.get());
                    if (!changed || !wanted.getAsBoolean() || spoiled.getAndSet(true)) {
                        return answer;
                    }
                    Http.Response given = fault.apply(answer);
                    spoiled.set(given.status() != answer.status() || !Arrays.equals(given.body(), answer.body()));
                    return given;
                },
                () -> Outcomes.caught(call));
        return spoiled.get() && !(askedAgain.get() && outcome instanceof Outcome.Done)
                ? Optional.of(outcome)
                : Optional.empty();
    }

    static <T> void assertUnknown(String fault, Optional<Outcome<T>> outcome) {
        outcome.ifPresent(read -> assertThat(read)
                .withFailMessage("%s must be unknown, but was read as %s", fault, read)
                .isInstanceOf(Outcome.Unknown.class));
    }

    static String describe(Http.Response page) {
        return page.status() + " '" + page.text() + "'";
    }

    private static boolean isEmptySuccess(Http.Response response) {
        return response.status() / 100 == 2 && response.text().matches("\\s*(\\{\\s*})?\\s*");
    }

    private static Http.Response page(int status, String body) {
        return new Http.Response(status, Map.of(), body.getBytes(UTF_8));
    }
}
