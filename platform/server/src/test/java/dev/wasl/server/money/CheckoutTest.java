package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.Core;
import dev.wasl.core.gateways.GatewayCalls;
import dev.wasl.core.gateways.RateLimiter;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.support.Sleep;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.simulator.Sale;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gateway calls in the outbox, and the sweeps that find what no notice told. */
class CheckoutTest extends RigTest {
    @EachProvider
    void aCheckoutWhoseAnswerWasLostCanStillBeMatchedWhenItIsPaid(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.intercept(FakeGateway.LOSING_ANSWERS);
        String payment = shop.create(provider);
        Sale orphan = shop.sale(payment);
        gateway.behave();
        rig.pass(Duration.ofSeconds(2));
        assertThat(shop.sale(payment).reference()).isNotEqualTo(orphan.reference());
        assertThat(shop.payment(payment).get("action").isObject()).isTrue();

        gateway.till().attempt(orphan.number(), SUCCEEDED);
        shop.hearAll();

        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    /** Stripe cannot be asked about a session whose id never arrived. */
    @ParameterizedTest
    @ValueSource(strings = {"paymob", "fawry"})
    void aSweepFindsMoneyForALostCheckoutThatWasCancelledBeforeItsRetry(String provider) {
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.intercept(FakeGateway.LOSING_ANSWERS);
        String payment = shop.create(provider);
        gateway.behave();
        shop.cancel(payment).expect(200);
        gateway.till().attempt(shop.sale(payment).number(), SUCCEEDED);
        gateway.takeNotices();

        rig.pass(Duration.ofMinutes(5));

        assertThat(shop.eventTypes(payment)).contains("payment.surplus");
    }

    @EachProvider
    void aRefusedCheckoutFailsThePaymentAndANewClickMakesANewOne(String provider) {
        shop.gateway(provider).intercept((request, gateway) -> Http.Response.json(400, Map.of("message", "no")));

        JsonNode refused = shop.post(
                        "/v1/payments", Shop.request(provider, "order", "refused-" + provider), "Prefer", "wait=30")
                .expect(202);
        shop.gateway(provider).behave();

        assertThat(refused.get("failure_reason").asText()).isEqualTo("gateway_refused");
        assertThat(shop.eventTypes(refused.get("id").asText())).containsExactly("payment.created", "payment.failed");
        assertThat(shop.create(provider, "order", "refused-" + provider))
                .isNotEqualTo(refused.get("id").asText());
    }

    @Test
    void honoursRetryAfterAndKeepsTheReferenceWhenNothingWasDone() {
        Shop fresh = rig.addShop();
        FakeGateway<?> gateway = fresh.gateway("stripe");
        gateway.intercept((request, real) -> new Http.Response(429, Map.of("Retry-After", "40"), new byte[0]));
        String payment = fresh.create("stripe");
        gateway.behave();

        rig.pass(Duration.ofSeconds(39));
        assertThat(gateway.requests()).hasSize(1);
        rig.pass(Duration.ofSeconds(1));

        assertThat(fresh.stored(payment).checkouts())
                .singleElement()
                .extracting(CheckoutKey::gatewayId)
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {429, 500})
    void twoMinutesOfFailedTriesFailThePayment(int status) {
        Shop fresh = rig.addShop();
        fresh.gateway("stripe").intercept((request, real) -> Http.Response.json(status, Map.of()));
        String payment = fresh.create("stripe");

        rig.pass(Duration.ofSeconds(119));
        assertThat(fresh.status(payment)).isEqualTo("pending");
        rig.pass(Duration.ofSeconds(1));

        assertThat(fresh.payment(payment).get("failure_reason").asText()).isEqualTo("gateway_unavailable");
        assertThat(fresh.eventTypes(payment)).containsExactly("payment.created", "payment.failed");
    }

    @Test
    void waitingInTheQueueDoesNotCountAsFailing() {
        Shop fresh = rig.addShop();
        rig.reconfigure(config -> rig.sectionOf(fresh, "providers", "fawry").put("concurrency", 1));
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        fresh.gateway("fawry")
                .intercept((request, real) -> released.thenApply(go -> Http.Response.json(429, Map.of()))
                        .join());
        fresh.post("/v1/payments", Shop.request("fawry")).expect(202);
        String queued = fresh.post("/v1/payments", Shop.request("fawry")).expectId(202);

        rig.clock().advance(Duration.ofMinutes(5));
        released.complete(true);
        rig.settle();
        fresh.gateway("fawry").behave();
        rig.pass(Duration.ofSeconds(2));

        assertThat(fresh.status(queued)).isEqualTo("pending");
        assertThat(fresh.stored(queued).hasCheckout()).isTrue();
    }

    @Test
    void aCheckoutThatExpiredInTheQueueIsNotSent() {
        Shop fresh = rig.addShop();
        fresh.gateway("fawry")
                .intercept((request, real) -> new Http.Response(429, Map.of("Retry-After", "100"), new byte[0]));
        String payment = fresh.create("fawry", "expires_in", 60);
        fresh.gateway("fawry").behave();

        rig.clock().advance(Duration.ofSeconds(100));
        rig.settle();

        assertThat(fresh.payment(payment).get("failure_reason").asText()).isEqualTo("expired");
        assertThat(fresh.gateway("fawry").till().sales()).isEmpty();
    }

    @Test
    void aSlowGatewayFillsItsOwnLaneAndNothingElse() {
        Shop fresh = rig.addShop();
        rig.reconfigure(config ->
                rig.sectionOf(fresh, "providers", "stripe").putAll(Map.of("concurrency", 3, "backlog_limit", 8)));
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        Semaphore arrived = new Semaphore(0);
        fresh.gateway("stripe").intercept((request, gateway) -> {
            arrived.release();
            return released.thenApply(go -> gateway.send(request)).join();
        });
        for (int i = 0; i < 8; i++) {
            fresh.post("/v1/payments", Shop.request("stripe")).expect(202);
        }
        arrived.acquireUninterruptibly(3);
        rig.clock().advance(Duration.ofSeconds(6));

        Reply overLimit = fresh.post("/v1/payments", Shop.request("stripe"));
        JsonNode elsewhere = fresh.post("/v1/payments", Shop.request("paymob"), "Prefer", "wait=30")
                .expect(202);

        assertThat(overLimit.problem()).isEqualTo("503 overloaded");
        assertThat(overLimit.response().headers()).containsKey("retry-after");
        assertThat(elsewhere.get("action").isObject()).isTrue();
        assertThat(fresh.gateway("stripe").requests()).hasSize(3);
        assertThat(rig.host()
                        .installation()
                        .connections()
                        .pool()
                        .getHikariPoolMXBean()
                        .getActiveConnections())
                .isLessThan(3);
        released.complete(true);
        rig.settle();
        assertThat(fresh.gateway("stripe").till().sales()).hasSize(8);
    }

    @Test
    void noGatewayCanBeCalledWhileAConnectionIsHeld() {
        Core core = rig.core();
        GatewayCalls calls = new GatewayCalls(
                new RateLimiter(core.database(), Sleep::of),
                rig.core().gatewayConnections(),
                core.environment().merchants(),
                rig.clock(),
                rig.core().meters(),
                (merchant, newCase) -> {});
        GatewayAccount<?> account =
                core.environment().merchants().get().accountsOf("stripe").get(0);

        assertThatThrownBy(() -> core.database()
                        .write(sql ->
                                calls.ask(account, new Inquiries.Question(new CheckoutKey("pi_1", true, null), null))))
                .hasMessageContaining("while a database connection was held");
    }

    @EachProvider
    void withEveryNoticeDroppedAPaidCheckoutStillBecomesPaidOnce(String provider) {
        String own = shop.create(provider);
        FakeGateway.Foreign foreign = shop.gateway(provider).openForeign(Money.of(15_000, "EGP"));
        String tracked = shop.create(provider, "gateway_reference", foreign.gatewayReference());
        shop.gateway(provider).till().attempt(foreign.sale().number(), SUCCEEDED);
        shop.attempt(own, SUCCEEDED);

        rig.pass(Duration.ofSeconds(119));
        assertThat(shop.status(own)).isEqualTo("pending");
        rig.pass(Duration.ofMinutes(10));

        for (String payment : List.of(own, tracked)) {
            assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
            assertThat(shop.list("/v1/payments/" + payment + "/notices?source=inquiry"))
                    .isNotEmpty();
        }
    }

    @Test
    void sweepsDoubleTheirIntervalExpireThePaymentAndEnd() {
        try (Rig own = new Rig()) {
            own.addHost();
            Shop quiet = own.addShop();
            Instant start = own.clock().instant();
            String payment = quiet.create("stripe");
            List<Long> askedAtMinute = new CopyOnWriteArrayList<>();
            quiet.gateway("stripe").intercept((request, gateway) -> {
                if (request.url().getPath().contains("/sessions/")) {
                    askedAtMinute.add(
                            Duration.between(start, own.clock().instant()).toMinutes());
                }
                return gateway.send(request);
            });

            for (long minute : List.of(1L, 2L, 3L, 4L, 7L, 8L, 16L, 31L, 32L, 59L, 60L, 119L, 120L, 4380L, 20_000L)) {
                own.clock().set(start.plus(Duration.ofMinutes(minute)));
                own.settle();
                assertThat(quiet.status(payment)).isEqualTo(minute < 60 ? "pending" : "failed");
            }

            assertThat(askedAtMinute).containsExactly(2L, 4L, 8L, 16L, 32L, 60L, 120L, 4380L);
            assertThat(quiet.eventTypes(payment)).containsExactly("payment.created", "payment.expired");
        }
    }

    @Test
    void aGatewayThatStaysDownEndsInAnExpiryAndACaseAndLateMoneyStillCounts() {
        try (Rig own = new Rig()) {
            Shop cut = own.addShop();
            String payment = cut.create("paymob");
            String unknown = cut.create("stripe", "gateway_reference", "pi_never");
            cut.gateway("paymob").intercept((request, gateway) -> Http.Response.json(503, Map.of()));

            own.pass(Duration.ofDays(5));

            assertThat(List.of(payment, unknown))
                    .map(id -> cut.payment(id).get("failure_reason").asText())
                    .containsOnly("expired");
            assertThat(cut.openCases(payment))
                    .map(supportCase -> supportCase.get("kind").asText())
                    .containsExactly("inquiry_failed");
            assertThat(cut.openCases(unknown)).isEmpty();
            cut.pay(payment);
            assertThat(cut.status(payment)).isEqualTo("paid");
        }
    }
}
