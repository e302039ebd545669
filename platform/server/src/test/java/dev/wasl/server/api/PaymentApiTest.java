package dev.wasl.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaymentApiTest extends RigTest {
    private Host second;

    @BeforeAll
    void addHost() {
        second = rig.addHost();
    }

    @EachProvider
    void answersBeforeTheGatewayDoesAndWaitsOnlyWhenAsked(String provider) {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        shop.gateway(provider)
                .intercept((request, gateway) ->
                        released.thenApply(go -> gateway.send(request)).join());
        Map<String, Object> request = Shop.request(provider, "metadata", Map.of("cart", 7), "description", "شاي");

        JsonNode accepted = shop.post("/v1/payments", request).expect(202);
        JsonNode impatient =
                shop.post("/v1/payments", request, "Prefer", "wait=0").expect(202);
        CompletableFuture<Reply> waiting = CompletableFuture.supplyAsync(
                () -> shop.post("/v1/payments", request, "Prefer", "respond-async, wait=30"));
        released.complete(true);

        assertThat(accepted.get("status").asText()).isEqualTo("pending");
        assertThat(accepted.get("action").isNull()).isTrue();
        assertThat(accepted.get("checkout_url").asText()).startsWith(rig.url() + "/pay/");
        assertThat(accepted.at("/customer/phone").asText()).isEqualTo("+201001234567");
        assertThat(impatient).isEqualTo(accepted.<ObjectNode>deepCopy().put("reused", true));
        JsonNode ready = waiting.join().expect(202);
        assertThat(ready.at("/action/type").asText()).isIn("redirect", "reference");
        assertThat(ready.get("metadata")).hasToString("{\"cart\":7}");
        assertThat(ready.get("description").asText()).isEqualTo("شاي");
    }

    @Test
    void manyClicksOnTwoHostsGiveOnePaymentAndOneCheckout() {
        Map<String, Object> request = Shop.request("stripe");
        int before = shop.gateway("stripe").till().sales().size();

        List<Reply> replies = AtOnce.run(24, i -> create(i, request, "click-" + i));
        rig.settle();

        assertThat(replies.stream().map(reply -> reply.expect(202).get("id")).distinct())
                .hasSize(1);
        assertThat(shop.gateway("stripe").till().sales()).hasSize(before + 1);
    }

    @Test
    void aRepeatedKeyGetsTheFirstAnswerEvenAfterThePaymentMovedOn() {
        Map<String, Object> request = Shop.request("stripe");
        List<Reply> replies = AtOnce.run(12, i -> create(i, request, i % 3 == 0 ? "\"k1\"" : "k1"));
        JsonNode first = replies.get(0).expect(202);
        rig.settle();
        shop.pay(first.get("id").asText());

        assertThat(replies).map(reply -> reply.expect(202).get("id")).containsOnly(first.get("id"));
        assertThat(create(0, new TreeMap<>(request), "k1").expect(202)).isEqualTo(first);
        assertThat(create(0, Shop.request("stripe"), "k1").problem()).isEqualTo("422 idempotency_conflict");
        assertThat(create(0, request, "k2").problem()).isEqualTo("409 order_paid");
        assertThat(create(0, Shop.request("stripe"), "k2").status())
                .as("a refusal does not use up its key")
                .isEqualTo(202);
        assertThat(rig.addShop()
                        .post("/v1/payments", request, "Idempotency-Key", "k1")
                        .expect(202)
                        .get("id"))
                .isNotEqualTo(first.get("id"));
    }

    @Test
    void newTermsCancelTheOldPaymentsAndCloseTheirCheckouts() {
        String code = shop.create("fawry", "order", "cart");
        String card = shop.create("stripe", "order", "cart");
        assertThat(shop.status(code)).isEqualTo("pending");

        String bigger = shop.create("stripe", "order", "cart", "amount", 20_000);

        assertThat(List.of(code, card, bigger)).map(shop::status).containsExactly("cancelled", "cancelled", "pending");
        assertThat(List.of(code, card))
                .map(payment -> shop.sale(payment).status())
                .doesNotContain(Sale.Status.OPEN);
        assertThat(shop.list("/v1/payments?order=cart&status=cancelled")).hasSize(2);
    }

    @Test
    void cancelsOnlyWhatHasNoMoney() {
        String pending = shop.create("paymob");
        for (int time = 0; time < 2; time++) {
            assertThat(shop.cancel(pending).expect(200).get("status").asText()).isEqualTo("cancelled");
        }

        assertThat(shop.eventTypes(pending)).containsExactly("payment.created", "payment.cancelled");
        assertThat(shop.cancel(shop.paid("paymob")).problem()).isEqualTo("409 invalid_state");
    }

    @Test
    void aReferenceBelongsToOnePayment() {
        Map<String, Object> request = Shop.request("stripe", "gateway_reference", "pi_taken");
        JsonNode first = shop.post("/v1/payments", request).expect(202);

        assertThat(shop.post("/v1/payments", request).expect(202))
                .isEqualTo(first.<ObjectNode>deepCopy().put("reused", true));
        assertThat(shop.post("/v1/payments", Shop.request("stripe", "gateway_reference", "pi_taken"))
                        .problem())
                .isEqualTo("409 reference_taken");
        request.put("amount", 1);
        assertThat(shop.post("/v1/payments", request).problem()).isEqualTo("409 reference_taken");
        assertThat(shop.status(first.get("id").asText()))
                .as("the refused terms cancelled nothing")
                .isEqualTo("pending");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            amount            | "amount":150.5
            amount            | "amount":"150"
            amount            | "amount":0
            amount            | "amount":99999999999999999999
            amount            | "amount":null
            currency          | "currency":"POUNDS"
            currency          | "currency":"USD"
            provider          | "provider":"nobody"
            order             | "order":""
            order             | "order":1001
            order             | "order":"a\\u0000b"
            colour            | "colour":"red"
            customer          | "customer":"someone"
            customer.age      | "customer":{"age":3}
            customer.email    | "customer":{"email":"nobody"}
            customer.phone    | "customer":{"name":"A B","email":"a@example.com"}
            return_url        | "return_url":"javascript:alert(1)"
            method            | "method":"cheque"
            expires_in        | "expires_in":999999999
            locale            | "locale":"fr"
            metadata          | "metadata":[1]
            gateway_reference | "gateway_reference":123
            """)
    void namesTheFieldThatCannotWork(String field, String change) {
        ObjectNode request = (ObjectNode) Reply.parse(Json.write(Shop.request("paymob")));
        Reply.parse(("{" + change + "}").getBytes(UTF_8)).forEachEntry(request::set);

        Reply reply = shop.post("/v1/payments", request);

        assertThat(reply.problem()).isEqualTo("422 invalid_field");
        assertThat(reply.json().get("field").asText()).isEqualTo(field);
        assertThat(reply.response().headers().get("content-type")).startsWith("application/problem+json");
    }

    @Test
    void refusesWhatIsNotARequest() {
        URI url = URI.create(rig.url() + "/v1/payments");
        for (String body : List.of(
                "{",
                "[]",
                "{\"amount\":7e98761600000}",
                "{\"amount\":1,\"amount\":2}",
                "{\"metadata\":" + "[".repeat(99))) {
            assertThat(shop.send(new Http.Request("POST", url, Map.of(), body.getBytes(UTF_8)))
                            .problem())
                    .isEqualTo("400 malformed");
        }
        assertThat(Rig.get(url.toString()).problem()).isEqualTo("401 unauthorized");
        assertThat(Rig.send(Http.Request.of("GET", url.toString()).header("Authorization", "Bearer wrong"))
                        .problem())
                .isEqualTo("401 unauthorized");
        assertThat(shop.get("/v1/nothing").problem()).isEqualTo("404 not_found");
        for (String query : List.of(
                "limit=201", "limit=x", "status=lost", "stauts=paid", "from=yesterday", "order=", "order=%00")) {
            assertThat(shop.get("/v1/payments?" + query).problem()).as(query).isEqualTo("422 invalid_field");
        }
    }

    @Test
    void listsOldestFirstInPagesAndByFilter() {
        Shop fresh = rig.addShop();
        Instant start = rig.clock().instant();
        List<String> payments = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            payments.add(i == 3 ? fresh.paid("stripe") : fresh.create("stripe"));
            rig.clock().advance(Duration.ofSeconds(1));
        }
        Function<String, List<String>> ids = query -> fresh.list("/v1/payments?" + query).stream()
                .map(payment -> payment.get("id").asText())
                .toList();

        assertThat(fresh.get("/v1/payments?limit=2").json().get("next").asText())
                .isEqualTo(payments.get(1));
        assertThat(ids.apply("limit=2&after=" + payments.get(1))).isEqualTo(payments.subList(2, 4));
        assertThat(fresh.get("/v1/payments?limit=5").json().get("next").isNull())
                .isTrue();
        assertThat(ids.apply("status=paid")).containsExactly(payments.get(3));
        assertThat(ids.apply("transaction_id=" + fresh.gateway("stripe").chargeId(fresh.sale(payments.get(3)))))
                .containsExactly(payments.get(3));
        assertThat(ids.apply("from=" + start.plusSeconds(1) + "&to=" + start.plusSeconds(3)))
                .isEqualTo(payments.subList(1, 3));
    }

    @Test
    void aReaderThatFollowsTheFeedWhileTwoHostsWriteMissesNothing() {
        Shop fresh = rig.addShop();
        CompletableFuture<List<Reply>> writers = CompletableFuture.supplyAsync(() -> AtOnce.run(
                150,
                i -> fresh.send(Http.Request.of("POST", host(i).localUrl() + "/v1/payments")
                        .json(Shop.request("stripe", "gateway_reference", "pi_feed" + i)))));
        List<JsonNode> seen = new ArrayList<>();
        for (boolean more = true; more; ) {
            more = !writers.isDone();
            List<JsonNode> page = fresh.list("/v1/events?limit=20"
                    + (seen.isEmpty()
                            ? ""
                            : "&after=" + seen.get(seen.size() - 1).get("id").asText()));
            seen.addAll(page);
            more |= !page.isEmpty();
        }

        assertThat(seen)
                .map(event -> event.at("/data/id"))
                .containsExactlyInAnyOrderElementsOf(writers.join().stream()
                        .map(reply -> reply.expect(202).get("id"))
                        .toList());
        assertThat(fresh.list("/v1/events?type=payment.paid")).isEmpty();
    }

    @Test
    void theFeedShowsEachPaymentAsItStoodThen() {
        Shop fresh = rig.addShop();
        String payment = fresh.paid("stripe");
        fresh.post("/v1/payments/" + payment + "/refunds", Map.of(), "Idempotency-Key", "r")
                .expect(202);
        rig.settle();

        List<JsonNode> events = fresh.list("/v1/events");

        assertThat(events)
                .map(event -> event.get("type").asText() + " "
                        + event.at("/data/status").asText())
                .containsExactly(
                        "payment.created pending",
                        "payment.paid paid",
                        "refund.succeeded succeeded",
                        "payment.refunded refunded");
        assertThat(events).map(event -> event.get("sequence").asInt()).isSorted();
        assertThat(Reply.parse(fresh.deliveries("payment.paid", payment).get(0).body())
                        .get("id"))
                .isEqualTo(events.get(1).get("id"));
    }

    private Host host(int turn) {
        return turn % 2 == 0 ? rig.host() : second;
    }

    private Reply create(int turn, Map<String, Object> request, String key) {
        return shop.send(Http.Request.of("POST", host(turn).localUrl() + "/v1/payments")
                .json(request)
                .header("Idempotency-Key", key));
    }
}
