package dev.wasl.server.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.merchants.GatewayAccount;
import dev.wasl.core.support.Hashes;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class SimulationTest extends RigTest {
    private Shop simulated;

    @BeforeEach
    void addSimulatedShop() {
        simulated = rig.addShop("providers", Rig.simulatedProviders());
    }

    @EachProvider
    void theTestRoutesDeclineAndThenPay(String provider) {
        String payment = simulated.post("/v1/payments", Shop.request(provider)).expectId(202);

        assertThat(play(payment, "decline").expect(200).get("failure_reason").asText())
                .isEqualTo("declined");
        assertThat(play(payment, "pay").expect(200).get("status").asText()).isEqualTo("paid");
        assertThat(play(payment, "pay").expect(200).get("charges")).hasSize(1);
        assertThat(play(payment, "expire").problem()).isEqualTo("409 invalid_state");
        rig.settle();
        assertThat(simulated.deliveries("payment.paid", payment)).hasSize(1);
    }

    @EachProvider
    void anExpiredCheckoutCannotBePaid(String provider) {
        String payment = simulated.create(provider);

        assertThat(play(payment, "expire").expect(200).get("failure_reason").asText())
                .isEqualTo("expired");
        assertThat(play(payment, "pay").problem()).isEqualTo("409 invalid_state");
        assertThat(simulated.eventTypes(payment)).containsExactly("payment.created", "payment.expired");
    }

    @EachProvider
    void aLatePaymentIsTakenAfterItsExpiry(String provider) {
        String payment = simulated.create(provider);

        assertThat(pay(payment, "late", true).expect(200).get("status").asText())
                .isEqualTo("paid");
        assertThat(pay(payment, "late", true).expect(200).get("charges")).hasSize(1);
        assertThat(simulated.eventTypes(payment)).containsExactly("payment.created", "payment.expired", "payment.paid");
    }

    @EachProvider
    void aWrongAmountIsAMismatch(String provider) {
        String payment = simulated.create(provider);
        long less = simulated.payment(payment).get("amount").asLong() - 100;

        JsonNode paid = pay(payment, "amount", less).expect(200);

        assertThat(paid.get("status").asText()).isEqualTo("mismatch");
        assertThat(paid.at("/charges/0/amount").asLong()).isEqualTo(less);
        assertThat(pay(payment, "amount", less + 100).problem()).isEqualTo("409 invalid_state");
    }

    @EachProvider
    void moneyForACancelledPaymentIsSurplus(String provider) {
        String payment = simulated.create(provider);
        simulated.cancel(payment).expect(200);
        rig.settle();

        assertThat(pay(payment, "late", true).expect(200).get("charges")).hasSize(1);
        assertThat(simulated.eventTypes(payment)).contains("payment.surplus").doesNotContain("payment.paid");
    }

    @Test
    void aBodyThatWouldBeIgnoredIsRefused() {
        String payment = simulated.create("stripe");

        assertThat(List.of(
                        pay(payment, "currency", "USD"),
                        pay(payment, "amount", 0),
                        pay(payment, "late", "yes"),
                        simulated.post("/v1/test/payments/" + payment + "/decline", Map.of("amount", 100)),
                        simulated.post("/v1/test/payments/" + payment + "/expire", Map.of("late", true))))
                .extracting(Reply::problem)
                .containsOnly("422 invalid_field");
        assertThat(simulated.status(payment)).isEqualTo("pending");
    }

    @Test
    void theKioskTakesArabicDigitsAndTheCheckoutSpeaksThePaymentsLanguage() {
        String code = simulated
                .payment(simulated.create("fawry", "locale", "ar"))
                .at("/action/code")
                .asText();
        String typed = code.chars()
                .mapToObj(digit -> Character.toString(digit - '0' + '٠'))
                .collect(Collectors.joining(" "));

        Reply found = Rig.send(
                Http.Request.of("POST", urls(simulated, "fawry").kiosk()).form(Map.of("code", typed)));

        String page = urls(simulated, "fawry").sales() + code;
        assertThat(found.response().headers().get("location")).startsWith(page);
        assertThat(Rig.get(page).response().text()).contains("المبلغ المطلوب");
        assertThat(Rig.get(page + "?lang=en").response().text()).contains("Amount to pay");
    }

    @EachProvider
    void everyCheckoutLeadsToAPageOnThisHost(String provider) {
        JsonNode action = simulated.payment(simulated.create(provider)).get("action");
        Http.Response page = Rig.send(
                        action.has("url")
                                ? Http.Request.of(
                                        "GET", ownUrl(action.get("url").asText()))
                                : Http.Request.of(
                                                "POST",
                                                urls(simulated, provider).kiosk())
                                        .form(Map.of("code", action.get("code").asText())))
                .response();
        if (page.status() == 303) {
            page = Rig.get(ownUrl(page.headers().get("location"))).response();
        }

        assertThat(page.text()).contains("id=\"sale-open\"", "EGP\u00a0150.00");
    }

    @Test
    void onlyAnAccountThatIsSimulatedJustNowHasASimulator() {
        String real = shop.create("stripe");
        String page =
                simulated.payment(simulated.create("stripe")).at("/action/url").asText();
        Shop live = rig.addShop("mode", "live", "providers", Map.of());

        assertThat(shop.post("/v1/test/payments/" + real + "/pay", Map.of()).problem())
                .isEqualTo("404 not_found");
        assertThat(shop.post("/v1/test/payments/" + simulated.create("stripe") + "/pay", Map.of())
                        .problem())
                .isEqualTo("404 not_found");
        assertThat(statusOf(urls(shop, "stripe").kiosk())).isEqualTo(404);
        assertThat(statusOf(urls(live, "stripe").kiosk())).isEqualTo(404);
        assertThat(statusOf(urls(simulated, "stripe").gateway() + "/v1/balance"))
                .isEqualTo(404);
        assertThat(statusOf(page)).isEqualTo(200);

        rig.reconfigure(config -> rig.sectionOf(simulated).put("providers", Map.of()));
        assertThat(statusOf(page)).isEqualTo(404);
    }

    @Test
    void knowingTheWholeFileDoesNotLetAnyoneSignForASimulatedAccount() {
        Shop keyless = rig.addShop("api_keys", List.of(), "providers", Rig.simulatedProviders());
        for (Shop victim : List.of(simulated, keyless)) {
            for (String seed :
                    List.of(victim.id() + " ", victim.id() + " " + victim.apiKey(), victim.id() + " stripe")) {
                assertThat(rig.merchants()
                                .merchant(victim.id())
                                .orElseThrow()
                                .accounts()
                                .get("stripe")
                                .signingSecrets())
                        .isNotEmpty()
                        .doesNotContain(new Secret("whsec_" + Hashes.fingerprint(seed)));
            }
        }
    }

    @EachProvider
    void aDroppedNoticeIsMadeUpForByASweep(String provider) {
        String payment = simulated.create(provider);
        gateway(provider).misbehave(new Faults(100, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO));

        Till till = gateway(provider).till();
        till.attempt(till.sales().get(0).number(), Transaction.Status.SUCCEEDED);
        rig.pass(Duration.ofMinutes(3));

        assertThat(simulated.list("/v1/payments/" + payment + "/notices")).isEmpty();
        assertThat(simulated.deliveries("payment.paid", payment)).hasSize(1);
    }

    @Test
    void noticesAreRepeatedOrHeldBack() throws Exception {
        BlockingQueue<Http.Request> posted = new LinkedBlockingQueue<>();
        ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
        NoticeSender noticeSender = new NoticeSender(
                "http://127.0.0.1/webhook",
                request -> {
                    posted.add(request);
                    return Http.Response.json(200, Map.of());
                },
                thread);
        SimulatedGateway gateway = standalone(
                rig.merchants()
                        .merchant(simulated.id())
                        .orElseThrow()
                        .accounts()
                        .get("fawry"),
                noticeSender);

        gateway.misbehave(new Faults(0, 0, 0, Duration.ofHours(1), 0, 0, 0, Duration.ZERO));
        sell(gateway, "never");
        gateway.misbehave(new Faults(0, 0, 100, Duration.ZERO, 0, 0, 0, Duration.ZERO));
        sell(gateway, "first");
        gateway.misbehave(new Faults(0, 100, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO));
        sell(gateway, "second");

        for (String reference : List.of("second", "second", "first")) {
            assertThat(new String(posted.poll(30, TimeUnit.SECONDS).body(), UTF_8))
                    .contains(reference);
        }
        assertThat(thread.shutdownNow()).hasSize(1);
    }

    @Test
    void aFailedCallIsNotPerformedAndALostReplyIs() {
        SimulatedGateway gateway = gateway("paymob");
        gateway.misbehave(new Faults(0, 0, 0, Duration.ZERO, 100, 0, 0, Duration.ZERO));
        String payment = simulated.create("paymob");
        assertThat(gateway.till().sales()).isEmpty();

        gateway.misbehave(new Faults(0, 0, 0, Duration.ZERO, 0, 0, 100, Duration.ZERO));
        rig.pass(Duration.ofSeconds(10));
        assertThat(gateway.till().sales()).isNotEmpty();
        assertThat(simulated.payment(payment).get("action").isNull()).isTrue();

        gateway.misbehave(Faults.NONE);
        rig.pass(Duration.ofMinutes(2));
        assertThat(play(payment, "pay").expect(200).get("status").asText()).isEqualTo("paid");
    }

    @Test
    void aHungCallEndsUnansweredWhenTheHostStops() {
        gateway("stripe").misbehave(new Faults(0, 0, 0, Duration.ZERO, 0, 100, 0, Duration.ZERO));

        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> gateway("stripe").send(Http.Request.of("GET", rig.url())))
                .isInstanceOf(Http.NoAnswer.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    private <S> SimulatedGateway standalone(GatewayAccount<S> account, NoticeSender noticeSender) {
        return new SimulatedGateway(
                account.provider().simulator().orElseThrow(),
                account.settings(),
                rig.clock(),
                rig.url() + "/",
                noticeSender,
                1);
    }

    private void sell(SimulatedGateway gateway, String reference) {
        Sale sale = gateway.till()
                .open(reference, Money.of(100, "EGP"), rig.clock().instant().plusSeconds(60), null, Map.of())
                .orElseThrow();
        gateway.till().attempt(sale.number(), Transaction.Status.SUCCEEDED);
    }

    private Reply pay(String payment, String field, Object value) {
        return simulated.post("/v1/test/payments/" + payment + "/pay", Map.of(field, value));
    }

    private Reply play(String payment, String move) {
        return simulated.post("/v1/test/payments/" + payment + "/" + move, Map.of());
    }

    private SimulatedGateway gateway(String provider) {
        return SimulatedGateway.of(rig.merchants(), simulated.id(), provider).orElseThrow();
    }

    private SimulatorUrls urls(Shop owner, String provider) {
        return new SimulatorUrls(rig.url(), owner.id(), provider);
    }

    private String ownUrl(String url) {
        assertThat(url).startsWith(rig.url() + "/");
        return url;
    }

    private int statusOf(String url) {
        return Rig.get(ownUrl(url)).status();
    }
}
