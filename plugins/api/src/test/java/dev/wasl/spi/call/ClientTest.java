package dev.wasl.spi.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Secret;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientTest {
    private final Queue<Http.Response> answers = new ArrayDeque<>();
    private final List<Http.Request> sent = new ArrayList<>();
    private final AccessToken token = new AccessToken();
    private int issued;

    @Test
    void aRequestGetsTheBaseUrlAndTheHeaders() {
        answer(200, "{}");
        answer(200, "{}");
        Client client = clientAt(0).bearer(new Secret("old")).basic("id", new Secret("key"));

        client.get("/orders", Map.of("q", "a b"));
        client.call(client.request("POST", "/orders").header("Authorization", "own"));

        assertThat(sent.get(0).url()).hasToString("http://127.0.0.1/v1/orders?q=a%20b");
        assertThat(authorizations()).containsExactly("Basic aWQ6a2V5", "own");
    }

    @Test
    void onlyTheGatewaysOwnWordsMeanMissing() {
        answer(404, "{\"code\":\"no_order\"}");
        answer(404, "{\"code\":\"no_route\"}");
        answer(404, "<h1>Not Found</h1>");
        Client client =
                clientAt(0).missingWhen((status, body) -> body.get("code").is("no_order"));

        assertThat(client.find("/1")).isEqualTo(new Outcome.Done<>(Optional.empty()));
        assertThat(client.find("/1")).isInstanceOf(Outcome.Refused.class);
        assertThat(client.missingWhen((status, body) -> status == 404).find("/1"))
                .isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void aSuccessWithoutJsonIsUnknown() {
        answer(200, "<h1>Welcome</h1>");
        answer(200, "");
        answer(204, "");

        assertThat(clientAt(0).post("/refunds", Map.of())).isInstanceOf(Outcome.Unknown.class);
        assertThat(clientAt(0).post("/refunds", Map.of())).isInstanceOf(Outcome.Unknown.class);
        assertThat(clientAt(0).post("/refunds", Map.of())).isInstanceOf(Outcome.Done.class);
    }

    @Test
    void aTokenIsUsedForNineTenthsOfItsLifetime() {
        for (int second : List.of(0, 89, 90)) {
            answer(200, "{}");
            withTokenAt(second).get("/1");
        }

        assertThat(authorizations()).containsExactly("Bearer token1", "Bearer token1", "Bearer token2");
    }

    @ParameterizedTest
    @CsvSource({"9223372036854775807, 1", "0, 2", "-9223372036854775808, 2"})
    void aTokenOfAnyLifetimeCanBeUsed(long seconds, int fetches) {
        Client client = withToken(0, Duration.ofSeconds(seconds));
        for (int call = 0; call < 2; call++) {
            answer(200, "{}");
            assertThat(client.get("/1")).isInstanceOf(Outcome.Done.class);
        }

        assertThat(issued).isEqualTo(fetches);
    }

    @Test
    void aDroppedTokenIsRenewedOnceAndNeverQuoted() {
        answer(200, "{}");
        answer(401, "");
        answer(401, "token2 is wrong");
        withTokenAt(0).get("/1");

        assertThat(withTokenAt(1).get("/1")).isEqualTo(new Outcome.Refused<>("HTTP 401 [secret] is wrong", true));
        assertThat(authorizations()).containsExactly("Bearer token1", "Bearer token1", "Bearer token2");
    }

    @Test
    void withoutATokenNothingIsSentSoTheOutcomeIsTryLater() {
        Client refused = clientAt(0).bearer(token, () -> new Outcome.Refused<>("bad key", true));
        Client silent = clientAt(0).bearer(token, () -> {
            throw new Http.NoAnswer("timeout", true);
        });

        assertThat(refused.post("/refunds", Map.of()))
                .isEqualTo(new Outcome.TryLater<>("the gateway gave no access token: bad key", null, true));
        assertThat(silent.post("/refunds", Map.of())).isInstanceOf(Outcome.TryLater.class);
        assertThat(sent).isEmpty();
    }

    private Client withTokenAt(int second) {
        return withToken(second, Duration.ofSeconds(100));
    }

    private Client withToken(int second, Duration lifetime) {
        return clientAt(second).bearer(token, () -> {
            issued++;
            return new Outcome.Done<>(new AccessToken.Issued(new Secret("token" + issued), lifetime));
        });
    }

    private Client clientAt(int second) {
        Http http = request -> {
            sent.add(request);
            return answers.remove();
        };
        Clock clock = Clock.fixed(Instant.ofEpochSecond(second), ZoneOffset.UTC);
        return Client.of(new Account<>("", http, clock), "http://127.0.0.1/v1");
    }

    private void answer(int status, String body) {
        answers.add(new Http.Response(status, Map.of(), body.getBytes(UTF_8)));
    }

    private List<String> authorizations() {
        return sent.stream()
                .map(request -> request.headers().get("authorization"))
                .toList();
    }
}
