package dev.wasl.server.payer;

import static dev.wasl.core.schema.Tables.JOBS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.support.Hashes;
import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PayerPageTest extends RigTest {
    private static final Pattern STAGE = Pattern.compile("class=\"lead\" id=\"(\\w+)\"");

    @Test
    void aVisitLeadsToTheCheckoutAndIsNoReturn() {
        String payment = shop.create("stripe");
        int calls = calls();

        Http.Response answer = visit(payment, "");

        assertThat(answer.status()).isEqualTo(303);
        assertThat(answer.headers())
                .containsEntry(
                        "location", shop.payment(payment).at("/action/url").asText())
                .containsEntry("referrer-policy", "no-referrer")
                .containsEntry("cache-control", "no-store");
        assertThat(calls()).isEqualTo(calls);
    }

    @Test
    void thePageWaitsForASlowCheckout() {
        shop.gateway("stripe").intercept((request, gateway) -> Http.Response.json(429, Map.of()));
        String payment = shop.create("stripe");

        assertThat(stageOf(visit(payment, ""))).isEqualTo("preparing");

        shop.gateway("stripe").behave();
        rig.pass(Duration.ofSeconds(10));
        assertThat(visit(payment, "/status").status()).isEqualTo(303);
    }

    @ParameterizedTest
    @CsvSource({"GET,/return", "POST,/return", "POST,''", "GET,?success=true&paid=1"})
    void aReturnIsNotBelievedButAsksTheGateway(String method, String suffix) {
        String unpaid = shop.create("stripe");
        String paid = shop.create("stripe");
        shop.attempt(paid, Transaction.Status.SUCCEEDED);

        Http.Response page =
                Rig.send(Http.Request.of(method, urlOf(unpaid) + suffix)).response();
        Rig.send(Http.Request.of(method, urlOf(paid) + suffix));
        rig.settle();

        assertThat(stageOf(page)).isEqualTo("confirming");
        assertThat(page.text()).contains(shop.payment(unpaid).at("/action/url").asText());
        assertThat(List.of(unpaid, paid)).map(shop::status).containsExactly("pending", "paid");
    }

    @Test
    void endlessReturnsCostFewCallsPollingCostsNoneAndNoReturnIsLost() {
        Shop own = rig.addShop();
        String payment = own.create("stripe");
        String url = own.payment(payment).get("checkout_url").asText();
        own.attempt(payment, Transaction.Status.FAILED);
        FakeGateway<?> gateway = own.gateway("stripe");
        int before = gateway.requests().size();

        for (int i = 0; i < 20; i++) {
            Rig.send(Http.Request.of("GET", url + "/status?returned"));
        }
        rig.settle();
        assertThat(gateway.requests()).hasSize(before);

        Rig.send(Http.Request.of("GET", url + "/return"));
        rig.settle();
        int afterOne = gateway.requests().size();
        own.attempt(payment, Transaction.Status.SUCCEEDED);
        for (int i = 0; i < 20; i++) {
            Rig.send(Http.Request.of("GET", url + "/return"));
            rig.settle();
        }
        assertThat(afterOne).isGreaterThan(before);
        assertThat(gateway.requests()).hasSize(afterOne);
        assertThat(rig.core()
                        .database()
                        .<Integer>read(sql -> sql.fetchCount(JOBS, JOBS.TOPIC.like("later/%" + payment + "%"))))
                .isEqualTo(1);

        rig.pass(Duration.ofSeconds(5));
        assertThat(own.status(payment)).isEqualTo("paid");
    }

    @ParameterizedTest
    @CsvSource({
        "https://shop.example.com/thanks, https://shop.example.com/thanks?@",
        "https://shop.example.com/t?cart=a%20b#top, https://shop.example.com/t?cart=a%20b&@#top",
        "https://shop.example.com/#/done?x=1, https://shop.example.com/?@#/done?x=1",
        "https://shop.example.com/شكر?, https://shop.example.com/%D8%B4%D9%83%D8%B1?@"
    })
    void oncePaidThePayerGoesToTheShop(String returnUrl, String expected) {
        String order = "A&B " + Hashes.fingerprint(returnUrl);
        String payment = shop.paid("stripe", "return_url", returnUrl, "order", order);

        Http.Response answer = visit(payment, "/return?order=other");

        assertThat(answer.status()).isEqualTo(303);
        assertThat(answer.headers().get("location"))
                .isEqualTo(expected.replace("@", "payment=" + payment + "&order=" + order.replace("&B ", "%26B%20")));
    }

    @Test
    void anEarlierDeclineIsNotShownUntilTheGatewayHasBeenAsked() {
        String payment = shop.create("paymob");
        rig.postAll(shop.gateway("paymob"), shop.attempt(payment, Transaction.Status.FAILED));

        assertThat(stageOf(visit(payment, "/return"))).isEqualTo("confirming");
        rig.pass(Duration.ofSeconds(3));
        assertThat(stageOf(visit(payment, "/status?returned"))).isEqualTo("declined");
    }

    @Test
    void everyOutcomeHasItsPageInBothLanguages() {
        paymentsByStage().forEach((stage, payment) -> {
            Http.Response english = visit(payment, "/status?returned");
            Http.Response arabic = visit(payment, "/status?returned&lang=ar");
            assertThat(List.of(english, arabic)).map(PayerPageTest::stageOf).containsOnly(stage);
            assertThat(english.text())
                    .contains("lang=\"en\" dir=\"ltr\"", "EGP\u00a0150.0")
                    .doesNotContain("payer@example.com");
            assertThat(arabic.text()).contains("lang=\"ar\" dir=\"rtl\"");
            assertThat(english.text().contains("id=\"checkout\""))
                    .as(stage)
                    .isEqualTo(Set.of("confirming", "declined").contains(stage));
        });
    }

    @Test
    void everyPageFitsAPhoneAndADesktop() {
        try (Browser browser = new Browser()) {
            Map<String, String> urls = new HashMap<>(Map.of("unknown", rig.url() + "/pay/none"));
            paymentsByStage().forEach((stage, payment) -> urls.put(stage, urlOf(payment)));
            urls.forEach((stage, url) -> {
                for (Language language : Language.values()) {
                    browser.open(url + "/status?returned&lang=" + language.code());
                    browser.screenshot("payer-" + stage + "-" + language.code(), Browser.PHONE);
                    browser.screenshot("payer-" + stage + "-" + language.code(), Browser.DESKTOP);
                }
            });
        }
    }

    @Test
    void thePaymentsLocaleComesBeforeTheBrowsers() {
        Function<String, String> inArabicBrowser = payment -> Rig.send(
                        Http.Request.of("GET", urlOf(payment)).header("Accept-Language", "fr, ar-EG;q=0.8, en;q=0.5"))
                .response()
                .text();

        assertThat(inArabicBrowser.apply(shop.create("fawry"))).contains("dir=\"rtl\"");
        assertThat(inArabicBrowser.apply(shop.create("fawry", "locale", "en"))).contains("dir=\"ltr\"");
    }

    @Test
    void aCodeIsShownWithItsDeadlineAndMarkupStaysText() {
        String payment = shop.create("fawry", "description", "<img src=x>");
        JsonNode json = shop.payment(payment);

        Http.Response page = visit(payment, "");

        assertThat(page.text())
                .contains(json.at("/action/code").asText(), "&lt;img src=x&gt;")
                .contains(new Messages("payer", Language.ENGLISH)
                        .time(Instant.parse(json.get("expires_at").asText()), ZoneId.of("Africa/Cairo")))
                .doesNotContain("<img", "/simulator/");
        assertThat(page.headers().get("content-security-policy")).contains("default-src 'none'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123456789ABCDEFGHJKMNPQRS", "short", "%E2%80%AE"})
    void anUnknownTokenGetsAPage(String token) {
        Http.Response page =
                Rig.send(Http.Request.of("GET", rig.url() + "/pay/" + token)).response();

        assertThat(page.status()).isEqualTo(404);
        assertThat(stageOf(page)).isEqualTo("unknown");
    }

    @Test
    void withTheDatabaseDownThePayerIsToldNotToPayAgain() throws IOException {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Rig own = new Rig(link.address(), Map.of())) {
            link.cut();
            Http.Response page = Rig.send(Http.Request.of("GET", own.url() + "/pay/" + "0".repeat(26)))
                    .response();
            link.restore();

            assertThat(page.status()).isEqualTo(503);
            assertThat(page.text()).contains("do not pay again");
        }
    }

    private Map<String, String> paymentsByStage() {
        Map<String, String> payments = new HashMap<>();
        payments.put("expired", shop.create("paymob", "expires_in", 60));
        rig.pass(Duration.ofSeconds(61));
        for (String stage : List.of("confirming", "declined", "cancelled", "surplus", "paid", "refunded")) {
            payments.put(stage, shop.create("paymob", "description", "Cardamom blend, 250 g"));
        }
        payments.put("code", shop.create("fawry"));
        rig.postAll(shop.gateway("paymob"), shop.attempt(payments.get("declined"), Transaction.Status.FAILED));
        for (String stage : List.of("cancelled", "surplus")) {
            shop.post("/v1/payments/" + payments.get(stage) + "/cancel", Map.of())
                    .expect(200);
        }
        Stream.of("surplus", "paid", "refunded").map(payments::get).forEach(shop::pay);
        shop.refund(payments.get("refunded"), null).expect(202);

        FakeGateway.Foreign cheap = shop.gateway("stripe").openForeign(Money.of(14_000, "EGP"));
        payments.put("mismatch", shop.create("stripe", "gateway_reference", cheap.gatewayReference()));
        shop.gateway("stripe").till().attempt(cheap.sale().number(), Transaction.Status.SUCCEEDED);
        shop.hearAll();

        shop.gateway("stripe").intercept((request, gateway) -> Http.Response.json(400, Map.of()));
        payments.put("refused", shop.create("stripe"));
        shop.gateway("stripe").behave();
        return payments;
    }

    private int calls() {
        rig.settle();
        return shop.gateway("stripe").requests().size();
    }

    private String urlOf(String payment) {
        return shop.payment(payment).get("checkout_url").asText();
    }

    private Http.Response visit(String payment, String suffix) {
        return Rig.send(Http.Request.of("GET", urlOf(payment) + suffix)).response();
    }

    private static String stageOf(Http.Response page) {
        return STAGE.matcher(page.text()).results().findFirst().orElseThrow().group(1);
    }
}
