package dev.wasl.server.api;

import static dev.wasl.server.database.TestDatabase.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.privacy.Retention;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ErasureTest extends RigTest {
    @EachProvider
    void erasingACustomerLeavesNoTraceAndTheLedgerWhole(String provider) {
        String email = "erased-" + provider + "@example.com";
        String wallet = "wallet-" + provider;
        Object[] personal = {
            "customer",
            Json.object("name", "Forgotten " + provider, "email", email, "phone", "0100 765 4321"),
            "description",
            "Forgotten goods",
            "return_url",
            "https://shop.example.com/Forgotten",
            "metadata",
            Map.of("note", "Forgotten"),
            "wallet",
            wallet
        };
        List<String> payments = List.of(shop.paid(provider, personal), shop.paid(provider, personal));
        String bystander = shop.paid(provider);
        assertThat(tablesHolding("Forgotten")).contains("payment_details");

        JsonNode erased = shop.post("/v1/customers/erase", Map.of("email", email.toUpperCase(Locale.ROOT)))
                .expect(200);

        assertThat(erased.get("payments")).map(JsonNode::asText).isEqualTo(payments);
        assertThat(erased.get("bodies_erased").asInt()).isGreaterThanOrEqualTo(2);
        assertThat(Stream.of("Forgotten", email, "7654321"))
                .flatMap(this::tablesHolding)
                .isEmpty();
        assertThat(shop.list("/v1/payments/" + payments.get(0) + "/notices"))
                .isNotEmpty()
                .allSatisfy(notice -> {
                    assertThat(notice.get("body_base64").isNull()).isTrue();
                    assertThat(notice.get("sha256").asText()).hasSize(64);
                });
        assertThat(shop.payment(bystander).at("/customer/name").asText()).isEqualTo("Test Payer");
        assertThat(hasBodies(shop, bystander)).isTrue();
        assertThat(shop.balance(wallet)).isEqualTo(30_000);
        shop.refund(payments.get(0), null).expect(202);
        shop.hearAll();
        assertThat(shop.status(payments.get(0))).isEqualTo("refunded");
        assertThat(hasBodies(shop, payments.get(0)))
                .as("of the refund's notices")
                .isFalse();
        assertThat(Stream.of("Forgotten", email, "7654321"))
                .flatMap(this::tablesHolding)
                .isEmpty();
        shop.post("/v1/payments/" + payments.get(0) + "/erase", Map.of()).expect(200);
    }

    @Test
    void onlyItsOwnMerchantErasesAPayment() {
        String payment = shop.paid("stripe", "customer", Map.of("phone", "+201112223334"));
        Shop other = rig.addShop();

        assertThat(other.post("/v1/payments/" + payment + "/erase", Map.of()).problem())
                .isEqualTo("404 not_found");
        assertThat(other.post("/v1/customers/erase", Map.of("phone", "011 1222 3334"))
                        .expect(200)
                        .get("payments"))
                .isEmpty();
        assertThat(shop.post("/v1/customers/erase", Map.of()).problem()).isEqualTo("422 invalid_field");
        assertThat(shop.post("/v1/customers/erase", Map.of("phone", "011 1222 3334"))
                        .expect(200)
                        .get("payments"))
                .hasSize(1);
        assertThat(query(rig.database(), "select actor from wasl.erasures where payment_id = '" + payment + "'"))
                .isEqualTo("api");
    }

    @Test
    void detailsThatACheckoutStillNeedsAreNotErased() {
        shop.gateway("paymob").intercept((request, gateway) -> Http.Response.json(429, Map.of()));
        String payment = shop.create("paymob");

        assertThat(shop.post("/v1/payments/" + payment + "/erase", Map.of()).problem())
                .isEqualTo("409 invalid_state");
        shop.cancel(payment).expect(200);
        shop.post("/v1/payments/" + payment + "/erase", Map.of()).expect(200);
    }

    @Test
    void anUnreadableNoticeIsKeptAndNamedUntilItsCaseIsResolved() {
        Shop merchant = rig.addShop();
        postUnreadable(merchant, "loose@example.com");
        Supplier<JsonNode> erase = () -> merchant.post("/v1/customers/erase", Map.of("email", "loose@example.com"))
                .expect(200);

        assertThat(erase.get().get("notices_kept")).hasSize(1);
        assertThat(tablesHolding("loose@example.com")).containsExactly("notice_bodies");

        dismissAll(merchant);
        assertThat(erase.get().get("bodies_erased").asInt()).isEqualTo(1);
        assertThat(tablesHolding("loose@example.com")).isEmpty();
    }

    @Test
    void retentionErasesOldBodiesButThoseThatAPersonStillNeeds() {
        Shop merchant = rig.addShop();
        String old = merchant.paid("stripe");
        FakeGateway<?> gateway = merchant.gateway("fawry");
        FakeGateway.Foreign foreign = gateway.openForeign(Money.of(15_000, "EGP"));
        gateway.till().attempt(foreign.sale().number(), Transaction.Status.SUCCEEDED);
        rig.postAll(gateway, gateway.takeNotices().subList(0, 1));
        postUnreadable(merchant, "old@example.com");
        rig.pass(Duration.ofHours(2));
        String fresh = merchant.paid("stripe");

        Retention retention = new Retention(rig.core().database(), rig.clock(), Duration.ofHours(1));
        assertThat(retention.sweep(merchant.id()).kept()).isEqualTo(2);
        assertThat(hasBodies(merchant, old)).isFalse();
        dismissAll(merchant);
        assertThat(retention.sweep(merchant.id())).isEqualTo(new Retention.Swept(2, 0));
        assertThat(hasBodies(merchant, fresh)).isTrue();
        assertThat(merchant.status(merchant.create("fawry", "gateway_reference", foreign.gatewayReference())))
                .isEqualTo("paid");
    }

    @Test
    void aHostAppliesTheRetentionSetting() {
        try (Rig own = new Rig(TestDatabase.fresh(), Map.of("retention", Map.of("raw_bodies", "5s")))) {
            Shop merchant = own.addShop();
            String payment = merchant.paid("stripe");
            assertThat(hasBodies(merchant, payment)).isTrue();

            own.clock().advance(Duration.ofSeconds(6));

            Eventually.holds("the bodies are erased", () -> !hasBodies(merchant, payment));
            own.assertVerifies();
        }
    }

    private void postUnreadable(Shop merchant, String email) {
        Notice notice = merchant.signedByStripe("{\"type\":\"payment_intent.succeeded\",\"email\":\"" + email + "\"}");
        assertThat(rig.post(rig.host(), "stripe", notice)
                        .expect(200)
                        .get("result")
                        .asText())
                .isEqualTo("unreadable");
    }

    private static void dismissAll(Shop merchant) {
        for (JsonNode supportCase : merchant.list("/v1/cases?status=open")) {
            merchant.post("/v1/cases/" + supportCase.get("id").asText() + "/resolve", Map.of("action", "dismiss"))
                    .expect(200);
        }
    }

    private static boolean hasBodies(Shop merchant, String payment) {
        return merchant.list("/v1/payments/" + payment + "/notices").stream()
                .anyMatch(notice -> notice.hasNonNull("body_base64"));
    }

    private List<String> tablesHolding(String text) {
        String hex = HexFormat.of().formatHex(text.getBytes(UTF_8));
        return rig.core()
                .database()
                .read(sql -> sql
                        .fetch("select tablename::text from pg_tables where schemaname = 'wasl'")
                        .getValues(0, String.class)
                        .stream()
                        .filter(table -> !sql.fetch(
                                        "select from wasl." + table
                                                + " t where strpos(t::text, ?) + strpos(t::text, ?) > 0",
                                        text,
                                        hex)
                                .isEmpty())
                        .toList());
    }
}
