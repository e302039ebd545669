package dev.wasl.server.payer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.config.Fault;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The page where a payer chooses, and the fallback behind it, over plain HTTP. */
@Tag("slow")
class ChooserTest extends RigTest {
    static final Map<String, Object> CUSTOMER =
            Map.of("name", "Mona Adel", "email", "mona@example.com", "phone", "01001234567");
    static final BiFunction<Http.Request, Http, Http.Response> REFUSING =
            (request, gateway) -> Http.Response.json(400, Map.of("message", "no"));

    @Test
    void withNoConfigurationItOffersWhatTakesTheOrderAndCallsNoGateway() {
        Shop own = rig.addShop();
        assertThat(waysOn(order(own))).containsExactly("card", "mobile_wallet", "fawry");
        assertThat(waysOn(order(own, "currency", "JPY", "providers", List.of("stripe", "fawry", "paymob"))))
                .containsExactly("card");
        assertThat(waysOn(order(own, "providers", List.of("fawry")))).containsExactly("fawry");
        assertThat(waysOn(order(own, "method", "hosted"))).containsExactly("fawry");
        assertThat(waysOn(order(own, "customer", Map.of("phone", "+442079460958"))))
                .containsExactly("card", "mobile_wallet");
        assertThat(Rig.providerIds())
                .allSatisfy(
                        provider -> assertThat(own.gateway(provider).requests()).isEmpty());
    }

    @Test
    void itAsksOnlyForWhatIsMissingAndShowsNothingThatTheMerchantGave() {
        JsonNode order = order(shop, "customer", Map.of("email", "mona@example.com"));

        Http.Response form = follow(choose(order, "way", "fawry"));
        Http.Response invalid = choose(order, "way", "fawry", "phone", "12");
        Http.Response foreign = choose(order, "way", "fawry", "phone", "+442079460958");
        Http.Response code =
                follow(choose(order, "way", "fawry", "phone", "٠١٠٠ ١٢٣ ٤٥٦٧", "email", "other@example.com"));

        assertThat(matches(form, "<input id=\"(\\w+)\"")).containsExactly("phone");
        assertThat(List.of(invalid, foreign)).allSatisfy(page -> {
            assertThat(page.status()).isEqualTo(422);
            assertThat(page.text()).contains("id=\"phone-error\"");
        });
        assertThat(payments(shop, order)).singleElement().satisfies(payment -> {
            assertThat(payment.at("/customer/phone").asText()).isEqualTo("+201001234567");
            assertThat(payment.at("/customer/email").asText()).isEqualTo("mona@example.com");
            assertThat(code.text()).contains(payment.at("/action/code").asText(), pathOf(order));
        });
        assertThat(List.of(form, invalid, code, visit(order)))
                .allSatisfy(page -> assertThat(page.text()).doesNotContain("mona@"));
        assertThat(visit(order).text()).contains("Show the number").doesNotContain("1001234567");
    }

    @Test
    void aRefusalMovesOnAndASecondClickFindsTheSameCheckout() {
        Shop own = rig.addShop("ways", Map.of("card", List.of("stripe", "paymob")));
        own.gateway("stripe").intercept(REFUSING);
        JsonNode order = order(own);

        Http.Response first = choose(order, "way", "card");
        own.gateway("stripe").behave();

        assertThat(locationOf(choose(order, "way", "card"))).isEqualTo(locationOf(first));
        assertThat(summary(own, order)).containsExactly("stripe failed", "paymob pending");
        assertThat(locationOf(follow(first)))
                .isEqualTo(payments(own, order).get(1).at("/action/url").asText());
    }

    @Test
    void aHangingAccountIsLeftAndItsLateCheckoutIsClosed() {
        Shop own = rig.addShop("ways", Map.of("card", List.of("stripe", "paymob/card")));
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        own.gateway("stripe")
                .intercept((request, gateway) ->
                        released.thenApply(go -> gateway.send(request)).join());
        JsonNode order = order(own);

        Http.Response answer = choose(order, "way", "card");
        released.complete(true);
        rig.settle();

        List<JsonNode> payments = payments(own, order);
        assertThat(summary(own, order)).containsExactly("stripe cancelled", "paymob pending");
        assertThat(payments.get(0).get("cancel_reason").asText()).isEqualTo("fallback");
        assertThat(locationOf(answer)).startsWith(pathOf(payments.get(1)));
        assertThat(own.gateway("stripe")
                        .till()
                        .attempt(own.sale(payments.get(0).get("id").asText()).number(), Transaction.Status.SUCCEEDED))
                .isEmpty();
    }

    @Test
    void aSlowAccountIsKeptWhenTheOthersRefuse() {
        Shop own = rig.addShop("ways", Map.of("card", List.of("stripe", "paymob")));
        own.gateway("stripe").intercept((request, gateway) -> Http.Response.json(429, Map.of()));
        own.gateway("paymob").intercept(REFUSING);
        JsonNode order = order(own);

        Http.Response answer = choose(order, "way", "card");

        assertThat(summary(own, order)).containsExactly("stripe pending", "paymob failed");
        assertThat(locationOf(answer)).startsWith(pathOf(payments(own, order).get(0)));
    }

