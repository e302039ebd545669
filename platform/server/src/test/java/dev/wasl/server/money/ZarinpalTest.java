package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.FAILED;
import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A Zarinpal payment of 500,000 rials, of which no notice ever comes. */
@Tag("slow")
class ZarinpalTest extends RigTest {
    private static final long PRICE = 50_000_000;
    private FakeGateway<?> zarinpal;
    private String payment;

    @BeforeEach
    void create() {
        zarinpal = shop.gateway("zarinpal");
        payment = shop.create("zarinpal", "amount", PRICE, "currency", "IRR");
    }

    @Test
    void thePayersReturnLeadsToOneVerify() {
        shop.attempt(payment, SUCCEEDED);
        comeBack();
        assertPaidOnce();
        assertThat(calls("verify"))
                .singleElement()
                .satisfies(verify -> assertThat(verify.get("amount").integer()).isEqualTo(500_000));
    }

    @Test
    void withoutAReturnItIsFoundAtThePluginsInterval() {
        rig.pass(Duration.ofMinutes(10));
        int asked = calls("inquiry").size();
        for (int i = 1; i <= 3; i++) {
            rig.pass(Duration.ofSeconds(30));
            assertThat(calls("inquiry")).hasSize(asked + i);
        }
        shop.attempt(payment, SUCCEEDED);
        rig.pass(Duration.ofSeconds(30));
        assertPaidOnce();
    }

    @Test
    void aVerifyWhoseAnswerIsLostPaysOnce() {
        zarinpal.intercept((request, gateway) -> {
            if (!request.url().getPath().endsWith("/verify.json")) {
                return gateway.send(request);
            }
            zarinpal.behave();
            return FakeGateway.LOSING_ANSWERS.apply(request, gateway);
        });
        shop.attempt(payment, SUCCEEDED);
        comeBack();
        rig.pass(Duration.ofMinutes(1));
        assertThat(calls("verify")).hasSizeGreaterThan(1);
        assertPaidOnce();
    }

    @Test
    void aCancelledPaymentIsNeverVerified() {
        shop.cancel(payment).expect(200);
        shop.attempt(payment, SUCCEEDED);
        assertNeverVerified();
        assertThat(shop.status(payment)).isEqualTo("cancelled");
    }

    @Test
    void aPaidOrderIsNeverVerified() {
        String other = shop.create(
                "paytabs", "order", shop.payment(payment).get("order").asText(), "amount", PRICE, "currency", "IRR");
        shop.pay(other);
        assertThat(shop.status(other)).isEqualTo("paid");
        shop.attempt(payment, SUCCEEDED);
        assertNeverVerified();
    }

    @Test
    void aFinalDeclineFailsThePaymentAndNeverExpiresIt() {
        shop.attempt(payment, FAILED);
        comeBack();
        rig.pass(Duration.ofHours(2));
        assertThat(shop.eventTypes(payment)).containsExactly("payment.created", "payment.failed");
        assertThat(shop.payment(payment).get("failure_reason").asText()).isEqualTo("declined");
    }

    @Test
    void tryingAgainOpensANewCheckoutThatPays() {
        long first = shop.sale(payment).number();
        shop.attempt(payment, FAILED);
        comeBack();
        shop.retry(payment);
        assertThat(shop.sale(payment).number()).isNotEqualTo(first);

        rig.pass(Duration.ofMinutes(3));
        assertThat(shop.payment(payment).get("action").isObject())
                .as("the new checkout outlives the old decline")
                .isTrue();
        shop.attempt(payment, SUCCEEDED);
        comeBack();
        assertPaidOnce();
    }

    @Test
    void onlyWholeRialsArePaidAndRefunded() {
        assertThat(shop.post("/v1/payments", Shop.request("zarinpal", "amount", PRICE + 50, "currency", "IRR"))
                        .response()
                        .text())
                .contains("must be a multiple of");
        shop.attempt(payment, SUCCEEDED);
        comeBack();
        for (long minor : List.of(3_000_050L, 3_000_000L, 3_000_000L)) {
            shop.refund(payment, minor).expect(202);
            rig.pass(Duration.ofSeconds(10));
        }
        assertThat(shop.payment(payment).get("refunds").findValuesAsText("status"))
                .containsExactly("failed", "succeeded", "succeeded");
        assertThat(shop.sale(payment).refunded().minor()).isEqualTo(6_000_000);
    }

    @Test
    void theTestRoutesDeclineAndThenPay() {
        Shop simulated = rig.addShop("providers", Rig.simulatedProviders());
        String path = "/v1/test/payments/" + simulated.create("zarinpal", "amount", PRICE, "currency", "IRR");
        assertThat(simulated
                        .post(path + "/decline", Map.of())
                        .expect(200)
                        .get("failure_reason")
                        .asText())
                .isEqualTo("declined");
        assertThat(simulated
                        .post(path + "/pay", Map.of())
                        .expect(200)
                        .get("status")
                        .asText())
                .isEqualTo("paid");
    }

    /** What the return says is not believed, so it may as well be wrong. */
    private void comeBack() {
        Rig.get(shop.sale(payment).returnUrl() + "?Authority=another&Status=NOK");
        rig.settle();
    }

    /** The bodies of the calls of this name about the payment's latest checkout. */
    private List<Json> calls(String name) {
        String authority = shop.stored(payment).latestCheckout().gatewayId();
        return zarinpal.requests().stream()
                .filter(request -> request.url().getPath().endsWith("/" + name + ".json"))
                .map(request -> Json.parse(request.body()))
                .filter(body -> body.get("authority").is(authority))
                .toList();
    }

    private void assertNeverVerified() {
        comeBack();
        rig.pass(Duration.ofHours(1));
        assertThat(calls("inquiry")).isNotEmpty();
        assertThat(calls("verify")).isEmpty();
        assertThat(shop.sale(payment).approval()).isPresent();
        assertThat(shop.openCases(payment)).isEmpty();
    }

    private void assertPaidOnce() {
        assertThat(shop.payment(payment).get("charges"))
                .singleElement()
                .satisfies(charge -> assertThat(charge.get("amount").asLong()).isEqualTo(PRICE));
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
        assertThat(shop.openCases(payment)).isEmpty();
    }
}
