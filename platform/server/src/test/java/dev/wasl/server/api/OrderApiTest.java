package dev.wasl.server.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.support.Rejection;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Form;
import dev.wasl.spi.call.Checkouts.Customer;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrderApiTest extends RigTest {
    private static final Customer NOBODY = new Customer(null, null, null);
    private static final Duration PAST_THE_EXPIRY = Duration.ofSeconds(905);

    @Test
    void copiesOfARequestOpenOneOrderAndThePayersChoicePaysIt() {
        Map<String, Object> request = Shop.request(null);
        List<JsonNode> answers =
                AtOnce.run(8, thread -> shop.post("/v1/orders", request).expect(201));
        assertThat(answers)
                .map(answer -> answer.get("checkout_url"))
                .containsOnly(answers.get(0).get("checkout_url"));
        assertThat(answers)
                .filteredOn(answer -> !answer.get("reused").asBoolean())
                .hasSize(1);
        JsonNode order = answers.get(0);
        assertThat(order.get("payments")).isEmpty();

        String code = choose(order, "fawry");
        String card = choose(order, "stripe");
        assertThat(choose(order, "stripe")).isEqualTo(card);
        shop.pay(card);

        assertThat(status(order)).isEqualTo("paid");
        assertThat(shop.status(code)).isEqualTo("cancelled");
        assertThat(shop.post(path(order) + "/cancel", Map.of()).problem()).isEqualTo("409 order_paid");
        assertThat(shop.post("/v1/orders", request).problem()).isEqualTo("409 order_paid");
    }

    @Test
    void itExpiresBeforeTheGatewaysShortestCheckoutAndClosesThat() {
        JsonNode order = open("expires_in", 900, "metadata", Map.of("slot", 1));
        String card = choose(order, "stripe");
        assertThat(shop.payment(card).get("expires_at")).isEqualTo(order.get("expires_at"));
        assertThat(shop.sale(card).expiresAt()).isAfter(rig.clock().instant().plus(PAST_THE_EXPIRY));

        passTheExpiry();

        assertThat(status(order)).isEqualTo("expired");
        assertThat(shop.sale(card).status()).isNotEqualTo(Sale.Status.OPEN);
        assertThat(shop.payment(card).get("cancel_reason").asText()).isEqualTo("order_expired");
        assertThat(shop.deliveries("order.expired", order.get("id").asText())).hasSize(1);
        assertThatThrownBy(() -> choose(order, "fawry")).isInstanceOf(Rejection.class);

        JsonNode reopened = open("order", order.get("order").asText(), "metadata", Map.of("slot", 2));
        assertThat(reopened.get("checkout_url")).isEqualTo(order.get("checkout_url"));
        assertThat(status(order)).isEqualTo("open");
        assertThat(shop.list("/v1/events?type=order.expired&limit=200"))
                .map(event -> event.get("data"))
                .filteredOn(data -> data.get("id").equals(order.get("id")))
                .map(data -> data.get("status").asText() + " " + data.at("/metadata/slot"))
                .containsExactly("expired 1");
    }

    @Test
    void aPayerWhoseNoticeWasLostKeepsTheOrder() {
        JsonNode order = open("expires_in", 900);
        String card = choose(order, "stripe");
        rig.pass(Duration.ofSeconds(890));
        shop.attempt(card, Transaction.Status.SUCCEEDED);
        rig.pass(Duration.ofSeconds(30));
        assertThat(status(order)).isEqualTo("paid");
    }

    @Test
    void aGatewayThatIsDownDoesNotDelayTheExpiryAndItsMoneyGoesBack() {
        JsonNode order = open("expires_in", 900);
        String card = choose(order, "stripe");
        shop.gateway("stripe").intercept((request, real) -> Http.Response.json(500, Map.of()));
        passTheExpiry();
        assertThat(status(order)).isEqualTo("expired");

        shop.gateway("stripe").behave();
        shop.pay(card);
        shop.hearAll();

        assertThat(status(order)).isEqualTo("expired");
        assertThat(shop.eventTypes(card))
                .contains("payment.surplus", "refund.succeeded")
                .doesNotContain("payment.paid");
    }

    @Test
    void thePayerOnlyFillsInWhatTheMerchantLeftOut() {
        JsonNode order = open("customer", Map.of("name", "Mona Adel"), "providers", List.of("fawry"));
        assertThatThrownBy(() -> choose(order, "fawry")).hasMessageStartingWith("customer.");
        assertThatThrownBy(() -> choose(order, "stripe")).hasMessageStartingWith("provider ");
        assertThatThrownBy(() -> choose(order, "wallet")).hasMessageStartingWith("provider ");

        String code = shop.choose(order, "fawry", new Customer("Someone Else", "mona@example.com", "010 0123 4567"));

        assertThat(shop.payment(code).get("customer").valueStream().map(JsonNode::asText))
                .startsWith("Mona Adel", "mona@example.com", "+201001234567");
        assertThat(shop.get(path(order)).json().at("/customer/phone").isNull()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027/01/A 1", "/a//b/", "x/cancel", "50%+?#;", "a%2Fb", "a\\b", "../x", "طلب/١"})
    void anyOrderIsReadAndCancelledByItsEncodedName(String name) {
        String payment = shop.create("fawry", "order", name);
        JsonNode order = shop.get(path(name)).expect(200);
        assertThat(order.get("order").asText()).isEqualTo(name);
        assertThat(shop.payment(payment).properties())
                .containsAll(order.at("/payments/0").properties());
        assertThat(order.at("/payments/0/id").asText()).isEqualTo(payment);
        assertThat(order.get("expires_at").isNull()).isTrue();

        for (int i = 0; i < 2; i++) {
            assertThat(shop.post(path(name) + "/cancel", Map.of())
                            .expect(200)
                            .get("status")
                            .asText())
                    .isEqualTo("cancelled");
        }
        rig.settle();
        assertThat(shop.deliveries("order.cancelled", order.get("id").asText())).hasSize(1);
    }

    @Test
    void requestsThatCannotWorkAreRefusedAndLeaveNoOrder() {
        Map<String, Map<String, Object>> wrong = Map.of(
                "provider", Shop.request("stripe", "order", "never"),
                "providers", Shop.request(null, "order", "never", "providers", List.of("wallet")),
                "currency",
                        Shop.request(
                                null,
                                "order",
                                "never",
                                "providers",
                                List.of("fawry"),
                                "currency",
                                "JPY",
                                "customer",
                                Map.of()),
                "expires_in", Shop.request(null, "order", "never", "expires_in", 30 * 86_400 + 1));
        wrong.forEach((field, request) -> assertThat(shop.post("/v1/orders", request)
                        .expect(422)
                        .get("field")
                        .asText())
                .isEqualTo(field));
        for (Object providers : List.of(List.of(), "stripe", List.of(7), Collections.singletonList(null))) {
            assertThat(shop.post("/v1/orders", Shop.request(null, "providers", providers))
                            .expect(422)
                            .get("field")
                            .asText())
                    .isEqualTo("providers");
        }
        shop.post("/v1/payments", Shop.request("wallet", "order", "never", "wallet", "empty"))
                .expect(409);
        shop.get(path("never")).expect(404);
        shop.post(path("never") + "/cancel", Map.of()).expect(404);
    }

    @Test
    void anOrderThatIsMarkedPaidIsFulfilledOnceAndACardThatPaysLaterIsRefunded() {
        String card = shop.create("paymob", "order", "on delivery", "metadata", Map.of("cart", 7));
        List<Notice> late = shop.attempt(card, Transaction.Status.SUCCEEDED);
        String path = "/v1/orders/on%20delivery/mark_paid";
        assertThat(shop.post(path, Map.of("amount", 14_000)).problem()).isEqualTo("409 invalid_state");
        assertThat(shop.post(path, Map.of("paid_at", "2999-01-01")).problem()).isEqualTo("422 invalid_field");

        JsonNode cash = shop.post(path, Map.of("method", "cash"), "Idempotency-Key", "courier")
                .expect(201);
        rig.postAll(shop.gateway("paymob"), late);
        shop.hearAll();

        String id = cash.get("id").asText();
        assertThat(shop.post(path, Map.of("method", "cash"), "Idempotency-Key", "courier")
                        .expect(201))
                .isEqualTo(cash);
        assertThat(shop.post(path, Map.of()).problem()).isEqualTo("409 order_paid");
        assertThat(shop.deliveries("payment.paid", id))
                .singleElement()
                .satisfies(event -> assertThat(Reply.parse(event.body())
                                .at("/data/metadata/cart")
                                .asInt())
                        .isEqualTo(7));
        assertThat(shop.payment(card).get("cancel_reason").asText()).isEqualTo("order_paid");
        assertThat(shop.payment(card).at("/refunds/0/status").asText()).isEqualTo("succeeded");
        assertThat(shop.list("/v1/payments?provider=outside"))
                .map(each -> each.get("id").asText())
                .containsExactly(id);
        assertThat(Rig.get(cash.get("checkout_url").asText()).response().text()).contains("Paid to the shop directly");
    }

    @Test
    void aRefusalNamesEveryMissingField() {
        JsonNode bare = shop.post("/v1/payments", Map.of("order", "A")).expect(422);
        assertThat(bare.get("field").asText()).isEqualTo("provider");
        assertThat(texts(bare.get("fields"))).containsExactly("provider", "amount", "currency");
        assertThat(texts(shop.post("/v1/payments", Shop.request("paymob", "customer", Map.of()))
                        .expect(422)
                        .get("fields")))
                .containsExactlyInAnyOrder("customer.name", "customer.email", "customer.phone");
        assertThat(texts(shop.post("/v1/payments", Map.of("order", "A", "payment_method", "pm_1"))
                        .expect(422)
                        .get("fields")))
                .containsExactly("amount", "currency");
    }

    @Test
    void listsAreFilteredAndRunEitherWay() {
        Shop other = rig.addShop();
        String card = other.paid("stripe", "order", "first");
        String code = other.paid("paymob", "order", "second");
        other.post("/v1/orders", Shop.request(null, "order", "third")).expect(201);
        other.post("/v1/orders", Shop.request(null, "order", "fourth")).expect(201);
        other.post(path("fourth") + "/cancel", Map.of()).expect(200);
        other.refund(card, 100L).expect(202);
        other.refund(code, 100L).expect(202);
        other.hearAll();
        String next =
                other.get("/v1/orders?sort=newest&limit=3").json().get("next").asText();

        Map.ofEntries(
                        Map.entry("orders", "first second third fourth"),
                        Map.entry("orders?sort=newest&after=" + next, "first"),
                        Map.entry("orders?status=paid&sort=newest", "second first"),
                        Map.entry("orders?status=open", "third"),
                        Map.entry("orders?status=cancelled", "fourth"),
                        Map.entry("payments?sort=newest", "second first"),
                        Map.entry("payments?provider=paymob", "second"),
                        Map.entry("payments?provider=wallet", ""),
                        Map.entry("refunds?sort=newest&status=succeeded", "second first"),
                        Map.entry("refunds?status=pending", ""),
                        Map.entry("refunds?provider=stripe", "first"),
                        Map.entry("refunds?payment=" + code, "second"),
                        Map.entry("refunds?order=first", "first"))
                .forEach((list, orders) -> assertThat(other.list("/v1/" + list).stream()
                                .map(item -> item.get("order").asText())
                                .collect(Collectors.joining(" ")))
                        .as(list)
                        .isEqualTo(orders));
        other.get("/v1/refunds?status=queued").expect(422);
        shop.get(path("third")).expect(404);
        assertThat(shop.list("/v1/refunds?payment=" + code)).isEmpty();
    }

    @Test
    void anOrdersDetailsAreErasedOnceItIsClosedAndWereNeverInItsEvents() {
        Map<String, Object> customer = Map.of("name", "Forgotten Person", "email", "forgotten@example.com");
        JsonNode unchosen = open("customer", customer, "description", "Forgotten tea");
        JsonNode paid = open("customer", Map.of("name", "Forgotten Too"));
        String card = choose(paid, "stripe");
        shop.pay(card);
        Map<String, String> contact = Map.of("email", "Forgotten@example.com");
        assertThat(shop.post("/v1/customers/erase", contact).problem()).isEqualTo("409 invalid_state");
        shop.post(path(unchosen) + "/cancel", Map.of()).expect(200);

        assertThat(shop.post("/v1/customers/erase", contact).expect(200).get("orders"))
                .containsExactly(unchosen.get("order"));
        assertThat(shop.post("/v1/payments/" + card + "/erase", Map.of())
                        .expect(200)
                        .get("orders"))
                .containsExactly(paid.get("order"));

        for (String table : List.of("events", "order_details", "payment_details")) {
            assertThat(rig.core()
                            .database()
                            .<List<?>>read(sql -> sql.fetchValues("select t::text from wasl." + table + " t"))
                            .toString())
                    .as(table)
                    .doesNotContainIgnoringCase("forgotten");
        }
    }

    private JsonNode open(Object... changes) {
        return shop.post("/v1/orders", Shop.request(null, changes)).expect(201);
    }

    private String choose(JsonNode order, String provider) {
        String payment = shop.choose(order, provider, NOBODY);
        rig.settle();
        return payment;
    }

    private void passTheExpiry() {
        rig.pass(Duration.ofMinutes(15));
        rig.pass(PAST_THE_EXPIRY.minusMinutes(15));
    }

    private String status(JsonNode order) {
        return shop.get(path(order)).expect(200).get("status").asText();
    }

    private static String path(JsonNode order) {
        return path(order.get("order").asText());
    }

    private static String path(String name) {
        return "/v1/orders/" + Form.escape(name).replace("+", "%20");
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }
}
