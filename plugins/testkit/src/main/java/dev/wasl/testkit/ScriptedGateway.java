package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Gives hand-written answers in turn, and keeps the requests. One request too many fails the test. */
public final class ScriptedGateway implements Http {
    private final Queue<Response> answers = new ArrayDeque<>();
    private final List<Request> requests = new ArrayList<>();

    /** The body is sent as it is if it is text or bytes, and otherwise as JSON. */
    public ScriptedGateway then(int status, Object body) {
        if (body instanceof String text) {
            return then(status, text.getBytes(UTF_8));
        }
        return then(body instanceof byte[] bytes ? new Response(status, Map.of(), bytes) : Response.json(status, body));
    }

    public ScriptedGateway then(Response answer) {
        answers.add(answer);
        return this;
    }

    public <S> Account<S> account(S settings, Instant now) {
        return new Account<>(settings, this, Clock.fixed(now, ZoneOffset.UTC));
    }

    public List<Request> requests() {
        return List.copyOf(requests);
    }

    @Override
    public Response send(Request request) {
        requests.add(request);
        assertThat(answers).as("answers left for %s", request).isNotEmpty();
        return answers.remove();
    }
}
