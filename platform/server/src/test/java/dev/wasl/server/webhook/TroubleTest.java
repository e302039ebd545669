package dev.wasl.server.webhook;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import dev.wasl.core.database.Writes;
import dev.wasl.core.jobs.NewJob;
import dev.wasl.core.store.Lane;
import dev.wasl.core.store.Task;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Nothing is silently stuck: deliveries are retried, and what cannot be settled reaches a person. */
class TroubleTest extends RigTest {
    @Test
    void retriesADeliveryOnTheStandardScheduleThenOpensACaseThatCanSendItAgain() {
        Shop down = rig.addShop();
        down.endpointAnswers(request -> Http.Response.json(500, Map.of("env", down.endpointSecret())));
        String payment = down.paid("stripe");

        int attempts = 1;
        for (String text : List.of("PT5S", "PT5M", "PT30M", "PT2H", "PT5H", "PT10H", "PT14H", "PT20H", "PT24H")) {
            Duration wait = Duration.parse(text);
            for (Duration step : List.of(wait.minusMillis(1), wait.dividedBy(10).plusMillis(1))) {
                assertThat(down.deliveries("payment.paid", payment)).hasSize(attempts);
                rig.clock().advance(step);
                rig.settle();
            }
            attempts++;
        }

        List<Http.Request> sent = down.deliveries("payment.paid", payment);
        assertThat(sent).hasSize(10);
        assertThat(sent.stream()
                        .map(request -> request.headers().get("webhook-id"))
                        .distinct())
                .hasSize(1);
        assertThat(sent.stream()
                        .map(request -> request.headers().get("webhook-timestamp"))
                        .distinct())
                .hasSize(10);
        JsonNode supportCase = down.list("/v1/cases?kind=delivery_failed").get(0);
        assertThat(supportCase.get("summary").asText()).contains("HTTP 500").doesNotContain(down.endpointSecret());

        down.endpointAnswers(request -> Http.Response.json(200, Map.of()));
        down.post("/v1/cases/" + supportCase.get("id").asText() + "/resolve", Map.of("action", "retry"))
                .expect(200);
        rig.settle();

        assertThat(down.deliveries("payment.paid", payment)).hasSize(11);
    }

    @Test
    void anEndpointGetsTheEventsItListsSignedWithEverySecret() throws Exception {
        Queue<Http.Request> received = new ConcurrentLinkedQueue<>();
        List<String> secrets = Stream.of("the old secret, 24 bytes", "the new secret, 24 bytes")
                .map(key -> "whsec_" + Base64.getEncoder().encodeToString(key.getBytes(UTF_8)))
                .toList();
        try (LoopbackServer endpoint = new LoopbackServer(request -> Http.Response.json(200, received.add(request)))) {
            rig.addShop(
                            "endpoints",
                            List.of(Map.of(
                                    "url", endpoint.url(), "secret", secrets, "events", List.of("payment.created"))))
                    .paid("stripe");
        }

        assertThat(received).hasSize(1);
        Http.Request request = received.remove();
        List<String> expected = new ArrayList<>();
        for (String secret : secrets) {
            expected.add(new Webhook(secret)
                    .sign(
                            request.headers().get("webhook-id"),
                            Long.parseLong(request.headers().get("webhook-timestamp")),
                            new String(request.body(), UTF_8)));
        }
        assertThat(request.headers().get("webhook-signature")).isEqualTo(String.join(" ", expected));
    }

    @EachProvider
    void noticesThatNeverMatchGet200AndAfterFiveMinutesOneCase(String provider) {
        Shop shared = rig.addShop();
        FakeGateway<?> gateway = shared.gateway(provider);
        for (int i = 0; i < 5; i++) {
            gateway.till()
                    .attempt(gateway.openForeign(Money.of(100, "EGP")).sale().number(), SUCCEEDED);
        }
        shared.hearAll();

        rig.pass(Duration.ofSeconds(299));
        assertThat(shared.list("/v1/cases")).isEmpty();
        rig.pass(Duration.ofSeconds(1));

        assertThat(shared.list("/v1/cases"))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("unmatched_notice");
        assertThat(shared.list("/v1/events"))
                .map(event -> event.get("type").asText())
                .containsExactly("case.opened");
    }

