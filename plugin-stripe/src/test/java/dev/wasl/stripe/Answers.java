package dev.wasl.stripe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** A gateway that gives the listed answers in turn. */
final class Answers implements Http {
    final List<Request> requests = new ArrayList<>();
    private final Queue<Response> answers = new ArrayDeque<>();

    Answers then(int status, String body) {
        return then(new Response(status, Map.of(), Fixtures.json(body)));
    }

    Answers then(Response response) {
        answers.add(response);
        return this;
    }

    Account<StripeSettings> account() {
        return new Account<>(Fixtures.TEST, this, Clock.fixed(Fixtures.NOW, ZoneOffset.UTC));
    }

    static <T> T done(Outcome<T> outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Done.class);
        return ((Outcome.Done<T>) outcome).value();
    }

    @Override
    public Response send(Request request) {
        requests.add(request);
        return answers.remove();
    }
}
