package dev.wasl.server.money;

import static dev.wasl.server.money.Bank.PROVIDER;
import static dev.wasl.server.money.Bank.TOKEN;
import static dev.wasl.server.money.Bank.charge;
import static dev.wasl.server.money.Bank.id;
import static dev.wasl.server.money.Bank.importToken;
import static dev.wasl.server.money.Bank.typeOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.PartnerApp;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The bank link over a real socket, against the plugin's simulated bank. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BankLinkTest {
    private final Rig rig = new Rig();
    private Shop shop;
    private Bank bank;

    @BeforeEach
    void addShop() {
        shop = rig.addShop();
        bank = new Bank(shop);
    }

    @AfterAll
    void verifyAndStop() {
        try (rig) {
            rig.assertVerifies();
        }
    }

    @Test
    void aTokenIsChargedAndRefundedOverOneConnection() {
        List<String> payments = AtOnce.run(20, number -> id(bank.charge("A-" + number)));
        rig.settle();
        rig.reconfigure(config -> rig.sectionOf(shop).put("timezone", "UTC"));
        shop.refund(payments.get(0), 4_000L).expect(202);
        rig.pass(Duration.ofMinutes(10));

        assertThat(payments).map(shop::status).containsOnly("paid");
        assertThat(shop.payment(payments.get(0)).get("amount_refunded").asLong())
                .isEqualTo(4_000);
        assertThat(bank.taken()).isEqualTo(20 * 15_000 - 4_000);
        assertThat(bank.gateway().frames().connections()).isOne();
        assertThat(shop.list("/v1/cases")).isEmpty();
        assertThat(bank.evidenceOf(payments.get(0))).contains("0210").doesNotContain(TOKEN);
    }

    @Test
    void aCardNumberIsRefusedAndADeclineSaysWhetherToTryAgain() {
        Reply refused = importToken(shop, "4111111111111111");
        String payment = id(charge(shop, id(importToken(shop, "9990000000009943")), "A-1"));
        rig.settle();

        assertThat(refused.status()).isEqualTo(422);
        assertThat(refused.response().text()).contains("token_prefixes").doesNotContain("4111");
        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(shop.payment(payment).toString()).contains("do_not_try_again");
        assertThat(bank.received()).containsExactly("0200");
    }

    @Test
    void anUnansweredPurchaseIsReversedUntilTheBankAcknowledgesAndOnlyThenChargedAnew() {
        bank.lose("0200", "0420", "0421");
        String first = id(bank.charge("A-1"));
        rig.pass(Duration.ofSeconds(10));

        assertThat(shop.status(first)).isEqualTo("pending");
        assertThat(id(bank.charge("A-1"))).isEqualTo(first);
        assertThat(bank.charge("A-1", "amount", 16_000).problem()).isEqualTo("409 invalid_state");
        assertThat(shop.post("/v1/payments", Shop.request("stripe", "order", "A-1"))
                        .problem())
                .isEqualTo("409 invalid_state");

        bank.lose();
        rig.pass(Duration.ofMinutes(1));
        assertThat(shop.status(first)).isEqualTo("failed");
        assertThat(bank.received()).startsWith("0200", "0420", "0421", "0421").containsOnlyOnce("0200", "0420");
        assertThat(bank.taken()).isZero();

        String second = id(bank.charge("A-1"));
        rig.settle();
        assertThat(shop.status(second)).isEqualTo("paid");
        assertThat(bank.taken()).isEqualTo(15_000);
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void aPurchaseThatItsReversalOvertakesIsRecordedNotBookedAndReversedAgain() {
        bank.gateway().intercept((request, real) -> {
            if (typeOf(request).equals("0200")) {
                throw new Http.NoAnswer("held up", true);
            }
            return real.send(request);
        });
        String payment = id(bank.charge("A-1"));
        rig.settle();
        assertThat(shop.status(payment)).isEqualTo("failed");

        bank.gateway().frames().push(bank.perform("0200"));
        Eventually.holds("the second reversal has come", () -> bank.taken() == 0);
        rig.settle();

        assertThat(bank.received()).containsExactly("0200", "0420", "0420");
        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(shop.eventTypes(payment)).doesNotContain("payment.paid", "payment.surplus");
        assertThat(bank.evidenceOf(payment)).contains("0210");
    }

    @Test
    void aReversalThatTheBankIgnoresGoesToAPersonAndIsStillRepeated() {
        bank.lose("0200", "0420", "0421");
        String payment = id(bank.charge("A-1"));
        rig.pass(Duration.ofMinutes(50));
        assertThat(shop.openCases(payment)).isEmpty();

        rig.pass(Duration.ofDays(3));
        assertThat(shop.openCases(payment)).singleElement().asString().contains("unknown_outcome", "reversal");

        bank.lose();
        rig.pass(Duration.ofMinutes(6));
        assertThat(shop.status(payment)).isEqualTo("failed");
        assertThat(shop.openCases(payment)).isEmpty();
        assertThat(bank.received()).containsOnlyOnce("0200");
    }

    @Test
    void anUnansweredRefundIsReversedAndFails() {
        String payment = id(bank.charge("A-1"));
        rig.settle();
        bank.lose("0200");

        shop.refund(payment, 4_000L).expect(202);
        rig.pass(Duration.ofSeconds(5));

        assertThat(bank.received()).containsExactly("0200", "0200", "0420");
        assertThat(shop.eventTypes(payment)).contains("refund.failed").doesNotContain("payment.refunded");
        assertThat(bank.taken()).isEqualTo(15_000);
    }

    @Test
    void anUnansweredCompletionOrReleaseIsRepeatedAndAnUnansweredHoldReversed() {
        String captured = id(bank.charge("A-1", "capture", "manual"));
        String released = id(bank.charge("A-2", "capture", "manual"));
        rig.settle();
        assertThat(Stream.of(captured, released).map(shop::status)).containsOnly("authorized");

        bank.lose("0220", "0420", "0100");
        shop.post("/v1/payments/" + captured + "/capture", Map.of("amount", 12_000), "Idempotency-Key", "k")
                .expect(202);
        rig.pass(Duration.ofSeconds(5));
        shop.cancel(released);
        rig.pass(Duration.ofSeconds(5));
        String lost = id(bank.charge("A-3", "capture", "manual"));
        rig.pass(Duration.ofSeconds(5));
        shop.refund(captured, 2_000L).expect(202);
        rig.settle();

        assertThat(bank.received())
                .containsExactly("0100", "0100", "0220", "0221", "0420", "0421", "0100", "0420", "0421", "0200");
        assertThat(Stream.of(captured, released, lost).map(shop::status))
                .containsExactly("paid", "cancelled", "failed");
        assertThat(bank.taken()).isEqualTo(10_000);
        assertThat(bank.gateway().till().sales()).allMatch(sale -> sale.hold().isEmpty());
        assertThat(shop.list("/v1/cases")).isEmpty();
    }

    @Test
    void whileTheBankRefusesToSignOnNothingIsSentOrReversed() {
        bank.lose("0800");
        String payment = id(bank.charge("A-1"));
        String urgent = id(bank.charge("A-2", "expires_in", 60));
        rig.pass(Duration.ofMinutes(3));
        assertThat(bank.received()).isEmpty();
        assertThat(shop.status(urgent)).isEqualTo("failed");

        bank.lose();
        rig.pass(Duration.ofMinutes(6));
        assertThat(shop.status(payment)).isEqualTo("paid");
        assertThat(bank.received()).containsExactly("0200");
    }

    @Test
    void moreRequestsAreInFlightThanTheLaneHasWorkersAndANewSettingWaitsForThem() {
        rig.reconfigure(config -> rig.sectionOf(shop, "providers", PROVIDER).put("concurrency", 2));
        Queue<byte[]> answers = bank.withhold("0200");
        List<String> payments = IntStream.range(0, 30)
                .mapToObj(number -> id(bank.charge("A-" + number)))
                .toList();
        Eventually.holds("all have reached the bank", () -> answers.size() == 30);

        rig.reconfigure(config -> rig.sectionOf(shop, "providers", PROVIDER).put("hold_days", 5));
        answers.forEach(bank.gateway().frames()::push);
        rig.settle();

        assertThat(payments).map(shop::status).containsOnly("paid");
        Eventually.holds(
                "the old connection is closed", () -> bank.gateway().frames().connections() == 0);
    }

    @Test
    void aMessageThatBelongsToNoCallOpensACase() {
        bank.charge("A-1");
        rig.settle();

        bank.gateway().frames().push(new byte[] {0, 2, 'h', 'i'});

        Eventually.holds("there is a case", () -> !shop.list("/v1/cases").isEmpty());
        assertThat(shop.list("/v1/cases")).singleElement().asString().contains("connection_alert", "could not be read");
    }

    @Test
    void aStoredMerchantReachesItsBankOnlyWhereTheHostAllows() {
        PartnerApp partner = new PartnerApp(rig, rig.addPartner("acme"));
        Shop stored = partner.onboard(PROVIDER);
        Bank own = new Bank(stored);
        Map<String, Object> allowed = new HashMap<>();
        rig.reconfigure(config -> allowed.put("allow_private_urls", config.remove("allow_private_urls")));

        own.gateway().section().remove("base_url");
        Reply saved = partner.putAccount(stored, PROVIDER, own.gateway(), "hold_days", 5);
        String payment = id(own.charge("A-1"));
        rig.settle();
        int frames = own.gateway().requests().size();
        rig.reconfigure(config -> config.putAll(allowed));
        rig.pass(Duration.ofSeconds(5));

        assertThat(saved.status()).isEqualTo(422);
        assertThat(saved.response().text()).contains("host must not reach a loopback");
        assertThat(frames).isZero();
        assertThat(stored.status(payment)).isEqualTo("paid");
        assertThat(partner.send("POST", "/v1/merchants/" + stored.id() + "/providers/" + PROVIDER + "/check", Map.of())
                        .response()
                        .text())
                .contains("accepts the credentials");
    }

    @Test
    void aSimulatedAccountNeedsNoSocketAndCanStaySilent() {
        Shop simulated = rig.addShop("providers", Map.of(PROVIDER, Map.of("simulate", true, "timeout", "1s")));

        String paid = id(charge(simulated, id(importToken(simulated, TOKEN)), "A-1"));
        String silent = id(charge(simulated, id(importToken(simulated, "9990000000009968")), "A-2"));
        rig.settle();

        assertThat(Stream.of(paid, silent).map(simulated::status)).containsExactly("paid", "failed");
        assertThat(simulated.payment(silent).toString()).contains("it was reversed, since the bank gave no answer");
    }
}
