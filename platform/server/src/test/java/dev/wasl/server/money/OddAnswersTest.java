package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.PENDING;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.domain.PaymentId;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A gateway's answer that shows nothing, lags or refuses must lead to no wrong result and no silence. */
@Tag("slow")
class OddAnswersTest extends RigTest {
    private static final Http.Response PAGE =
            new Http.Response(404, Map.of(), "<html>Not found</html>".getBytes(UTF_8));

    @EachProvider
    void aPageOfNotFoundDoesNotHideADashboardRefund(String provider) {
        String payment = shop.paid(provider);
        FakeGateway<?> gateway = shop.gateway(provider);
        gateway.till().refund(shop.sale(payment).number(), 15_000, null);
        gateway.takeNotices();
        gateway.intercept((request, real) -> PAGE);

        rig.core().payments().inquire(shop.storedOrder(payment).order(), new PaymentId(payment));
        rig.pass(Duration.ofMinutes(20));
        assertThat(kinds(payment)).containsExactly("inquiry_failed");

        gateway.behave();
        rig.pass(Duration.ofHours(1));
        assertThat(shop.status(payment)).isEqualTo("refunded");
        assertThat(kinds(payment)).isEmpty();
    }

    @Test
    void theGatewaysOwnNoSuchOrderSendsNoRefund() {
        List<String> payments = List.of(shop.paid("fawry"), shop.paid("fawry"));
        shop.gateway("fawry")
                .intercept((request, real) -> FakeGateway.isRefund(request)
                        ? real.send(request)
                        : Http.Response.json(200, Map.of("code", 9938)));

        payments.forEach(payment -> shop.refund(payment, 300L).expect(202));
        rig.pass(Duration.ofMinutes(20));

        for (String payment : payments) {
            assertThat(shop.sale(payment).refunded().minor()).isZero();
            assertThat(kinds(payment)).containsExactly("inquiry_failed");
        }
    }

    @Test
    void aDashboardRefundThatLandsJustBeforeOursIsSeen() {
        String payment = shop.paid("paymob");
        FakeGateway<?> gateway = shop.gateway("paymob");
        long sale = shop.sale(payment).number();
        gateway.intercept((request, real) -> {
            if (FakeGateway.isRefund(request)) {
                gateway.till().refund(sale, 300, null);
            }
            return real.send(request);
        });

        shop.refund(payment, 300L).expect(202);
        rig.settle();

        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(600);
    }

