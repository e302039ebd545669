package dev.wasl.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.server.config.Config;
import dev.wasl.server.rig.RigTest;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class OverloadTest extends RigTest {
    private final List<AutoCloseable> opened = new ArrayList<>();

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
        opened.clear();
    }

    @Test
    void moreSlowSendersThanThreadsStarveNobody() throws IOException {
        List<Socket> slow = new ArrayList<>();
        for (int i = 0; i < WebServer.THREADS + 50; i++) {
            slow.add(send(rig.url(), head("/webhooks/stripe", i % 2 == 0 ? 2 : Bodies.MAX_BYTES) + "{"));
            send(rig.url(), "POST /webhooks/stripe HTTP/1.1\r\nHo");
        }

        assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");

        slow.get(0).getOutputStream().write('}');
        assertThat(answer(slow.get(0))).startsWith("HTTP/1.1 401");
    }

    /** Jetty knows an answer's length only if it had all of it before it sent any. */
    @Test
    void theLargestOpenAnswerIsSentInOneWriteAndNotAgainIfUnchanged() {
        Http.Response response = shop.get("/openapi.json").response();

        assertThat(response.headers()).containsEntry("content-length", Integer.toString(response.body().length));
        assertThat(shop.send(Http.Request.of("GET", rig.url() + "/openapi.json")
                                .header("If-None-Match", response.headers().get("etag")))
                        .status())
                .isEqualTo(304);
    }

    static Stream<Arguments> badRequests() {
        String chunked = "POST /webhooks/stripe HTTP/1.1\r\nHost: wasl\r\nTransfer-Encoding: chunked\r\n\r\n";
        return Stream.of(
                Arguments.of("no HTTP", "<script>\r\n\r\n", 400, "malformed"),
                Arguments.of("a bad path", "DELETE /%zz HTTP/1.1\r\nHost: wasl\r\n\r\n", 400, "malformed"),
                Arguments.of("a bad chunk", chunked + "zz\r\n", 400, "malformed"),
                Arguments.of("a long URL", "GET /" + "a".repeat(17_000) + " HTTP/1.1\r\n\r\n", 414, "too_large"),
                Arguments.of(
                        "long headers",
                        "GET / HTTP/1.1\r\nHost: wasl\r\nX: " + "a".repeat(17_000) + "\r\n\r\n",
                        431,
                        "too_large"),
                Arguments.of("a declared body", head("/pay/any", Bodies.MAX_BYTES + 1), 413, "too_large"),
                Arguments.of(
                        "a chunked body", chunked + "100001\r\n" + "a".repeat(Bodies.MAX_BYTES + 1), 413, "too_large"),
                Arguments.of(
                        "an upload",
                        head("/console/any", Bodies.MAX_UPLOAD_BYTES + 1)
                                .replace("\r\n\r\n", "\r\nContent-Type: multipart/form-data; boundary=x\r\n\r\n"),
                        413,
                        "too_large"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badRequests")
    void whatNeverReachesARouteIsAProblemToo(String what, String request, int status, String code) throws IOException {
        assertThat(answer(send(rig.url(), request)))
                .startsWith("HTTP/1.1 " + status)
                .contains("Content-Type: application/problem+json", "\"code\":\"" + code + "\"")
                .doesNotContainIgnoringCase("jetty", "Server:", "<script>");
    }

    @Test
    void bodiesCountUntilTheyAreAnsweredAndLargeOnesDoNotCrowdOutSmall() throws Exception {
        BlockingQueue<Callback> unanswered = new LinkedBlockingQueue<>();
        String url = serve(Runnable::run, () -> 0, Duration.ofMinutes(1), unanswered::add);
        String large = head("/", Bodies.MAX_BYTES) + "a".repeat(Bodies.MAX_BYTES);
        Socket first = send(url, large);
        Callback firstAnswer = unanswered.take();
        send(url, large);
        unanswered.take();

        assertThat(answer(send(url, head("/", Bodies.MAX_BYTES) + "a")))
                .startsWith("HTTP/1.1 503")
                .contains("Retry-After: 2", "overloaded");
        send(url, head("/", 2) + "{}");
        unanswered.take();

        firstAnswer.succeeded();
        assertThat(answer(first)).startsWith("HTTP/1.1 200");
        Socket third = send(url, large);
        unanswered.take().succeeded();
        assertThat(answer(third)).startsWith("HTTP/1.1 200");
    }

    @Test
    void aBodyThatStopsComingGets408() throws Exception {
        String url = serve(Runnable::run, () -> 0, Duration.ofMillis(100), Callback::succeeded);

        assertThat(answer(send(url, head("/", 2) + "{"))).startsWith("HTTP/1.1 408");
    }

    @Test
    void onceRequestsWaitTooLongForAThreadAllButHealthChecksAreShed() throws Exception {
        Queue<Runnable> waitingForThread = new ConcurrentLinkedQueue<>();
        AtomicLong nanos = new AtomicLong();
        String url = serve(waitingForThread::add, nanos::get, Duration.ofMinutes(1), Callback::succeeded);
        assertThat(answer(send(url, head("/", 0)))).startsWith("HTTP/1.1 200");

        nanos.addAndGet(LoadShedder.MAX_QUEUE_TIME.toNanos() + 1);
        assertThat(answer(send(url, head("/", 0)))).startsWith("HTTP/1.1 503").contains("Retry-After: 2");
        assertThat(answer(send(url, head("/healthz", 0)))).startsWith("HTTP/1.1 200");

        waitingForThread.remove().run();
        assertThat(answer(send(url, head("/", 0)))).startsWith("HTTP/1.1 200");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100_000})
    void aDownloadThatFailsDoesNotEndAsIfItWereWhole(int rows, @TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("wasl.yaml"), "listen: 127.0.0.1:0\nmerchants: {}");
        WebServer web = new WebServer(Config.read(file, Map.of()));
        opened.add(web);
        web.start(new Handler.Wrapper(), routes -> {
            Problems.addTo(routes);
            routes.get("/", http -> {
                try (Csv csv = Csv.download(http, "a.csv", "number")) {
                    IntStream.range(0, rows).forEach(csv::row);
                    throw new Problem(503, "overloaded", "the database went away");
                }
            });
        });

        assertThatThrownBy(() -> URI.create(web.localUrl()).toURL().openStream().readAllBytes())
                .isInstanceOf(IOException.class);
    }

    /** The guards of a host with the smallest heap, before a route that answers when it is told to. */
    private String serve(Executor threads, LongSupplier nanos, Duration timeout, Consumer<Callback> route)
            throws Exception {
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        BufferingHandler bodies = new BufferingHandler(0, timeout);
        bodies.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                route.accept(callback);
                return true;
            }
        });
        server.setHandler(new LoadShedder(threads, nanos, bodies));
        server.setErrorHandler(Problems.errorHandler(new RequestMetrics()));
        server.start();
        opened.add(server::stop);
        return "http://127.0.0.1:" + ((ServerConnector) server.getConnectors()[0]).getLocalPort();
    }

    private static String head(String path, int length) {
        return "POST " + path + " HTTP/1.1\r\nHost: wasl\r\nConnection: close\r\nContent-Length: " + length
                + "\r\n\r\n";
    }

    private Socket send(String url, String bytes) throws IOException {
        Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), URI.create(url).getPort());
        opened.add(socket);
        socket.setSoTimeout(30_000);
        socket.getOutputStream().write(bytes.getBytes(UTF_8));
        return socket;
    }

    private static String answer(Socket socket) throws IOException {
        return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
}
