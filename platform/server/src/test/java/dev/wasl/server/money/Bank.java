package dev.wasl.server.money;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;

/** A shop's bank on loopback, and a token that the shop has imported there. */
final class Bank {
    static final String PROVIDER = "iso8583";
    static final String TOKEN = "9990000000000001";

    private final Shop shop;
    private final String card;

    Bank(Shop shop) {
        this.shop = shop;
        this.card = id(importToken(shop, TOKEN));
    }

    static Reply importToken(Shop shop, String token) {
        return shop.post(
                "/v1/payment_methods",
                Map.of("provider", PROVIDER, "customer", "c1", "token", token, "expires", "2030-12"));
    }

    /** For 150.00 EGP, with some fields replaced. */
    static Reply charge(Shop shop, String card, String order, Object... changes) {
        Map<String, Object> request =
                Json.object("payment_method", card, "order", order, "amount", 15_000, "currency", "EGP");
        request.putAll(Json.object(changes));
        return shop.post("/v1/payments", request);
    }

    static String id(Reply reply) {
        assertThat(reply.status()).as(reply.response().text()).isBetween(201, 202);
        return reply.response().json().get("id").text();
    }

    static String typeOf(Http.Request frame) {
        return new String(frame.body(), 2, 4, US_ASCII);
    }

    Reply charge(String order, Object... changes) {
        return charge(shop, card, order, changes);
    }

    FakeGateway<?> gateway() {
        return shop.gateway(PROVIDER);
    }

    /** The bank's answers, as Wasl keeps them. */
    String evidenceOf(String payment) {
        return shop.list("/v1/payments/" + payment + "/notices?source=inquiry").stream()
                .map(notice -> new String(
                        Base64.getDecoder().decode(notice.get("body_base64").asText()), US_ASCII))
                .collect(Collectors.joining());
    }

    long taken() {
        return gateway().till().sales().stream().mapToLong(Sale::held).sum();
    }

    /** The type of each message so far, without those that manage the link. */
    List<String> received() {
        return gateway().requests().stream()
                .map(Bank::typeOf)
                .filter(type -> !type.startsWith("08"))
                .toList();
    }

    /** Messages of these types are performed, and the connection is cut before their answers. */
    void lose(String... types) {
        gateway()
                .intercept((request, real) -> List.of(types).contains(typeOf(request))
                        ? FakeGateway.LOSING_ANSWERS.apply(request, real)
                        : real.send(request));
    }

    /** Messages of this type are performed, and their answers put in the queue. */
    Queue<byte[]> withhold(String type) {
        Queue<byte[]> answers = new ConcurrentLinkedQueue<>();
        gateway().intercept((request, real) -> {
            Http.Response answer = real.send(request);
            return typeOf(request).equals(type) && answers.add(answer.body())
                    ? new Http.Response(200, Map.of(), new byte[0])
                    : answer;
        });
        return answers;
    }

    /** Performs the first message of this type now, and returns its answer. */
    byte[] perform(String type) {
        return gateway()
                .simulate(gateway().requests().stream()
                        .filter(request -> typeOf(request).equals(type))
                        .findFirst()
                        .orElseThrow())
                .body();
    }
}