    @Test
    void anUnreadableNoticeIsKeptWithoutItsSecretsAndOpensACase() {
        Shop merchant = rig.addShop();
        String secret = (String) merchant.gateway("stripe").section().get("webhook_secret");
        Notice notice = signed(
                secret,
                "{\"type\":\"payment_intent.succeeded\",\"data\":{\"object\":{\"id\":\"pi_1\",\"note\":\"" + secret
                        + "\"}}}");

        for (int time = 0; time < 2; time++) {
            assertThat(rig.post(rig.host(), "stripe", notice)
                            .expect(200)
                            .get("result")
                            .asText())
                    .isEqualTo("unreadable");
        }

        JsonNode supportCase = merchant.list("/v1/cases?kind=unreadable_notice").get(0);
        assertThat(supportCase.get("summary").asText()).contains("data.object.status is missing");
        assertThat(supportCase.get("occurrences").asInt()).isEqualTo(1);
        assertThat(TestDatabase.query(
                        rig.database(),
                        "select encode(body, 'escape') || headers from wasl.notice_bodies where merchant = '"
                                + merchant.id() + "'"))
                .contains("pi_1", "stripe-signature")
                .doesNotContain(secret, "hunter2");
    }

    @Test
    void aChargeThatAnotherPaymentHasIsNotBookedTwice() {
        Shop merchant = rig.addShop();
        String secret = (String) merchant.gateway("stripe").section().get("webhook_secret");
        String byIntent = merchant.create("stripe", "gateway_reference", "pi_both");
        String bySession = merchant.create("stripe", "gateway_reference", "cs_both");

        rig.postAll(
                merchant.gateway("stripe"),
                List.of(
                        signed(
                                secret,
                                "{\"type\":\"payment_intent.succeeded\",\"data\":{\"object\":{\"id\":\"pi_both\",\"status\":\"succeeded\",\"amount_received\":15000,\"currency\":\"egp\"}}}"),
                        signed(
                                secret,
                                "{\"type\":\"checkout.session.completed\",\"data\":{\"object\":{\"id\":\"cs_both\",\"payment_intent\":\"pi_both\",\"payment_status\":\"paid\",\"amount_total\":15000,\"currency\":\"egp\"}}}")));

        assertThat(List.of(byIntent, bySession)).map(merchant::status).containsExactly("paid", "pending");
        assertThat(merchant.openCases(bySession))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("conflicting_notice");
    }

    @Test
    void aRefundWhoseChargeNeverComesOpensACaseThatTheChargeCloses() {
        Shop merchant = rig.addShop();
        String secret = (String) merchant.gateway("stripe").section().get("webhook_secret");
        String payment = merchant.create("stripe", "gateway_reference", "pi_early", "wallet", "early");
        rig.postAll(
                merchant.gateway("stripe"),
                List.of(
                        signed(
                                secret,
                                "{\"type\":\"refund.created\",\"data\":{\"object\":{\"id\":\"re_1\",\"payment_intent\":\"pi_early\",\"status\":\"succeeded\",\"amount\":4000,\"currency\":\"egp\"}}}")));
        rig.pass(Duration.ofMinutes(5));
        assertThat(merchant.openCases(payment)).hasSize(1);
        assertThat(merchant.balance("early")).isZero();

        rig.postAll(
                merchant.gateway("stripe"),
                List.of(
                        signed(
                                secret,
                                "{\"type\":\"payment_intent.succeeded\",\"data\":{\"object\":{\"id\":\"pi_early\",\"status\":\"succeeded\",\"amount_received\":15000,\"currency\":\"egp\"}}}")));

        assertThat(merchant.balance("early")).isEqualTo(11_000);
        assertThat(merchant.openCases(payment)).isEmpty();
        assertThat(merchant.eventTypes(payment)).containsSubsequence("payment.paid", "payment.refunded");
    }

