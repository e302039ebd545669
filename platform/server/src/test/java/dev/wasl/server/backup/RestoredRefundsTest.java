package dev.wasl.server.backup;

import static dev.wasl.server.backup.BackupTest.run;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.cli.Run;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** One history: a backup, money that goes back after it, and a restore. Each test looks at one way to pay it twice. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RestoredRefundsTest {
    private static final Http.Response BUSY = Http.Response.json(429, Map.of());

    private final Rig rig = new Rig();
    private final Shop shop = rig.addShop();
    private final Map<String, String> sentLater = new HashMap<>();
    private final Map<String, String> askedLater = new HashMap<>();
    private final Map<String, String> untouched = new HashMap<>();
    private final Map<String, String> unseen = new HashMap<>();
    private String neverSent;
    private String resendable;
    private String surplus;
    private String lateSurplus;
    private String unopened;
    private Run restore;

    @BeforeAll
    void loseSomeHistory(@TempDir Path folder) {
        for (String provider : Rig.providerIds()) {
            List.of(sentLater, askedLater, untouched, unseen)
                    .forEach(payments -> payments.put(provider, shop.paid(provider)));
        }
        neverSent = shop.paid("stripe");
        resendable = shop.paid("stripe");
        surplus = cancelledCheckout();
        lateSurplus = cancelledCheckout();
        shop.gateway("stripe").intercept((request, gateway) -> Http.Response.json(500, Map.of()));
        shop.refund(resendable, 4_000L).expect(202);
        rig.settle();
        // Only asking works, so that refunds and checkouts wait in their queues.
        Rig.providerIds()
                .forEach(provider -> shop.gateway(provider)
                        .intercept((request, gateway) -> request.method().equals("GET")
                                        || !(FakeGateway.isRefund(request)
                                                || request.url().toString().matches("(?i).*(refund|/orders/).*"))
                                ? gateway.send(request)
                                : BUSY));
        sentLater.values().forEach(payment -> shop.refund(payment, 4_000L).expect(202));
        shop.refund(neverSent, 4_000L).expect(202);
        rig.settle();
        shop.gateway("stripe").intercept((request, gateway) -> BUSY);
        shop.pay(surplus);
        unopened = shop.create("stripe");
        Path backup = folder.resolve("backup.zip");
        assertThat(run("backup", rig.configFile(), backup).exit()).isZero();

        Rig.providerIds().forEach(provider -> shop.gateway(provider).behave());
        shop.gateway("stripe")
                .intercept((request, gateway) ->
                        Stream.of(neverSent, resendable, surplus).anyMatch(payment -> refundsOf(request, payment))
                                ? BUSY
                                : gateway.send(request));
        askedLater.values().forEach(payment -> lostRequest(payment).expect(202));
        unseen.values().forEach(payment -> lostRequest(payment).expect(202));
        shop.attempt(lateSurplus, SUCCEEDED);
        rig.pass(Duration.ofSeconds(10));
        rig.stop(rig.host());

        Rig.providerIds().forEach(provider -> shop.gateway(provider).behave());
        DatabaseAddress empty = TestDatabase.fresh();
        rig.reconfigure(config -> config.put("database", Rig.section(empty)));
        restore = run("restore", rig.configFile(), backup);
        rig.clock().advance(Duration.ofMinutes(30));
        rig.addHost();
        rig.pass(Duration.ofMinutes(30));
    }

    @AfterAll
    void verifyAndStop() {
        try (rig) {
            rig.assertVerifies();
        }
    }

    @EachProvider
    void aQueuedRefundThatWentOutAfterTheBackupIsNotSentAgain(String provider) {
        String payment = sentLater.get(provider);

        assertThat(restore.out()).contains(refund(payment).get("id").asText());
        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(4_000);
        assertThat(refund(payment).get("status").asText())
                .isEqualTo(shop.openCases(payment).isEmpty() ? "succeeded" : "unknown");
    }

    @Test
    void aRefundThatTheGatewayDoesNotShowGoesToAPersonEvenWithinItsResendWindow() {
        for (String payment : List.of(neverSent, resendable)) {
            assertThat(shop.sale(payment).refunded().minor()).isZero();
            assertThat(refund(payment).get("status").asText()).isEqualTo("unknown");

            shop.resolve(payment, "unknown_outcome", "failed").expect(200);
            shop.refund(payment, 4_000L).expect(202);
            rig.settle();
            assertThat(shop.sale(payment).refunded().minor()).isEqualTo(4_000);
        }
    }

    @EachProvider
    void aRequestWhoseKeyWasLostDoesNotPayTwice(String provider) {
        String payment = askedLater.get(provider);

        lostRequest(payment).expect(202);
        rig.pass(Duration.ofMinutes(1));

        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(4_000);
        JsonNode now = shop.payment(payment);
        assertThat(now.get("amount_refunded").asLong() == 4_000
                        || !shop.openCases(payment).isEmpty())
                .as(now.toString())
                .isTrue();
    }

    @EachProvider
    void aLostRequestIsNotSentWhileTheGatewayShowsNothing(String provider) {
        String payment = unseen.get(provider);
        Http.Response page = new Http.Response(404, Map.of(), "<html>Not found</html>".getBytes(UTF_8));
        shop.gateway(provider)
                .intercept((request, gateway) -> FakeGateway.isRefund(request) ? gateway.send(request) : page);

        lostRequest(payment).expect(202);
        rig.pass(Duration.ofMinutes(20));
        assertThat(shop.openCases(payment))
                .map(open -> open.get("kind").asText())
                .containsExactly("inquiry_failed");
        shop.gateway(provider).behave();
        rig.pass(Duration.ofMinutes(10));

        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(4_000);
    }

    @Test
    void aLostRefundStopsOnlyOneRequest() {
        String payment = untouched.get("stripe");
        long before = shop.sale(payment).refunded().minor();
        shop.gateway("stripe").till().refund(shop.sale(payment).number(), 1_000, null);

        for (long expected : new long[] {1_000, 2_000}) {
            shop.refund(payment, 1_000L).expect(202);
            rig.settle();
            assertThat(shop.sale(payment).refunded().minor()).isEqualTo(before + expected);
        }
    }

    @Test
    void anOlderPaymentThatLostNothingIsRefundedAsUsual() {
        String payment = untouched.get("paymob");

        shop.refund(payment, 2_000L).expect(202);
        rig.settle();

        assertThat(refund(payment).get("status").asText()).isEqualTo("succeeded");
    }

    @Test
    void surplusFromBeforeTheRestoreIsHeldWhetherOrNotTheBackupHadIt() {
        for (String payment : List.of(surplus, lateSurplus)) {
            assertThat(shop.sale(payment).refunded().minor()).isZero();

            shop.resolve(payment, "surplus", "refund").expect(200);
            rig.settle();
            assertThat(shop.sale(payment).refunded().minor()).isEqualTo(15_000);
        }
    }

    @Test
    void aWaitingCheckoutGoesOutUnderANewReference() {
        assertThat(shop.stored(unopened).checkouts()).hasSize(2);
    }

    @Test
    void eachMerchantIsTold() {
        assertThat(shop.list("/v1/cases?kind=reconciliation"))
                .singleElement()
                .asString()
                .contains("was restored");
    }

    @Test
    void whoeverRestoresTheirOwnServerGetsTheSameStep() {
        try (Rig own = new Rig()) {
            Shop merchant = own.addShop();
            String payment = merchant.paid("stripe");
            merchant.gateway("stripe").intercept((request, gateway) -> BUSY);
            String refund = merchant.refund(payment, null).expect(202).get("id").asText();
            own.settle();
            own.stop(own.host());
            merchant.gateway("stripe").behave();

            assertThat(Run.run("after-restore", "--config", own.configFile().toString())
                            .out())
                    .contains(refund);
            own.addHost();
            assertThat(merchant.get("/v1/refunds/" + refund)
                            .expect(200)
                            .get("status")
                            .asText())
                    .isEqualTo("unknown");
            own.pass(Duration.ofMinutes(10));

            assertThat(merchant.sale(payment).refunded().minor()).isZero();
            own.assertVerifies();
        }
    }

    /** Cancelled in Wasl, and still payable at the gateway. */
    private String cancelledCheckout() {
        String payment = shop.create("stripe");
        shop.gateway("stripe")
                .intercept((request, gateway) ->
                        request.method().equals("POST") ? Http.Response.json(400, Map.of()) : gateway.send(request));
        shop.post("/v1/payments/" + payment + "/cancel", Map.of()).expect(200);
        rig.settle();
        shop.gateway("stripe").behave();
        return payment;
    }

    private boolean refundsOf(Http.Request request, String payment) {
        return request.url().getPath().endsWith("/refunds")
                && new String(request.body(), UTF_8)
                        .contains(shop.gateway("stripe").chargeId(shop.sale(payment)));
    }

    private Reply lostRequest(String payment) {
        return shop.post("/v1/payments/" + payment + "/refunds", Map.of("amount", 4_000), "Idempotency-Key", "lost");
    }

    private JsonNode refund(String payment) {
        return shop.payment(payment).at("/refunds/0");
    }
}
