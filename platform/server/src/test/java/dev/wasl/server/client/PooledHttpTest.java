package dev.wasl.server.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.wasl.core.gateways.AnswerBudget;
import dev.wasl.server.config.Ports;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class PooledHttpTest {
    private final PooledHttp http = new PooledHttp(PooledHttp.GATEWAY_TIMEOUT);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<HttpExchange> seen = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @AfterEach
    void stop() {
        http.close();
        if (server != null) {
            server.stop(0);
        }
        threads.shutdownNow();
    }

    @ParameterizedTest
    @ValueSource(ints = {200, 302, 401, 429, 503})
    void returnsAnyAnswerAndActsOnNone(int status) throws IOException {
        Http.Request request = serve(0, exchange -> {
            Map.of("Location", "/other", "Set-Cookie", "a=b", "Retry-After", "1", "WWW-Authenticate", "Basic realm=a")
                    .forEach(exchange.getResponseHeaders()::add);
            reply(exchange, status, exchange.getRequestBody().readAllBytes());
        });

        http.send(request);
        Http.Response response = http.send(request);

        assertThat(response.status()).isEqualTo(status);
        assertThat(response.body()).isEqualTo(request.body());
        assertThat(response.retryAfter()).hasSeconds(1);
        assertThat(seen).hasSize(2);
        assertThat(seen.get(1).getRemoteAddress()).isEqualTo(seen.get(0).getRemoteAddress());
        assertThat(seen.get(1).getRequestHeaders())
                .containsKeys("Accept", "Authorization", "Content-type")
                .doesNotContainKeys("Cookie", "Upgrade");
    }

    @Test
    void aRefusedConnectionNeverLeft() throws IOException {
        Http.Request request = serve(Ports.free(), HttpExchange::close);
        server.stop(0);

        assertNoAnswer(http, request, false, "Connect");
    }

    @Test
    void aFailedHandshakeNeverLeft() throws IOException {
        try (ServerSocket plain = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            threads.execute(() -> {
                try (Socket socket = plain.accept()) {
                    socket.getOutputStream().write("HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(UTF_8));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });

            assertNoAnswer(
                    http,
                    Http.Request.of("GET", "https://127.0.0.1:" + plain.getLocalPort() + "/HUSH"),
                    false,
                    "Exception");
        }
    }

    @Test
    void aLostAnswerMayHaveLeftAndIsNotRetried() throws IOException {
        Http.Request request = serve(0, HttpExchange::close);

        assertNoAnswer(http, Http.Request.of("GET", request.url().toString()), true, "NoHttpResponse");
        assertThat(seen).hasSize(1);
    }

    @Test
    void theDeadlineCoversTheBody() throws IOException {
        Http.Request request = serve(0, exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().write('a');
            exchange.getResponseBody().flush();
        });

        try (PooledHttp impatient = new PooledHttp(Duration.ofSeconds(1))) {
            assertNoAnswer(impatient, request, true, "within 1000 ms");
        }
    }

    @Test
    void doesNotWriteToAConnectionThatThePeerClosed() throws IOException {
        HttpHandler fine = exchange -> reply(exchange, 200, new byte[1]);
        Http.Request request = serve(Ports.free(), fine);
        http.send(request);
        server.stop(0);
        serve(request.url().getPort(), fine);

        assertThat(http.send(request).status()).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void limitsTheAnswerAfterDecompression(boolean gzip) throws IOException {
        AtomicInteger size = new AtomicInteger(PooledHttp.MAX_ANSWER);
        Http.Request request = serve(0, exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", gzip ? "gzip" : "identity");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out =
                    gzip ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
                out.write(new byte[size.getAndIncrement()]);
            }
        });

        assertThat(http.send(request).body().length).isEqualTo(PooledHttp.MAX_ANSWER);
        assertNoAnswer(http, request, true, "larger than 8 MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"huge", "gzip", "stalled"})
    void anEndpointsStatusDecidesWhateverItsBody(String body) throws IOException {
        Http.Request request = serve(0, exchange -> {
            exchange.getResponseHeaders().add("Content-Encoding", body);
            exchange.sendResponseHeaders(200, 0);
            OutputStream out = body.equals("gzip")
                    ? new GZIPOutputStream(exchange.getResponseBody(), true)
                    : exchange.getResponseBody();
            out.write(new byte[body.equals("stalled") ? 1 : 16 << 20]);
            out.flush();
        });

        try (PooledHttp endpoints = PooledHttp.forEndpoints(null)) {
            Http.Response response = endpoints.send(request);
            assertThat(response.status()).isEqualTo(200);
            assertThat(response.body().length).isEqualTo(body.equals("stalled") ? 0 : PooledHttp.MAX_EXCERPT);
        }
    }

    @Test
    void limitsTheHeadersTogether() throws IOException {
        Http.Request request = serve(0, exchange -> {
            for (int i = 0; i < 50; i++) {
                exchange.getResponseHeaders().add("X-" + i, "x".repeat(1000));
            }
            reply(exchange, 200, new byte[1]);
        });

        assertNoAnswer(http, request, true, "larger than 32 KiB");
    }

    @Test
    void largeAnswersShareOneBudgetThatUsualOnesDoNotNeed() throws IOException {
        AtomicReference<String> body = new AtomicReference<>("x".repeat(300_000));
        Http.Request request =
                serve(0, exchange -> reply(exchange, 200, body.get().getBytes(UTF_8)));
        AnswerBudget budget = new AnswerBudget(16 << 20);
        Http metered = each -> {
            try (AnswerBudget.Share share = budget.share()) {
                return share.send(http, each);
            }
        };
        for (int i = 0; i < 10; i++) {
            assertThat(metered.send(request).status()).isEqualTo(200);
        }

        try (AnswerBudget.Share held = budget.share()) {
            held.send(http, request);
            body.set("x".repeat(1_000_000));
            assertNoAnswer(metered, request, true, "no memory for so large an answer");
            body.set("{},".repeat(20_000));
            assertNoAnswer(metered, request, true, "no memory for an answer of 60000 bytes");
            body.set("x".repeat(10_000));
            assertThat(metered.send(request).status()).isEqualTo(200);
        }
    }

    @Test
    void manyCallsToOneHostDoNotWaitForEachOther() throws IOException {
        int calls = 40;
        AtomicInteger arrived = new AtomicInteger();
        CompletableFuture<Boolean> allArrived = new CompletableFuture<>();
        Http.Request request = serve(0, exchange -> {
            if (arrived.incrementAndGet() == calls) {
                allArrived.complete(true);
            }
            allArrived.join();
            reply(exchange, 200, new byte[1]);
        });

        var answers = Stream.generate(() -> CompletableFuture.supplyAsync(() -> http.send(request), threads))
                .limit(calls)
                .toList();

        assertThat(answers).allMatch(answer -> answer.join().status() == 200);
    }

    private Http.Request serve(int port, HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 100);
        server.setExecutor(threads);
        server.createContext("/", exchange -> {
            seen.add(exchange);
            handler.handle(exchange);
        });
        server.start();
        return Http.Request.of("POST", "http://127.0.0.1:" + server.getAddress().getPort() + "/HUSH?key=HUSH")
                .header("authorization", "HUSH")
                .form(Map.of("amount", 5));
    }

    private static void reply(HttpExchange exchange, int status, byte[] body) throws IOException {
        exchange.sendResponseHeaders(status, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static void assertNoAnswer(Http client, Http.Request request, boolean mayHaveLeft, String reason) {
        assertThatThrownBy(() -> client.send(request))
                .hasMessageContaining(reason)
                .hasMessageNotContaining("HUSH")
                .isInstanceOfSatisfying(
                        Http.NoAnswer.class,
                        failure -> assertThat(failure.mayHaveLeft()).isEqualTo(mayHaveLeft));
    }
}