    @Test
    void anAccountThatKeepsFailingIsSkippedUntilItRecovers() {
        Shop own = rig.addShop("ways", Map.of("card", List.of("stripe", "paymob")));
        rig.reconfigure(config -> rig.sectionOf(own, "providers", "stripe").put("display_name", "Cards abroad"));
        Supplier<List<String>> newPayer = () -> {
            JsonNode order = order(own);
            choose(order, "way", "card");
            return summary(own, order);
        };
        own.gateway("stripe").intercept(REFUSING);
        for (int i = 0; i < 3; i++) {
            assertThat(newPayer.get()).containsExactly("stripe failed", "paymob pending");
        }
        own.gateway("stripe").behave();

        assertThat(newPayer.get()).containsExactly("paymob pending");
        assertThat(provider(own, "stripe").get("health").asText()).isEqualTo("down");
        rig.pass(Duration.ofSeconds(30));
        assertThat(newPayer.get()).containsExactly("stripe pending");
        rig.settle();
        assertThat(provider(own, "stripe").toString())
                .contains(
                        "\"health\":\"up\"", "\"display_name\":\"Cards abroad\"", "\"ways\":[\"card\"]", "\"refund\"");
        assertThat(provider(own, "fawry").get("methods").toString()).isEqualTo("[\"reference\",\"hosted\"]");
    }

    @Test
    void aClosedOrderOrAnOddFormStartsNothing() {
        JsonNode open = order(shop);
        JsonNode cancelled = order(shop);
        shop.post("/v1/orders/" + cancelled.get("order").asText() + "/cancel", Map.of())
                .expect(200);

        assertThat(follow(choose(cancelled, "way", "card")).text()).contains("id=\"cancelled\"");
        assertThat(follow(choose(open, "way", "gold")).text()).contains("id=\"open\"");
        assertThat(follow(choose(open)).text()).contains("id=\"open\"");
        assertThat(get(pathOf(open).toLowerCase(Locale.ROOT) + ".?way=card&fbclid=1")
                        .text())
                .contains("id=\"open\"");
        assertThat(Stream.of("/checkout", "/checkout/short", "/checkout/" + "0".repeat(26))
                        .map(this::get))
                .allSatisfy(page -> {
                    assertThat(page.status()).isEqualTo(404);
                    assertThat(page.text()).contains("id=\"unknown\"");
                });
        assertThat(List.of(open, cancelled))
                .allSatisfy(order -> assertThat(payments(shop, order)).isEmpty());
    }

    @Test
    void aMistakeInTheBrandOrTheWaysStopsNoPayment() {
        Shop own = rig.addShop(
                "color", "teal", "logo", "https://shop.example.com/logo.png", "ways", Map.of("card", List.of("acme")));

        assertThat(rig.host().installation().deployment().faults())
                .map(Fault::part)
                .containsExactlyInAnyOrderElementsOf(Stream.of("color", "logo", "ways")
                        .map(key -> "merchants." + own.id() + "." + key)
                        .toList());
        assertThat(waysOn(order(own))).containsExactly("card", "mobile_wallet", "fawry");
        assertThat(get("/brands/" + own.id() + "/logo").status()).isEqualTo(404);
    }

    /** For 150.00 EGP, at the Egyptian gateways and Stripe, with some fields replaced. */
    static JsonNode order(Shop shop, Object... changes) {
        Map<String, Object> request = Shop.request(
                "none", "customer", CUSTOMER, "providers", List.of("stripe", "paymob", "kashier", "fawry"));
        request.remove("provider");
        request.putAll(Json.object(changes));
        return shop.post("/v1/orders", request).expect(201);
    }

    static List<JsonNode> payments(Shop shop, JsonNode order) {
        return shop.get("/v1/orders/" + order.get("order").asText())
                .expect(200)
                .get("payments")
                .valueStream()
                .toList();
    }

    static List<String> summary(Shop shop, JsonNode order) {
        return payments(shop, order).stream()
                .map(payment -> payment.get("provider").asText() + " "
                        + payment.get("status").asText())
                .toList();
    }

    static Http.Response choose(JsonNode order, Object... fields) {
        return Rig.send(Http.Request.of("POST", order.get("checkout_url").asText())
                        .form(Json.object(fields)))
                .response();
    }

    private static JsonNode provider(Shop shop, String id) {
        return shop.list("/v1/providers").stream()
                .filter(provider -> provider.get("name").asText().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static String pathOf(JsonNode orderOrPayment) {
        return URI.create(orderOrPayment.get("checkout_url").asText()).getPath();
    }

    private static String locationOf(Http.Response redirect) {
        assertThat(redirect.status()).as(redirect.text()).isEqualTo(303);
        return redirect.headers().get("location");
    }

    private static List<String> matches(Http.Response page, String pattern) {
        return Pattern.compile(pattern)
                .matcher(page.text())
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private List<String> waysOn(JsonNode order) {
        return matches(visit(order), "<button[^>]* value=\"(\\w+)\"");
    }

    private Http.Response visit(JsonNode order) {
        return get(pathOf(order));
    }

    private Http.Response follow(Http.Response redirect) {
        return get(locationOf(redirect));
    }

    private Http.Response get(String path) {
        return Rig.get(rig.url() + path).response();
    }
}