    @Test
    void aRunOfBadSignaturesIsOneCaseButAGoodOneBreaksTheRun() {
        Shop merchant = rig.addShop();
        String secret = (String) merchant.gateway("stripe").section().get("webhook_secret");
        Consumer<String> post = key -> Rig.send(NoticeSender.request(
                rig.url() + "/webhooks/stripe/" + merchant.id(), signed(key, "{\"type\":\"customer.created\"}")));

        IntStream.range(0, 19).forEach(i -> post.accept(i == 9 ? secret : "whsec_rotated"));
        assertThat(merchant.list("/v1/cases")).isEmpty();
        IntStream.range(0, 40).forEach(i -> post.accept("whsec_rotated"));

        assertThat(merchant.list("/v1/cases"))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("bad_signatures");
    }

    @Test
    void aFloodOfCasesIsOneAlertEvenWithTheEndpointDown() {
        Queue<String> alerts = new ConcurrentLinkedQueue<>();
        AtomicInteger calls = new AtomicInteger();
        try (LoopbackServer slack = new LoopbackServer(request -> calls.incrementAndGet() == 1
                ? Http.Response.json(503, Map.of())
                : Http.Response.json(
                        200, alerts.add(Json.parse(request.body()).get("text").text())))) {
            Shop merchant = rig.addShop("alerts", Map.of("webhook", slack.url()));
            merchant.endpointAnswers(request -> Http.Response.json(500, Map.of()));
            Runnable mismatch = () -> {
                FakeGateway.Foreign checkout = merchant.gateway("stripe").openForeign(Money.of(100, "EGP"));
                merchant.create("stripe", "gateway_reference", checkout.gatewayReference());
                merchant.gateway("stripe").till().attempt(checkout.sale().number(), SUCCEEDED);
                merchant.hearAll();
            };
            IntStream.range(0, 12).forEach(i -> mismatch.run());
            rig.pass(Duration.ofSeconds(10));
            mismatch.run();
            rig.pass(Duration.ofSeconds(10));

            assertThat(alerts)
                    .singleElement()
                    .asString()
                    .contains("12 new cases", "mismatch", "1.00 EGP arrived where 150.00 EGP was asked");

            rig.pass(Duration.ofMinutes(1));
            assertThat(alerts).hasSize(2);
        }
    }

    @Test
    void aWaitingJobCannotStartUntilATransactionThatCountsOnItHasCommitted() {
        Instant later = rig.clock().instant().plus(Duration.ofDays(365));
        Function<String, List<NewJob>> alert = id ->
                List.of(new NewJob(shop.id(), id, Lane.chores(shop.id()).name(), new Task.Alert(), later, "shared"));
        Supplier<String> claimable = () -> TestDatabase.query(
                rig.database(),
                "select count(*) from (select from wasl.jobs where topic = 'shared' for update skip locked) free");
        rig.core().outbox().enqueue(alert.apply("first"));

        String meanwhile = rig.core().database().write(sql -> {
            Writes writes = new Writes();
            NewJob.insert(writes, alert.apply("second"), later);
            writes.execute(sql);
            return claimable.get();
        });

        assertThat(List.of(meanwhile, claimable.get())).containsExactly("0", "1");
    }

    private Notice signed(String secret, String body) {
        long time = rig.clock().instant().getEpochSecond();
        String signature = Signature.hmacOf("HmacSHA256", new Secret(secret), (time + "." + body).getBytes(UTF_8));
        return new Notice(
                Map.of(
                        "Stripe-Signature",
                        "t=" + time + ",v1=" + signature,
                        "Cookie",
                        "hunter2",
                        "Authorization",
                        "Basic hunter2"),
                "",
                body.getBytes(UTF_8),
                rig.clock().instant());
    }
}
