package dev.wasl.server.certify;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.server.deployment.AccountSettings;
import dev.wasl.spi.Assumption;
import dev.wasl.spi.Assumption.Step;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the run's calls to the plugin, one at a time, and keeps each with its traffic. */
final class Calls<S> {
    private static final Duration CALL_TIMEOUT = Duration.ofMinutes(2);

    /** @param response null if none came */
    record Sent(Http.Request request, Http.@Nullable Response response) {}

    /** @param name as a recording has it */
    record Call(
            Step step, String name, Instant at, @Nullable Object input, List<Sent> sent, Outcome<?> outcome) {}

    private final AccountSettings<S> account;
    private final S settings;
    private final Http http;
    private final Clock clock;
    private final List<Call> made = new ArrayList<>();
    private Step step = Step.CREDENTIALS;

    /** A replay starts from fresh settings too, so it fetches an access token in the same call. */
    Calls(AccountSettings<S> account, Http http, Clock clock) {
        this.account = account;
        this.settings = account.freshSettings();
        this.http = http;
        this.clock = clock;
    }

    void begin(Step next) {
        step = next;
    }

    /** The plugin's clock stands still during a call, as it does in a replay. */
    <T> Outcome<T> make(String name, @Nullable Object input, Function<Account<S>, Outcome<T>> call) {
        Instant at = clock.instant();
        List<Sent> sent = new CopyOnWriteArrayList<>();
        Account<S> recorded = new Account<>(settings, request -> send(request, sent), Clock.fixed(at, ZoneOffset.UTC));
        Outcome<T> outcome;
        try {
            outcome = account.guard().work().run(CALL_TIMEOUT, () -> call.apply(recorded));
        } catch (RuntimeException | LinkageError e) {
            outcome = new Outcome.Unknown<>(requireNonNullElse(e.getMessage(), e.toString()));
        }
        made.add(new Call(step, name, at, input, List.copyOf(sent), outcome));
        return outcome;
    }

    private Http.Response send(Http.Request request, List<Sent> sent) {
        Http.Response response = null;
        try {
            response = http.send(request);
            return response;
        } finally {
            sent.add(new Sent(request, response));
        }
    }

    /** What the last call, which was not done, says of the plugin: nothing, unless the gateway answered. */
    Result failure(String what) {
        Call last = made.get(made.size() - 1);
        String reason = GatewayCalls.reasonOf(last.outcome());
        if (last.sent().stream().anyMatch(each -> each.response() == null)) {
            return Result.notTried("the gateway did not answer: " + reason);
        }
        return last.sent().isEmpty() && last.outcome() instanceof Outcome.Refused
                ? Result.notTried("the plugin did not send " + what + ": " + reason)
                : Result.of(what, last.outcome());
    }

    List<Assumption.Exchange> exchangesOf(Step wanted) {
        return made.stream()
                .filter(call -> call.step() == wanted)
                .flatMap(call -> call.sent().stream())
                .flatMap(sent -> Stream.ofNullable(sent.response())
                        .map(response -> new Assumption.Exchange(sent.request(), response)))
                .toList();
    }

    List<Call> all() {
        return List.copyOf(made);
    }
}