    @Test
    void aHintOutlastsAnswersThatLag() {
        String payment = shop.paid("paymob");
        FakeGateway<?> gateway = shop.gateway("paymob");
        Sale before = shop.sale(payment);
        Map<String, Http.Response> stale = new ConcurrentHashMap<>();
        gateway.intercept((request, real) -> stale.computeIfAbsent(request.toString(), any -> real.send(request)));

        rig.core().payments().inquire(shop.storedOrder(payment).order(), new PaymentId(payment));
        rig.settle();
        gateway.till().refund(before.number(), 300, null);
        Http.Response old = stale.entrySet().stream()
                .filter(each -> each.getKey().contains("transaction"))
                .findFirst()
                .orElseThrow()
                .getValue();
        gateway.intercept((request, real) -> request.toString().contains("transaction") ? old : real.send(request));

        rig.postAll(gateway, gateway.takeNotices(before));
        rig.pass(Duration.ofSeconds(30));
        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isZero();

        gateway.behave();
        rig.pass(Duration.ofMinutes(2));
        assertThat(shop.payment(payment).get("amount_refunded").asLong()).isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stripe", "paymob"})
    void anAttemptUnderWayDoesNotExpireAndIsWatchedToItsEnd(String provider) {
        String payment = shop.create(provider);
        rig.postAll(shop.gateway(provider), shop.attempt(payment, PENDING));

        rig.pass(Duration.ofDays(4));
        shop.gateway(provider).intercept((request, real) -> PAGE);
        rig.pass(Duration.ofDays(1));
        assertThat(shop.eventTypes(payment)).doesNotContain("payment.expired");

        shop.gateway(provider).behave();
        shop.attempt(payment, SUCCEEDED);
        rig.pass(Duration.ofHours(7));
        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @Test
    void anAttemptThatNeverEndsGoesToAPerson() {
        String payment = shop.create("stripe");
        rig.postAll(shop.gateway("stripe"), shop.attempt(payment, PENDING));

        rig.pass(Duration.ofDays(22));
        assertThat(shop.status(payment)).isEqualTo("pending");
        shop.resolve(payment, "slow_attempt", "dismiss").expect(200);
        rig.pass(Duration.ofHours(7));

        assertThat(shop.payment(payment).get("failure_reason").asText()).isEqualTo("expired");
    }

    @Test
    void refusedCredentialsOpenACaseAndShowOnThePayment() {
        shop.gateway("stripe")
                .intercept((request, real) -> Http.Response.json(401, Map.of("error", "Invalid API Key")));

        String payment = shop.create("stripe");

        assertThat(shop.payment(payment).get("failure_detail").asText()).contains("Invalid API Key");
        assertThat(shop.list("/v1/cases?status=open&kind=credentials_refused")).hasSize(1);
    }

    @Test
    void anEndlessRetryAfterParksNoCheckout() {
        shop.gateway("stripe")
                .intercept((request, real) -> new Http.Response(429, Map.of("Retry-After", "999999999"), new byte[0]));
        String payment = shop.create("stripe");

        shop.gateway("stripe").behave();
        rig.pass(Duration.ofMinutes(5));

        assertThat(shop.payment(payment).at("/action/type").asText()).isEqualTo("redirect");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kind = 'Nonsense'",
                "task = json_build_object('payment', id, 'order', 7)",
                "kind = '', lane = 'calls/x'"
            })
    void aDamagedJobGetsACaseAndStopsNoOther(String damage) {
        String payment = shop.create("stripe");
        TestDatabase.query(rig.database(), "update wasl.jobs set " + damage + " where id = '" + payment + "'");

        rig.pass(Duration.ofMinutes(3));
        rig.pass(Duration.ofMinutes(1));

        assertThat(kinds(payment)).containsExactly("job_failed");
        assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");
        TestDatabase.query(rig.database(), "delete from wasl.jobs where id = '" + payment + "'");
    }

    @Test
    void aDatabaseClockThatStepsBackStallsNoCall() {
        shop.create("stripe");
        TestDatabase.query(rig.database(), "update wasl.call_pacing set next_at = now() + interval '10 minutes'");

        assertThat(shop.payment(shop.create("stripe")).get("action").isObject()).isTrue();
    }

    @Test
    void oneUnreadableChargeDoesNotStopTheDaysComparison() {
        Shop own = rig.addShop();
        String odd = own.paid("fawry");
        own.paid("fawry");
        String reference = own.stored(odd).latestCheckout().reference();
        own.gateway("fawry")
                .intercept((request, real) -> request.url().toString().contains(reference)
                        ? Http.Response.json(200, Map.of("merchantRefNumber", reference, "orderStatus", "NOVEL"))
                        : real.send(request));

        String run = "/v1/reconciliations/"
                + own.post(
                                "/v1/reconciliations",
                                Map.of("provider", "fawry", "date", rig.today().toString()))
                        .expectId(202);
        rig.settle();

        assertThat(own.get(run).json().get("matched").asInt()).isEqualTo(1);
        assertThat(own.get(run).json().get("status").asText()).isEqualTo("different");
        assertThat(own.list(run + "/differences"))
                .map(each -> each.get("kind").asText())
                .containsExactly("unanswered");
        assertThat(own.openCases(odd)).map(each -> each.get("kind").asText()).containsExactly("inquiry_failed");
    }

    @Test
    void aClockThatWasAheadLeavesNoFutureDayReconciled() {
        try (Rig own = new Rig()) {
            Shop daily = own.addShop("reconcile", "daily");
            Instant right = own.clock().instant();
            own.clock().advance(Duration.ofDays(4));
            own.settle();
            assertThat(daily.list("/v1/reconciliations")).isNotEmpty();

            own.clock().set(right);
            own.settle();
            assertThat(daily.list("/v1/reconciliations")).isEmpty();
            String payment = daily.paid("stripe");
            own.pass(Duration.ofDays(2));

            assertThat(daily.list("/v1/payments?to=" + right.plusSeconds(60)))
                    .map(each -> each.get("id").asText())
                    .containsExactly(payment);
            assertThat(daily.list("/v1/reconciliations?provider=stripe&date="
                                    + LocalDate.ofInstant(right, ZoneId.of("Africa/Cairo")))
                            .get(0)
                            .get("matched")
                            .asInt())
                    .isEqualTo(1);
        }
    }

    private List<String> kinds(String payment) {
        return shop.openCases(payment).stream()
                .map(each -> each.get("kind").asText())
                .toList();
    }
}
