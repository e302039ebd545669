package dev.wasl.server.host;

import static dev.wasl.server.database.TestDatabase.query;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.cli.Main;
import dev.wasl.server.database.Connections;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real process, stopped by a real signal. Its log is read too. */
@Tag("slow")
@Timeout(120)
class ShutdownTest {
    @TempDir
    Path folder;

    private final ExecutorService threads = Executors.newCachedThreadPool();

    @Test
    void sigtermLetsRequestsAndGatewayCallsFinish() throws Exception {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            String refunded = shop.paid("stripe");
            List<String> payments =
                    IntStream.range(0, 12).mapToObj(i -> shop.create("stripe")).toList();
            List<Notice> notices = payments.stream()
                    .map(payment -> shop.attempt(payment, SUCCEEDED).get(0))
                    .toList();
            String token = shop.stored(payments.get(0)).spec().token();
            rig.stop(rig.host());
            CompletableFuture<Boolean> called = new CompletableFuture<>();
            CompletableFuture<Boolean> answer = new CompletableFuture<>();
            shop.gateway("stripe").intercept((request, gateway) -> {
                called.complete(true);
                answer.join();
                return gateway.send(request);
            });
            shop.gateway("paymob").intercept((request, gateway) -> Http.Response.json(429, Map.of()));
            shop.endpointAnswers(request -> new Http.Response(
                    500, Map.of(), (shop.endpointSecret() + " at /pay/" + token + "\nERROR forged").getBytes(UTF_8)));

            Process process = serve(rig);
            try {
                Eventually.holds("it listens", () -> logged("Wasl is listening") || !process.isAlive());
                String url = log().stream()
                        .map(line -> line.get("message").asText())
                        .filter(text -> text.contains("listening on"))
                        .findFirst()
                        .orElseThrow()
                        .replaceFirst(".* ", "");
                shop.send(Http.Request.of("POST", url + "/v1/payments/" + refunded + "/refunds")
                                .json(Map.of())
                                .header("Idempotency-Key", "1"))
                        .expect(202);
                called.join();
                Function<Notice, Integer> post =
                        notice -> status(NoticeSender.request(url + "/webhooks/stripe", notice));
                assertThat(post.apply(notices.get(0))).isEqualTo(200);
                Future<Reply> waiting = threads.submit(() -> shop.send(Http.Request.of("POST", url + "/v1/payments")
                        .json(Shop.request("paymob"))
                        .header("Prefer", "wait=30")));
                Eventually.holds("jobs have run", () -> logged("will be tried again") && logged("did not take"));

                List<Future<Integer>> statuses;
                try (Connections connections = Connections.connect(rig.database());
                        Connection lock = connections.pool().getConnection()) {
                    lock.setAutoCommit(false);
                    lock.createStatement().execute("lock table wasl.entries in exclusive mode");
                    statuses = new ArrayList<>(List.of(threads.submit(() -> post.apply(notices.get(1)))));
                    Eventually.holds(
                            "a notice is under way",
                            () -> !query(
                                            rig.database(),
                                            "select count(*) from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()")
                                    .equals("0"));
                    notices.stream().skip(2).forEach(notice -> statuses.add(threads.submit(() -> post.apply(notice))));
                    process.toHandle().destroy();
                    Eventually.holds("it takes no more", () -> status(Http.Request.of("GET", url + "/readyz")) != 200);
                    lock.rollback();
                }
                assertThat(statuses.get(0).get()).isEqualTo(200);
                assertThat(waiting.get().expect(202).get("action").isNull()).isTrue();
                answer.complete(true);
                assertThat(process.waitFor()).isEqualTo(143);

                for (int i = 0; i < statuses.size(); i++) {
                    String stored = query(
                            rig.database(),
                            "select status from wasl.payments where id = '" + payments.get(i + 1) + "'");
                    assertThat(statuses.get(i).get() + " " + stored).isIn("200 paid", "503 pending", "0 pending");
                }
                assertThat(query(rig.database(), "select status from wasl.refunds"))
                        .isEqualTo("succeeded");
            } finally {
                answer.complete(true);
                process.destroyForcibly();
                threads.shutdown();
            }

            assertThat(logged("Wasl has stopped")).isTrue();
            assertThat(log())
                    .filteredOn(line -> line.path("payment").asText().equals(payments.get(0)))
                    .anyMatch(line -> line.get("message").asText().equals("payment.paid") && line.has("notice"))
                    .anyMatch(line -> line.path("job").asText().equals("Deliver"));
            assertThat(log())
                    .filteredOn(line -> line.path("job").asText().equals("OpenCheckout"))
                    .isNotEmpty()
                    .allMatch(line -> line.has("payment"));
            assertThat(log().toString())
                    .contains("/pay/")
                    .doesNotContain(token, shop.endpointSecret(), shop.apiKey(), "payer@example.com");
        }
    }

    private Process serve(Rig rig) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Dwasl.home=" + System.getProperty("wasl.home"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--config",
                        rig.configFile().toString())
                .redirectError(folder.resolve("log").toFile());
        builder.environment().putAll(Map.of("WASL_LOG_FORMAT", "json", "WASL_LOG_LEVEL", "DEBUG"));
        return builder.start();
    }

    /** Zero if there was no answer. */
    private static int status(Http.Request request) {
        try {
            return Rig.send(request).status();
        } catch (Http.NoAnswer e) {
            return 0;
        }
    }

    private boolean logged(String text) {
        return log().stream().anyMatch(line -> line.get("message").asText().contains(text));
    }

    private List<JsonNode> log() {
        try {
            return new String(Files.readAllBytes(folder.resolve("log")), UTF_8)
                    .lines()
                    .filter(line -> line.endsWith("}"))
                    .map(line -> Reply.parse(line.getBytes(UTF_8)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
