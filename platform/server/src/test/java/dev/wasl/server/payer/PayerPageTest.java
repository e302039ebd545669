package dev.wasl.server.payer;

import static dev.wasl.core.schema.Tables.JOBS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Hashes;
import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.page.Language;
import dev.wasl.server.page.Messages;
import dev.wasl.server.rig.Browser;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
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
    @CsvSource({
        "GET,/return",
        "POST,/return",
        "POST,''",
        "GET,/return?success=true&paid=1",
        "GET,/retur",
        "GET,/return&id=1"
    })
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
    void aFloodOfPollsAndReturnsCostsFewCallsAndNoReturnIsLost() {
        Shop own = rig.addShop();
        String payment = own.create("stripe");
        String url = own.payment(payment).get("checkout_url").asText();
        own.attempt(payment, Transaction.Status.FAILED);
        FakeGateway<?> gateway = own.gateway("stripe");
        int before = gateway.requests().size();

        for (int i = 0; i < 20; i++) {
            Rig.get(url + "/status?returned");
        }
        rig.settle();
        assertThat(gateway.requests()).hasSize(before);

        Rig.get(url + "/return");
        rig.settle();
        int afterOne = gateway.requests().size();
        own.attempt(payment, Transaction.Status.SUCCEEDED);
        for (int i = 0; i < 20; i++) {
            Rig.get(url + "/return");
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

        shop.gateway("paymob").intercept(PayerPageTest::down);
        assertThat(stageOf(visit(payment, "/return"))).isEqualTo("confirming");
        rig.settle();
        shop.gateway("paymob").behave();
        rig.pass(Duration.ofSeconds(3));
        assertThat(stageOf(visit(payment, "/status?returned"))).isEqualTo("declined");
    }

    @Test
    void aPayerWhoPaidIsNeverToldOfTheEarlierDeclineByAnyHost() {
        try (Rig own = new Rig()) {
            Shop its = own.addShop();
            String payment = its.create("paymob");
            String path = URI.create(its.payment(payment).get("checkout_url").asText())
                    .getPath();
            Function<String, String> stage =
                    suffix -> stageOf(Rig.get(own.url() + path + suffix).response());
            its.attempt(payment, Transaction.Status.FAILED);
            assertThat(stage.apply("/return")).isIn("confirming", "declined");
            own.settle();
            assertThat(stage.apply("/status?returned")).isEqualTo("declined");

            its.attempt(payment, Transaction.Status.SUCCEEDED);
            its.gateway("paymob").intercept(PayerPageTest::down);
            assertThat(stage.apply("/return")).isEqualTo("confirming");
            own.addHost();
            own.stop(own.host());
            own.pass(Duration.ofSeconds(5));
            assertThat(stage.apply("/status?returned")).isEqualTo("confirming");
            own.pass(Duration.ofMinutes(8));
            assertThat(List.of("/status?returned", "", "?fbclid=a")).map(stage).containsOnly("unconfirmed");

            its.gateway("paymob").behave();
            own.pass(Duration.ofSeconds(10));
            Rig.get(own.url() + path + "/status");
            own.settle();
            assertThat(stage.apply("/status?returned")).isEqualTo("paid");
        }
    }

    @Test
    void anAnswerToAnInquiryThatBeganBeforeTheReturnDoesNotCount() {
        String payment = shop.create("paymob");
        String url = urlOf(payment);
        shop.attempt(payment, Transaction.Status.FAILED);
        AtomicBoolean first = new AtomicBoolean(true);
        shop.gateway("paymob").intercept((request, gateway) -> {
            if (first.getAndSet(false)) {
                Rig.get(url + "/return");
            }
            return gateway.send(request);
        });

        visit(payment, "/return");
        rig.settle();

        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(stageOf(visit(payment, "/status?returned"))).isEqualTo("confirming");
    }

    @Test
    void aGatewayThatOpensNoCheckoutIsOwnedUpToWithAWayOn() {
        shop.gateway("stripe").intercept(PayerPageTest::down);
        String payment = shop.create("stripe", "return_url", "https://shop.example.com/t");

        rig.pass(Duration.ofSeconds(10));

        assertThat(visit(payment, "/status").text())
                .contains("Stripe is not answering", "Nothing has been charged", "id=\"shop\"");
        shop.gateway("stripe").behave();
        rig.pass(Duration.ofSeconds(30));
        assertThat(visit(payment, "/status").status()).isEqualTo(303);
    }

    @EachProvider
    void aPayerWhoComesBackWithoutPayingIsToldSo(String provider) {
        String payment = shop.create(provider);
        assertThat(visit(payment, "/return").text()).contains("Confirming your payment");

        rig.settle();
        rig.pass(Duration.ofSeconds(1));

        assertThat(visit(payment, "/status?returned").text())
                .contains("Not paid yet")
                .doesNotContain("Confirming");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "?fbclid=abc",
                "?lang=ar",
                "?utm_source=x&returned",
                "?",
                ".",
                "/",
                ").",
                "%20",
                "%D8%8C",
                "/retry"
            })
    void aFreshLinkLeadsToTheCheckoutWhateverClingsToIt(String suffix) {
        String payment = shop.create("stripe");

        assertThat(visit(payment, suffix).headers())
                .containsEntry(
                        "location", shop.payment(payment).at("/action/url").asText());
    }

    @Test
    void aQueryIsStillAReturnFromACheckoutThatTheMerchantMade() {
        FakeGateway.Foreign foreign = shop.gateway("stripe").openForeign(Money.of(15_000, "EGP"));
        String payment = shop.create("stripe", "gateway_reference", foreign.gatewayReference());
        shop.gateway("stripe").till().attempt(foreign.sale().number(), Transaction.Status.SUCCEEDED);

        visit(payment, "?success=true");
        rig.settle();

        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @Test
    void aRetypedLinkStillWorks() {
        String url = urlOf(shop.create("fawry"));
        String token = url.substring(url.length() - 26);

        assertThat(List.of(
                        "/pay/" + token.toLowerCase(Locale.ROOT),
                        "/PAY/" + token,
                        "/pay/" + token.replace('0', 'O').replace('1', 'l'),
                        "/pay/" + token + "/a/b",
                        "/pay/" + token + "//return",
                        "/pay//" + token))
                .allSatisfy(path -> assertThat(stageOf(Rig.get(rig.url() + path).response()))
                        .isEqualTo("code"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"/pay", "/pay/", "/pay/short/return", "/pay/a?lang=%00", "/pay/a%2Fb"})
    void anAddressThatNamesNoPaymentGetsAPageWithAWayBack(String path) {
        Http.Response page = Rig.get(rig.url() + path).response();

        assertThat(page.status()).isBetween(400, 499);
        assertThat(page.text()).startsWith("<!doctype html>").contains("id=\"unknown\"", "id=\"back\"");
    }

    @Test
    void aLinkWhoseOrderWasPaidAnotherWaySaysSo() {
        String code = shop.create("fawry", "order", "either way");
        shop.paid("stripe", "order", "either way");

        assertThat(stageOf(visit(code, ""))).isEqualTo("already_paid");
    }

    @Test
    void everyDeclineShowsAsSoonAsTheFirst() {
        String payment = shop.create("paymob");
        for (int i = 0; i < 8; i++) {
            shop.attempt(payment, Transaction.Status.FAILED);
            visit(payment, "/return");
            rig.settle();
            assertThat(stageOf(visit(payment, "/status?returned"))).isEqualTo("declined");
            rig.pass(Duration.ofSeconds(2));
        }
    }

    @Test
    void endlessReturnsSettleAtOneInquiryInTenSeconds() {
        Shop own = rig.addShop();
        String payment = own.create("paymob");
        own.attempt(payment, Transaction.Status.FAILED);
        String url = own.payment(payment).get("checkout_url").asText();
        IntSupplier callsInTwentySeconds = () -> {
            int before = own.gateway("paymob").requests().size();
            for (int second = 0; second < 20; second++) {
                Rig.get(url + "/return");
                rig.settle();
                rig.pass(Duration.ofSeconds(1));
            }
            return own.gateway("paymob").requests().size() - before;
        };

        int burst = callsInTwentySeconds.getAsInt();

        assertThat(callsInTwentySeconds.getAsInt()).isPositive().isLessThanOrEqualTo(burst / 4);
    }

    @Test
    void aWatchedCodeNeedsNoNotice() {
        String payment = shop.create("fawry");
        rig.pass(Duration.ofMinutes(10));
        shop.attempt(payment, Transaction.Status.SUCCEEDED);

        visit(payment, "/status");
        rig.settle();

        assertThat(stageOf(visit(payment, "/status"))).isEqualTo("paid");
    }

    @Test
    void theShopMayBeAnAppWhoseSchemeTheMerchantHasListed() {
        Shop app = rig.addShop("return_schemes", List.of("MyShop"));
        String payment = app.paid("stripe", "return_url", "myshop://paid", "order", "A");
        String url = app.payment(payment).get("checkout_url").asText();

        assertThat(Rig.get(url + "/return").response().headers())
                .containsEntry("location", "myshop://paid?payment=" + payment + "&order=A");
        assertThat(Rig.get(url + "/status").response().text()).contains("id=\"shop\" href=\"myshop://paid?");
        shop.post("/v1/payments", Shop.request("stripe", "return_url", "myshop://paid"))
                .expect(422);
        app.post("/v1/payments", Shop.request("stripe", "return_url", "other://paid"))
                .expect(422);
    }

    @Test
    void noMerchantCanListASchemeThatRunsCode() {
        try (Rig own = new Rig()) {
            Shop careless = own.addShop("return_schemes", List.of("JavaScript"));

            assertThat(careless.post("/v1/payments", Shop.request("stripe", "return_url", "javascript:alert(1)"))
                            .status())
                    .isGreaterThanOrEqualTo(400);
        }
    }

    @Test
    void openPagesFollowThePayment() {
        try (Browser browser = new Browser()) {

            String code = shop.create("fawry");
            browser.open(urlOf(code));
            browser.click("#paid-already");
            browser.find(".note");
            rig.settle();
            rig.pass(Duration.ofSeconds(1));
            browser.awaitText("Not paid yet");
            browser.screenshot("payer-code-unpaid-en", Browser.PHONE);
            browser.driver().executeScript("document.documentElement.style.fontSize = '200%'");
            browser.screenshot("payer-code-large-en", Browser.PHONE);
            assertThat(
                            browser.driver()
                                    .executeScript(
                                            "const range = document.createRange();"
                                                    + "range.selectNodeContents(document.getElementById('number')); return range.getClientRects().length"))
                    .isEqualTo(1L);
            shop.attempt(code, Transaction.Status.SUCCEEDED);
            rig.pass(Duration.ofSeconds(10));
            browser.find("#paid");

            String expired = shop.create("paymob");
            List<Notice> late = shop.attempt(expired, Transaction.Status.SUCCEEDED);
            rig.core().payments().expire(shop.storedOrder(expired).order(), new PaymentId(expired));
            browser.open(urlOf(expired));
            browser.find("#expired");
            rig.postAll(shop.gateway("paymob"), late);
            browser.find("#paid");

            String cancelled = shop.create("fawry");
            shop.cancel(cancelled).expect(200);
            browser.open(urlOf(cancelled));
            browser.find("#cancelled");
            shop.paid("stripe", "order", shop.payment(cancelled).get("order").asText());
            browser.find("#already_paid");

            shop.gateway("fawry").intercept(PayerPageTest::down);
            browser.open(urlOf(shop.create("fawry")));
            browser.find("#preparing");
            rig.pass(Duration.ofSeconds(10));
            browser.find("#stalled");

            browser.open(rig.url() + "/pay/");
            browser.click("#back");
            browser.find("#stalled");
        }
    }

    @Test
    void everyOutcomeHasItsPageInEachLanguage() {
        paymentsByStage().forEach((stage, payment) -> {
            Http.Response english = visit(payment, "/status?returned");
            Http.Response arabic = visit(payment, "/status?returned&lang=ar");
            assertThat(List.of(english, arabic)).map(PayerPageTest::stageOf).containsOnly(stage);
            assertThat(english.text())
                    .contains("lang=\"en\" dir=\"ltr\"", "EGP\u00a0150.0")
                    .doesNotContain("payer@example.com");
            assertThat(visit(payment, "/status?returned&lang=fa").text()).contains("lang=\"fa\" dir=\"rtl\"", "۱۵۰٫۰۰");
            assertThat(arabic.text()).contains("lang=\"ar\" dir=\"rtl\"");
            assertThat(english.text().contains("id=\"checkout\""))
                    .as(stage)
                    .isEqualTo(Set.of("confirming", "declined", "unpaid", "unconfirmed", "processing")
                            .contains(stage));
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
                }
                browser.screenshot("payer-" + stage, Browser.DESKTOP);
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
        assertThat(inArabicBrowser.apply(shop.create("fawry", "locale", "fa"))).contains("<html lang=\"fa\"");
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
        Http.Response page = Rig.get(rig.url() + "/pay/" + token).response();

        assertThat(page.status()).isEqualTo(404);
        assertThat(stageOf(page)).isEqualTo("unknown");
    }

    @Test
    void withTheDatabaseDownThePayerIsToldNotToPayAgain() throws IOException {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Rig own = new Rig(link.address(), Map.of())) {
            link.cut();
            Http.Response page = Rig.get(own.url() + "/pay/" + "0".repeat(26)).response();
            link.restore();

            assertThat(page.status()).isEqualTo(503);
            assertThat(page.text()).contains("do not pay again");
        }
    }

    private Map<String, String> paymentsByStage() {
        Map<String, String> payments = new HashMap<>();
        payments.put("expired", shop.create("paymob", "expires_in", 60));
        rig.pass(Duration.ofSeconds(61));
        payments.put("unpaid", shop.create("paymob", "return_url", "https://shop.example.com/"));
        visit(payments.get("unpaid"), "/return");
        payments.put("unconfirmed", shop.create("kashier", "return_url", "https://shop.example.com/"));
        shop.gateway("kashier").intercept(PayerPageTest::down);
        visit(payments.get("unconfirmed"), "/return");
        payments.put("stalled", shop.create("kashier", "return_url", "https://shop.example.com/"));
        rig.pass(Duration.ofSeconds(10));
        payments.put("already_paid", shop.create("paymob"));
        shop.paid(
                "paymob",
                "order",
                shop.payment(payments.get("already_paid")).get("order").asText(),
                "amount",
                16_000);
        payments.put("processing", shop.create("paymob"));
        rig.postAll(shop.gateway("paymob"), shop.attempt(payments.get("processing"), Transaction.Status.PENDING));
        for (String stage : List.of("confirming", "declined", "cancelled", "surplus_refunded", "paid", "refunded")) {
            payments.put(stage, shop.create("paymob", "description", "Cardamom blend, 250 g"));
        }
        payments.put("code", shop.create("fawry"));

        payments.put("surplus", shop.create("fawry"));
        List<Notice> cash = shop.attempt(payments.get("surplus"), Transaction.Status.SUCCEEDED);
        rig.postAll(shop.gateway("paymob"), shop.attempt(payments.get("declined"), Transaction.Status.FAILED));
        for (String stage : List.of("cancelled", "surplus", "surplus_refunded")) {
            shop.cancel(payments.get(stage)).expect(200);
        }
        shop.gateway("fawry").intercept(PayerPageTest::down);
        rig.postAll(shop.gateway("fawry"), cash);
        Stream.of("surplus_refunded", "paid", "refunded").map(payments::get).forEach(shop::pay);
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
        return Rig.get(urlOf(payment) + suffix).response();
    }

    private static String stageOf(Http.Response page) {
        return STAGE.matcher(page.text()).results().findFirst().orElseThrow().group(1);
    }

    private static Http.Response down(Http.Request request, Http gateway) {
        return Http.Response.json(503, Map.of());
    }
}
