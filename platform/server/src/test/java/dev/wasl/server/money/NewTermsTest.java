package dev.wasl.server.money;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a second request for one order does, and what the app is told of it. */
class NewTermsTest extends RigTest {
    private static final Map<String, String> MONA = Map.of("name", "Mona", "email", "mona@example.com");

    @Test
    void theSameCustomerGetsTheSamePaymentAndIsToldSo() {
        JsonNode first = post("same", "stripe", MONA, "Idempotency-Key", "one");
        JsonNode second = post("same", "stripe", Map.of("email", "Mona@example.com"), "Idempotency-Key", "two");

        assertThat(second.get("id")).isEqualTo(first.get("id"));
        assertThat(List.of(first, second))
                .map(each -> each.get("reused").asBoolean())
                .containsExactly(false, true);
        assertThat(post("same", "stripe", MONA, "Idempotency-Key", "one")).isEqualTo(first);
        assertThat(post("same", "stripe", Map.of("email", "Mona@example.com"), "Idempotency-Key", "two"))
                .isEqualTo(second);
        assertThat(post("same", "stripe", MONA, "Prefer", "wait=10")
                        .get("reused")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void anotherCustomerIsNewTerms() {
        for (Map<String, String> other :
                List.of(Map.of("name", "Omar", "email", "mona@example.com"), Map.of("phone", "01001234567"))) {
            String order = "other" + other.size();
            JsonNode first = post(order, "stripe", MONA);
            JsonNode second = post(order, "stripe", other);

            assertThat(second.get("reused").asBoolean()).isFalse();
            assertThat(second.toString()).doesNotContain("Mona");
            assertThat(cancelReason(first.get("id").asText())).isEqualTo("new_terms");
        }
    }

    @Test
    void moreDetailsForAnotherGatewayCancelNothingUntilOnePays() {
        String card = post("both", "stripe", MONA).get("id").asText();
        String kiosk = post("both", "fawry", Map.of("email", "mona@example.com", "phone", "01001234567"))
                .get("id")
                .asText();
        rig.settle();
        assertThat(shop.status(card)).isEqualTo("pending");

        shop.pay(kiosk);

        assertThat(cancelReason(card)).isEqualTo("order_paid");
    }

    @Test
    void theMerchantsOwnCancellationSaysSo() {
        String payment = shop.create("stripe");
        shop.cancel(payment).expect(200);

        assertThat(cancelReason(payment)).isEqualTo("merchant");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\u200Fa1@example.com", "\u202Aa1@example.com\u202C\u00A0", "a\u0661@exam\u200Bple.com"})
    void whatAKeyboardLeavesInAnAddressIsCleaned(String email) {
        JsonNode customer = post(UUID.randomUUID().toString(), "stripe", Map.of("email", email, "name", "\u200F"))
                .get("customer");

        assertThat(customer.get("email").asText()).isEqualTo("a1@example.com");
        assertThat(customer.get("name").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a@b",
                "منى@example.com",
                "a b@example.com",
                "a..b@example.com",
                "a@example.com.",
                "<a@example.com>",
                "a@example,com"
            })
    void anAddressThatAGatewayWouldRefuseIsRefusedAtOnce(String email) {
        assertThat(shop.post("/v1/payments", Shop.request("stripe", "customer", Map.of("email", email)))
                        .expect(422)
                        .get("field")
                        .asText())
                .isEqualTo("customer.email");
    }

    @Test
    void aPersonCanLowerADisputeAndChangeItsVerdict() {
        String payment = shop.paid("fawry", "wallet", "corrected");

        assertThat(List.of(
                        dispute(payment, 6_000, "open"),
                        dispute(payment, 2_000, "open"),
                        dispute(payment, 2_000, "won"),
                        dispute(payment, 2_000, "lost")))
                .containsExactly(9_000L, 13_000L, 15_000L, 13_000L);
        assertThat(shop.post(
                                "/v1/payments/" + payment + "/disputes",
                                Map.of("reference", "CB", "amount", 1, "status", "open"))
                        .problem())
                .isEqualTo("409 invalid_state");
    }

    /** Returns the wallet's balance afterwards. */
    private long dispute(String payment, long amount, String status) {
        shop.post(
                        "/v1/payments/" + payment + "/disputes",
                        Map.of("reference", "CB", "amount", amount, "status", status))
                .expect(200);
        return shop.balance("corrected");
    }

    private String cancelReason(String payment) {
        return shop.payment(payment).get("cancel_reason").asText();
    }

    private JsonNode post(String order, String provider, Map<String, String> customer, String... headers) {
        return shop.post("/v1/payments", Shop.request(provider, "order", order, "customer", customer), headers)
                .expect(202);
    }
}
