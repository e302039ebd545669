package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.ApplyFacts;
import dev.wasl.core.domain.Hold;
import dev.wasl.core.domain.Order;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.store.PersonalDetails;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Fact;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HoldTest extends RigTest {
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @ValueSource(strings = {"stripe", "paymob", "paypal", "paytabs"})
    @interface EachHoldingProvider {}

    @EachHoldingProvider
    void aHoldIsCapturedOnceAndItsRestIsReleased(String provider) {
        String id = held(provider);
        JsonNode payment = shop.payment(id);
        assertThat(payment.get("amount_authorized").asLong()).isEqualTo(15_000);
        assertThat(payment.get("amount_paid").asLong()).isZero();
        assertThat(Instant.parse(payment.get("capture_before").asText()))
                .isAfter(rig.clock().instant().plus(Duration.ofDays(6)));
        assertThat(shop.post(
                                "/v1/payments",
                                Shop.request(
                                        "kashier", "order", payment.get("order").asText()))
                        .problem())
                .isEqualTo("409 order_authorized");
        assertThat(shop.post("/v1/payments/" + id + "/capture", Map.of()).status())
                .isEqualTo(400);
        assertThat(shop.capture(id, 15_001L).problem()).isEqualTo("422 invalid_field");

        for (int i = 0; i < 2; i++) {
            shop.post("/v1/payments/" + id + "/capture", Map.of("amount", 9_000), "Idempotency-Key", id)
                    .expect(202);
        }
        shop.hearAll();

        assertThat(shop.payment(id).get("amount_paid").asLong()).isEqualTo(9_000);
        assertThat(shop.payment(id).at("/holds/0/status").asText()).isEqualTo("captured");
        assertThat(shop.eventTypes(id)).containsExactly("payment.created", "payment.authorized", "payment.paid");
        assertThat(shop.deliveries("payment.authorized", id)).hasSize(1);
        assertThat(shop.capture(id, 1_000L).problem()).isEqualTo("409 invalid_state");
        assertEnded(id, "paid", 9_000);
        shop.refund(id, null).expect(202);
        shop.hearAll();
        assertEnded(id, "refunded", 0);
    }

    @EachHoldingProvider
    void cancellingThePaymentOrItsOrderReleasesTheHold(String provider) {
        String first = held(provider);
        String second = held(provider);

        shop.cancel(first).expect(200);
        shop.post("/v1/orders/" + shop.payment(second).get("order").asText() + "/cancel", Map.of())
                .expect(200);
        shop.hearAll();

        assertEnded(first, "cancelled", 0);
        assertEnded(second, "cancelled", 0);
        assertThat(shop.payment(first).at("/holds/0/status").asText()).isEqualTo("released");
    }

    @EachHoldingProvider
    void theDashboardsCapturesAndVoidsAreFollowed(String provider) {
        String captured = held(provider);
        String voided = held(provider);

        shop.gateway(provider).till().capture(shop.sale(captured).number(), 5_000, null);
        shop.gateway(provider).till().release(shop.sale(voided).number());
        shop.hearAll();

        assertEnded(captured, "paid", 5_000);
        assertEnded(voided, "cancelled", 0);
        assertThat(shop.payment(voided).get("cancel_reason").asText()).isEqualTo("hold_released");
    }

    @EachHoldingProvider
    void aCaptureOrVoidWhoseAnswerIsLostTakesEffectOnce(String provider) {
        String captured = held(provider);
        String cancelled = held(provider);
        shop.gateway(provider)
                .intercept((request, gateway) -> FakeGateway.endsHold(request)
                        ? FakeGateway.LOSING_ANSWERS.apply(request, gateway)
                        : gateway.send(request));

        shop.capture(captured, null).expect(202);
        shop.cancel(cancelled).expect(200);
        rig.settle();
        rig.pass(Duration.ofSeconds(15));

        assertEnded(captured, "paid", 15_000);
        assertEnded(cancelled, "cancelled", 0);
    }

    @Test
    void aCaptureThatMayHaveBeenMadeIsNeverSentAgainWithoutAKey() {
        String id = held("paymob");
        AtomicInteger sent = new AtomicInteger();
        shop.gateway("paymob")
                .intercept((request, gateway) -> FakeGateway.endsHold(request) && sent.incrementAndGet() == 1
                        ? Http.Response.json(504, Map.of())
                        : gateway.send(request));

        shop.capture(id, null).expect(202);
        rig.settle();
        rig.pass(Duration.ofMinutes(2));

        assertThat(sent).hasValue(1);
        assertThat(shop.cancel(id).problem()).isEqualTo("409 invalid_state");
        shop.resolve(id, "unknown_outcome", "failed").expect(200);
        assertThat(shop.eventTypes(id)).contains("payment.capture_failed");
        shop.capture(id, null).expect(202);
        rig.settle();
        assertEnded(id, "paid", 15_000);
    }

    @Test
    void aVoidThatTheDashboardForestalledNeedsNobody() {
        String id = held("stripe");
        shop.gateway("stripe").till().release(shop.sale(id).number());

        shop.cancel(id).expect(200);
        rig.settle();

        assertThat(shop.eventTypes(id)).doesNotContain("case.opened");
        assertEnded(id, "cancelled", 0);
    }

    @Test
    void aCaptureThatRacesACancellationEndsOneWay() {
        for (int round = 0; round < 6; round++) {
            String id = held("stripe");

            List<Integer> answers =
                    AtOnce.run(2, turn -> (turn == 0 ? shop.capture(id, null) : shop.cancel(id)).status());
            shop.hearAll();

            assertThat(answers).isIn(List.of(202, 409), List.of(409, 200));
            boolean captured = answers.get(0) == 202;
            assertEnded(id, captured ? "paid" : "cancelled", captured ? 15_000 : 0);
        }
    }

    @Test
    void theAppIsWarnedADayBeforeAHoldLapsesAndToldWhenItHas() {
        String id = held("paytabs");

        rig.clock().advance(Duration.ofDays(6).minusMinutes(1));
        rig.settle();
        assertThat(shop.eventTypes(id)).endsWith("payment.authorized");
        rig.clock().advance(Duration.ofMinutes(1));
        rig.settle();
        assertThat(shop.deliveries("payment.hold_expiring", id)).hasSize(1);
        rig.clock().advance(Duration.ofDays(1));
        rig.settle();

        assertThat(shop.eventTypes(id)).endsWith("payment.hold_expiring", "payment.expired");
        assertThat(shop.payment(id).at("/holds/0/status").asText()).isEqualTo("lapsed");
        assertEnded(id, "failed", 0);
    }

    @Test
    void aSecondHoldAndAHoldForAClosedOrderAreReleased() {
        String first = shop.create("stripe", "capture", "manual");
        String second = shop.create(
                "paymob",
                "capture",
                "manual",
                "order",
                shop.payment(first).get("order").asText());
        JsonNode order = shop.post("/v1/orders", Shop.request(null, "capture", "manual", "expires_in", 5))
                .expect(201);
        String late = shop.choose(order, "paytabs", PersonalDetails.NONE.customer());
        rig.settle();
        rig.pass(Duration.ofSeconds(15));

        Stream.of(first, second, late).forEach(shop::pay);
        shop.hearAll();

        assertThat(shop.status(first)).isEqualTo("authorized");
        assertEnded(second, "cancelled", 0);
        assertEnded(late, "cancelled", 0);
        assertThat(shop.list("/v1/payments?status=authorized"))
                .map(each -> each.get("id").asText())
                .contains(first)
                .doesNotContain(second);
        assertThat(shop.list("/v1/orders?status=authorized"))
                .map(each -> each.at("/payments/0/id").asText())
                .contains(first);
    }

    @Test
    void onlyWhatCanHoldIsOfferedOrTaken() {
        for (Map<String, Object> request : List.of(
                Shop.request("fawry", "capture", "manual"),
                Shop.request("kashier", "capture", "manual", "gateway_reference", "own"),
                Shop.request("wallet", "wallet", "w", "capture", "manual"),
                Shop.request("paymob", "capture", "manual", "method", "mobile_wallet"),
                Shop.request("paytabs", "capture", "manual", "method", "knet"),
                Shop.request("stripe", "capture", "later"))) {
            assertThat(shop.post("/v1/payments", request)
                            .expect(422)
                            .get("detail")
                            .asText())
                    .contains("capture");
        }
        shop.post("/v1/orders", Shop.request(null, "capture", "manual", "providers", List.of("fawry")))
                .expect(422);

        JsonNode order =
                shop.post("/v1/orders", Shop.request(null, "capture", "manual")).expect(201);
        assertThat(page(order))
                .contains("value=\"card\"", "only reserved now")
                .doesNotContain("mobile_wallet", "fawry", "kashier");
    }

    @Test
    void thePayerIsToldThatNothingHasBeenCharged() {
        JsonNode order =
                shop.post("/v1/orders", Shop.request(null, "capture", "manual")).expect(201);
        String id = shop.choose(order, "stripe", PersonalDetails.NONE.customer());
        rig.settle();
        shop.pay(id);

        assertThat(page(order)).contains("The amount is reserved for this order");
        assertThat(page(shop.payment(id))).contains("You have not been charged yet", "Reserved until");
        shop.cancel(id).expect(200);
        assertThat(page(shop.payment(id))).contains("is being released");
    }

    @EachHoldingProvider
    void theTestRoutesPlayAHold(String provider) {
        Shop simulated = rig.addShop("providers", Map.of(provider, Map.of("simulate", true)));
        Map.of("capture", "paid", "void", "cancelled", "expire", "failed").forEach((move, status) -> {
            String path = "/v1/test/payments/"
                    + simulated.create(provider, "capture", "manual", "currency", currency(provider));

            assertThat(simulated
                            .post(path + "/pay", Map.of())
                            .expect(200)
                            .get("status")
                            .asText())
                    .isEqualTo("authorized");
            assertThat(simulated
                            .post(path + "/" + move, Map.of())
                            .expect(200)
                            .get("status")
                            .asText())
                    .isEqualTo(status);
        });
    }

    @Test
    void aHoldThatIsCalledCapturedWithNoChargeGoesToAPersonUntilTheChargeShows() {
        String id = held("stripe");
        PaymentId payment = new PaymentId(id);
        Order order = rig.core().orderReader().ofPayment(shop.id(), payment).order();
        Hold hold = order.activeHold().orElseThrow();
        rig.core()
                .writer()
                .commit(
                        order,
                        new ApplyFacts(
                                payment,
                                List.of(new Fact.Authorized(hold.id(), hold.amount(), Fact.HoldStatus.CAPTURED))));
        rig.clock().advance(Duration.ofDays(8));
        rig.settle();
        rig.clock().advance(Duration.ofHours(6));
        rig.settle();

        assertThat(shop.status(id)).isEqualTo("authorized");
        assertThat(shop.openCases(id)).singleElement().asString().contains("shows no charge");

        shop.gateway("stripe").till().capture(shop.sale(id).number(), 15_000, null);
        rig.clock().advance(Duration.ofHours(6));
        rig.settle();
        assertThat(shop.status(id)).isEqualTo("paid");
        assertThat(shop.openCases(id)).isEmpty();
    }

    private String held(String provider) {
        String id = shop.paid(provider, "capture", "manual", "currency", currency(provider));
        shop.hearAll();
        assertThat(shop.status(id)).isEqualTo("authorized");
        return id;
    }

    private static String currency(String provider) {
        return provider.equals("paypal") ? "USD" : "EGP";
    }

    private void assertEnded(String id, String status, long atGateway) {
        assertThat(shop.status(id)).isEqualTo(status);
        assertThat(shop.sale(id).authorization()).isPresent();
        assertThat(shop.sale(id).hold()).as("what is still held").isEmpty();
        assertThat(shop.sale(id).held()).as("what the gateway has taken").isEqualTo(atGateway);
        assertThat(shop.openCases(id)).isEmpty();
    }

    private String page(JsonNode paymentOrOrder) {
        return Rig.get(rig.url()
                        + URI.create(paymentOrOrder.get("checkout_url").asText())
                                .getRawPath())
                .response()
                .text();
    }
}
