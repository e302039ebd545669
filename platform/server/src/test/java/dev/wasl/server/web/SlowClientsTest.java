package dev.wasl.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.config.Config;
import dev.wasl.server.rig.Eventually;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
@Timeout(90)
class SlowClientsTest {
    private static final String HEAD = "POST / HTTP/1.1\r\nHost: wasl\r\n";
    private static final String LARGE = HEAD + "Content-Length: " + Bodies.MAX_BYTES + "\r\n\r\n";
    private static final Duration IDLE = Duration.ofHours(1);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final AtomicLong nanos = new AtomicLong();
    private final BlockingQueue<Callback> unanswered = new LinkedBlockingQueue<>();
    private final BufferingHandler bodies = new BufferingHandler(0, IDLE);
    private ServerConnector connector;
    private SlowClients slowClients;
    private int port;

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void clientsThatTrickleOnEveryConnectionMakeWayForAnother(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("wasl.yaml"), "listen: 127.0.0.1:0\nmerchants: {}");
        WebServer web = new WebServer(Config.read(file, Map.of()), 3);
        opened.push(web);
        web.start(new Handler.Wrapper(), routes -> routes.post("/", http -> http.result("served")));
        port = web.port();
        List<Socket> slow = List.of(send(HEAD + "X: "), send(HEAD + "X: "), send(HEAD + "X: "));

        Socket other = send(HEAD + "Connection: close\r\n\r\n");
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(() -> rest(other));
        Eventually.holds("the other is answered", () -> {
            slow.forEach(SlowClientsTest::trickle);
            return answer.isDone();
        });

        assertThat(answer.join()).startsWith("HTTP/1.1 200").endsWith("served");
    }

    @Test
    void aHeadHasOnlySoLongButNeitherAMovingBodyNorAnAnswerIsHurried() throws Exception {
        serve();
        Socket head = send(HEAD + "X: ");
        Socket body = send(HEAD + "Content-Length: " + (SlowClients.MIN_PROGRESS_BYTES + 2) + "\r\n\r\n{");
        Socket waiting = send(HEAD + "Connection: close\r\n\r\n");
        Callback answer = unanswered.take();
        untilListeningTo(2);

        assertThat(stillOpenAfter(IDLE.minusSeconds(1))).isEqualTo(3);
        trickle(head);
        sendEnough(body);
        Eventually.holds("the head is given up", () -> stillOpenAfter(Duration.ofSeconds(1)) == 2);

        assertThat(rest(head)).doesNotContain("200");
        answer.succeeded();
        assertThat(rest(waiting)).startsWith("HTTP/1.1 200");
        trickle(body);
        unanswered.take().succeeded();
    }

    @Test
    void bodiesThatStallGiveBackTheMemoryThatOthersNeed() throws Exception {
        serve();
        Socket idle = send(HEAD);
        String unfinished = LARGE + "a".repeat(Bodies.MAX_BYTES - 1);
        send(unfinished);
        untilListeningTo(2);
        assertThat(stillOpenAfter(SlowClients.SHORT_TIMEOUT)).isEqualTo(2);
        send(unfinished);
        Eventually.holds("memory is short", bodies::isLowOnMemory);

        Eventually.holds("room is made", () -> stillOpenAfter(Duration.ofSeconds(1)) < 3);
        Eventually.holds("the memory is back", () -> !bodies.isLowOnMemory());

        send(unfinished + "a");
        unanswered.take().succeeded();
        idle.getOutputStream().write("\r\n".getBytes(UTF_8));
        unanswered.take().succeeded();
    }

    /** A host with the smallest heap and a clock that stands still, before a route that answers when it is told to. */
    private void serve() throws Exception {
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        bodies.setHandler(new Handler.Abstract() {
            @Override
            public boolean handle(Request request, Response response, Callback callback) {
                return unanswered.add(callback);
            }
        });
        server.setHandler(bodies);
        connector = (ServerConnector) server.getConnectors()[0];
        connector.setIdleTimeout(IDLE.toMillis());
        slowClients = new SlowClients(connector, 100, bodies::holdsScarceMemory, nanos::get);
        server.start();
        opened.push(server::stop);
        port = connector.getLocalPort();
    }

    private void untilListeningTo(int clients) {
        Eventually.holds(
                "they have been read",
                () -> connector.getConnectedEndPoints().stream()
                                .filter(client -> client.isFillInterested()
                                        && client.getConnection().getBytesIn() > 0)
                                .count()
                        == clients);
    }

    private void sendEnough(Socket body) throws IOException {
        body.getOutputStream().write(new byte[SlowClients.MIN_PROGRESS_BYTES]);
        Eventually.holds(
                "it has been read",
                () -> connector.getConnectedEndPoints().stream()
                        .anyMatch(client ->
                                client.getConnection().getBytesIn() > SlowClients.MIN_PROGRESS_BYTES + HEAD.length()));
    }

    private long stillOpenAfter(Duration time) {
        slowClients.sweep();
        nanos.addAndGet(time.toNanos());
        slowClients.sweep();
        return connector.getConnectedEndPoints().stream()
                .filter(EndPoint::isOpen)
                .count();
    }

    private Socket send(String bytes) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
        opened.push(socket);
        socket.getOutputStream().write(bytes.getBytes(UTF_8));
        return socket;
    }

    private static void trickle(Socket socket) {
        try {
            socket.getOutputStream().write('a');
        } catch (IOException expected) {
            // The host has hung up.
        }
    }

    private static String rest(Socket socket) {
        try {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        } catch (IOException reset) {
            return "";
        }
    }
}
