package dev.wasl.server.redis;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.config.Ports;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Program;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

/** The database's link is cut to show what Redis alone answers. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RedisTest {
    private final int port = Ports.free();
    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private Program program;
    private Process server;
    private DatabaseLink link;
    private Rig rig;
    private Shop shop;

    @BeforeAll
    void start(@TempDir Path folder) throws IOException {
        program = Program.find("redis-server", folder);
        startRedis();
        opened.push(this::stopRedis);
        link = new DatabaseLink(TestDatabase.fresh());
        opened.push(link);
        rig = new Rig(link.address(), settings());
        opened.push(rig);
        shop = rig.addShop();
    }

    @AfterAll
    void stop() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void repeatsAreAnsweredWithoutTheDatabaseAndNothingElseIs() throws IOException {
        Map<String, Object> request = Shop.request("stripe");
        Supplier<Reply> create = () -> shop.post("/v1/payments", request, "Idempotency-Key", "once");
        JsonNode first = create.get().expect(202);
        rig.settle();
        Notice notice = shop.attempt(first.get("id").asText(), SUCCEEDED).get(0);
        Notice unheard = shop.attempt(shop.create("stripe"), SUCCEEDED).get(0);
        untilRemembered(create);
        untilRemembered(() -> post(notice));
        Notice forged = new Notice(unheard.headers(), notice.query(), notice.body(), notice.receivedAt());

        link.cut();
        try {
            Eventually.holds(
                    "the notice is known", () -> awake(() -> post(notice)).status() == 200);
            Eventually.holds("the request is known", () -> awake(create).json().equals(first));
            assertThat(post(forged).status()).isEqualTo(401);
            request.put("amount", 1);
            assertThat(AtOnce.run(2, i -> (i == 0 ? post(unheard) : create.get()).status()))
                    .containsOnly(503);
        } finally {
            link.restore();
        }
        Eventually.holds("the database is back", () -> create.get().problem().equals("422 idempotency_conflict"));
        Eventually.holds(
                "what failed was not remembered",
                () -> post(unheard).json().path("result").asText().equals("applied"));

        try (Jedis redis = connect()) {
            assertThat(redis.keys("*")).isNotEmpty().allSatisfy(key -> {
                assertThat(key).matches("wasl:[0-9a-f]{32}");
                assertThat(redis.ttl(key)).isBetween(1L, 300L);
                assertThat(new String(redis.get(key.getBytes(UTF_8)), ISO_8859_1))
                        .doesNotContain("payer@example.com", "pay_", "/pay/");
            });
        }
    }

    @Test
    void aHintOrAParkedOrUnreadableNoticeIsNeverRemembered() {
        FakeGateway<?> paymob = shop.gateway("paymob");
        String payment = shop.paid("paymob");
        paymob.till().refund(shop.sale(payment).number(), 100, null);
        Notice hint = paymob.takeNotices().get(0);
        FakeGateway<?> stripe = shop.gateway("stripe");
        Sale foreign = stripe.openForeign(Money.of(100, "EGP")).sale();
        stripe.till().attempt(foreign.number(), SUCCEEDED);
        Notice parked = stripe.takeNotices(foreign).get(0);
        Notice plain = shop.attempt(shop.create("stripe"), SUCCEEDED).get(0);
        untilRemembered(() -> post(plain));

        rig.postAll(paymob, List.of(hint));
        int asked = paymob.requests().size();
        rig.postAll(paymob, List.of(hint));

        assertThat(paymob.requests()).hasSizeGreaterThan(asked);
        for (int i = 0; i < 2; i++) {
            assertThat(post(parked).expect(200).get("result").asText()).isEqualTo("parked");
            assertThat(post(shop.signedByStripe("{}")).expect(200).get("result").asText())
                    .isEqualTo("unreadable");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"flushed", "poisoned", "slow", "down"})
    void troubleWithRedisChangesNoResult(String trouble) {
        Map<String, Object> request = Shop.request("stripe");
        Supplier<Reply> create = () -> shop.post("/v1/payments", request, "Idempotency-Key", trouble);
        JsonNode first = create.get().expect(202);
        String payment = first.get("id").asText();
        rig.settle();
        untilRemembered(create);
        try (Jedis redis = connect()) {
            switch (trouble) {
                case "flushed" -> redis.flushAll();
                case "poisoned" -> redis.keys("*").forEach(key -> redis.set(key, "{}".repeat(40)));
                case "slow" -> redis.clientPause(600_000);
                default -> stopRedis();
            }
        }

        assertThat(create.get().expect(202)).isEqualTo(first);
        Notice notice = shop.attempt(payment, SUCCEEDED).get(0);
        assertThat(Stream.of(notice, notice))
                .map(each -> awake(() -> post(each)).expect(200).get("result").asText())
                .containsExactly("applied", "repeat");
        rig.settle();
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);

        stopRedis();
        startRedis();
        untilRemembered(create);
    }

    @Test
    void anotherDatabaseIsNotAnsweredFromTheseKeys() {
        Map<String, Object> request = Shop.request("stripe");
        Function<Shop, Reply> create = merchant -> merchant.post("/v1/payments", request, "Idempotency-Key", "shared");
        untilRemembered(() -> create.apply(shop));

        try (Rig other = new Rig(TestDatabase.fresh(), settings())) {
            Shop twin = other.addShop();

            assertThat(twin.apiKey()).isEqualTo(shop.apiKey());
            assertThat(twin.status(create.apply(twin).expectId(202))).isEqualTo("pending");
        }
    }

    @Test
    void anErasureEndsWhatWasRemembered() {
        Map<String, Object> request = Shop.request("stripe");
        Supplier<Reply> create = () -> shop.post("/v1/payments", request, "Idempotency-Key", "erased");
        untilRemembered(create);
        rig.settle();

        shop.post("/v1/payments/" + create.get().json().get("id").asText() + "/erase", Map.of())
                .expect(200);

        Eventually.holds(
                "the name is gone",
                () -> create.get().json().at("/customer/name").isNull());
    }

    /** A busy machine can miss the short timeout, so this asks until Redis has answered. */
    private void untilRemembered(Supplier<Reply> request) {
        double before = hits();
        Eventually.holds("Redis answers", () -> awake(request).status() / 100 == 2 && hits() > before);
    }

    /** Time passes, so that a rest of the breaker's ends within a few requests. */
    private Reply awake(Supplier<Reply> request) {
        rig.clock().advance(Duration.ofSeconds(1));
        return request.get();
    }

    private double hits() {
        Matcher hits = Pattern.compile("wasl_redis_lookups_total\\{result=\"hit\"} (\\S+)")
                .matcher(Rig.send(Http.Request.of("GET", rig.url() + "/metrics")
                                .header("Authorization", "Bearer metrics-token"))
                        .response()
                        .text());
        return hits.find() ? Double.parseDouble(hits.group(1)) : 0;
    }

    private Reply post(Notice notice) {
        return rig.post(rig.host(), "stripe", notice);
    }

    private Map<String, Object> settings() {
        return Map.of("redis", "redis://127.0.0.1:" + port, "metrics_token", "metrics-token");
    }

    private void startRedis() {
        server = program.serve(port, "--bind", "127.0.0.1", "--port", Integer.toString(port), "--save", "");
    }

    private void stopRedis() {
        server.destroyForcibly().onExit().join();
    }

    private Jedis connect() {
        return new Jedis("127.0.0.1", port);
    }
}
