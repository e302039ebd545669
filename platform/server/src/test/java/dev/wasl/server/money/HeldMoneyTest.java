package dev.wasl.server.money;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Money that must not pay an order: late, double, or in the wrong amount. */
@Tag("slow")
class HeldMoneyTest extends RigTest {
    private Host second;

    @BeforeAll
    void addHost() {
        second = rig.addHost();
    }

    @Test
    void anOrderPaidAtOnceThroughTwoProvidersOnTwoHostsIsPaidOnceAndRefundedOnce() {
        for (int round = 0; round < 10; round++) {
            List<String> providers = List.of("stripe", round % 2 == 0 ? "paymob" : "fawry");
            String order = "double-" + round;
            List<String> payments = providers.stream()
                    .map(provider -> shop.create(provider, "order", order))
                    .toList();
            List<Notice> notices = payments.stream()
                    .map(payment -> shop.attempt(payment, SUCCEEDED).get(0))
                    .toList();

            AtOnce.run(
                    2,
                    i -> rig.post(i == 0 ? rig.host() : second, providers.get(i), notices.get(i))
                            .status());
            shop.hearAll();

            assertThat(payments)
                    .map(payment ->
                            shop.status(payment) + " " + shop.sale(payment).held())
                    .containsExactlyInAnyOrder("paid 15000", "cancelled 0");
            assertThat(payments)
                    .flatMap(payment -> shop.deliveries("payment.paid", payment))
                    .hasSize(1);
            assertThat(payments).flatMap(shop::openCases).isEmpty();
        }
    }

    @EachProvider
    void moneyForACancelledPaymentIsBookedAndReturned(String provider) {
        String payment = paidAfterCancelling(shop, provider);

        JsonNode view = shop.payment(payment);
        assertThat(view.get("status").asText()).isEqualTo("cancelled");
        assertThat(view.at("/charges/0/state").asText()).isEqualTo("surplus");
        assertThat(view.at("/refunds/0/status").asText()).isEqualTo("succeeded");
        assertThat(view.get("amount_paid").asLong()
                        + view.get("amount_refunded").asLong())
                .isZero();
        assertThat(shop.sale(payment).held()).isZero();
        assertThat(shop.eventTypes(payment)).doesNotContain("payment.paid", "payment.refunded");
    }

    @Test
    void cashThatCannotBeReturnedIsHeldUntilAPersonReturnsIt() {
        shop.gateway("paymob")
                .intercept((request, gateway) -> request.url().getPath().endsWith("/refund")
                        ? Http.Response.json(400, Map.of("message", "not for kiosk"))
                        : gateway.send(request));
        String payment = paidAfterCancelling(shop, "paymob");
        assertThat(shop.openCases(payment).get(0).get("summary").asText()).contains("not for kiosk");

        JsonNode resolved = shop.resolve(payment, "surplus", "refunded_outside").expect(200);

        assertThat(resolved.at("/resolution/actor").asText() + ": "
                        + resolved.at("/resolution/note").asText())
                .isEqualTo("api: checked");
        assertThat(shop.openCases(payment)).isEmpty();
        assertThat(shop.sale(payment).held()).isEqualTo(15_000);
        assertThat(shop.post("/v1/cases/" + resolved.get("id").asText() + "/resolve", Map.of("action", "refund"))
                        .problem())
                .isEqualTo("409 invalid_state");
    }

    @Test
    void aMerchantCanHaveSurplusHeld() {
        Shop careful = rig.addShop("surplus", "hold");
        String payment = paidAfterCancelling(careful, "stripe");
        assertThat(careful.sale(payment).held()).isEqualTo(15_000);
        assertThat(careful.resolve(payment, "surplus", "accept").problem()).isEqualTo("422 invalid_field");

        String path = "/v1/cases/" + careful.openCases(payment).get(0).get("id").asText() + "/resolve";
        List<Integer> statuses = AtOnce.run(
                6, i -> careful.post(path, Map.of("action", "refund")).status());
        careful.hearAll();

        assertThat(statuses).containsOnlyOnce(200).containsOnly(200, 409);
        assertThat(careful.sale(payment).held()).isZero();
    }

    @Test
    void surplusIsNotReturnedIfTheChargeThatPaidTheOrderHasGoneBack() {
        String first = shop.create("stripe", "order", "swapped");
        String late = shop.create("paymob", "order", "swapped");
        shop.pay(first);
        shop.gateway("stripe").till().refund(shop.sale(first).number(), 15_000, null);
        shop.gateway("stripe").takeNotices();

        shop.pay(late);

        assertThat(shop.sale(late).held()).isEqualTo(15_000);
        assertThat(shop.status(first)).isEqualTo("refunded");
        assertThat(shop.openCases(late))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("surplus");
    }

    @Test
    void acceptingAMismatchPaysTheOrderWithWhatWasReceived() {
        String payment = paidInstead(14_000, "wallet", "short");
        assertThat(shop.balance("short")).isZero();

        shop.resolve(payment, "mismatch", "accept").expect(200);
        rig.settle();

        assertThat(shop.payment(payment).get("amount_paid").asLong()).isEqualTo(14_000);
        assertThat(shop.balance("short")).isEqualTo(14_000);
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
    }

    @Test
    void aMismatchThatCannotBeAcceptedCanBeRefunded() {
        String foreignCurrency = paidInstead(15_000, "currency", "USD");
        String overtaken = paidInstead(14_000, "order", "overtaken");
        shop.paid("paymob", "order", "overtaken");

        assertThat(shop.resolve(foreignCurrency, "mismatch", "accept").problem())
                .isEqualTo("409 invalid_state");
        assertThat(shop.resolve(overtaken, "mismatch", "accept").problem()).isEqualTo("409 order_paid");
        for (String payment : List.of(foreignCurrency, overtaken)) {
            shop.resolve(payment, "mismatch", "refund").expect(200);
            shop.hearAll();
            assertThat(shop.payment(payment).at("/refunds/0/status").asText()).isEqualTo("succeeded");
            assertThat(shop.openCases(payment)).isEmpty();
        }
    }

    private String paidAfterCancelling(Shop merchant, String provider) {
        String payment = merchant.create(provider);
        List<Notice> late = merchant.attempt(payment, SUCCEEDED);
        merchant.cancel(payment).expect(200);
        rig.postAll(merchant.gateway(provider), late);
        merchant.hearAll();
        return payment;
    }

    private String paidInstead(long minor, String field, String value) {
        FakeGateway.Foreign checkout = shop.gateway("stripe").openForeign(Money.of(minor, "EGP"));
        String payment = shop.create("stripe", "gateway_reference", checkout.gatewayReference(), field, value);
        shop.gateway("stripe").till().attempt(checkout.sale().number(), SUCCEEDED);
        shop.hearAll();
        return payment;
    }
}
