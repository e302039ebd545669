package dev.wasl.paymob;

import static dev.wasl.paymob.Fixtures.CHARGED;
import static dev.wasl.paymob.Fixtures.KEY;
import static dev.wasl.paymob.Fixtures.PAYMOB;
import static dev.wasl.paymob.Fixtures.REFERENCE;
import static dev.wasl.paymob.Fixtures.callback;
import static dev.wasl.paymob.Fixtures.hmac;
import static dev.wasl.paymob.Fixtures.notice;
import static dev.wasl.paymob.Fixtures.sale;
import static dev.wasl.paymob.Fixtures.settings;
import static dev.wasl.testkit.Findings.facts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PaymobNoticesTest {
    private static final Fact HINT = new Fact.Hint("9001");

    @Test
    void aSaleIsProvedOnItsOrderIdAndItsReferenceIsOnlyALead() {
        String signed =
                "250502027-07-01T12:00:00.000000EGPfalsefalse900111falsefalsefalsefalsefalsefalse500577false4242Visacardtrue";
        Notice notice = callback("TRANSACTION", sale(), hmac(signed));

        assertThat(verified(notice).findings())
                .containsExactly(Finding.of("5005", CHARGED).withLead(REFERENCE));
        assertThat(PAYMOB.claimedReferences(notice)).containsExactly("5005");
        assertThat(PAYMOB.scopeOf(notice)).contains("11");
    }

    @Test
    void pendingAndDeclinedAttemptsAreProved() {
        assertThat(read(sale("success", false, "pending", true))).containsExactly(new Fact.Pending("9001"));
        assertThat(read(sale("success", false))).containsExactly(new Fact.Declined("9001"));
    }

    @ParameterizedTest
    @CsvSource({
        "is_auth, true",
        "is_refunded, true",
        "is_voided, true",
        "has_parent_transaction, true",
        "integration_id, 33",
        "created_at, 2027-13-01T12:00:00",
        "created_at, 027-07-01T12:00:00",
        "pending, fals",
        "amount_cents, 0",
        "currency, 0EGP"
    })
    void anythingElseIsAHint(String field, String value) {
        assertThat(read(sale(field, value))).containsExactly(HINT);
    }

    @Test
    void noCutOfTheSignedTextChangesTheCharge() {
        PaymobSettings settings = settings("owner", 77);
        PaymobTransaction genuine = new PaymobTransaction(Json.parse(Json.write(sale())));
        List<String> fields = PaymobTransaction.SIGNED;
        for (int field = 1; field < fields.size(); field++) {
            String joined = genuine.text(fields.get(field - 1)) + genuine.text(fields.get(field));
            for (int cut = 1; cut < joined.length(); cut++) {
                Map<String, Object> recut = sale();
                put(recut, fields.get(field - 1), joined.substring(0, cut));
                put(recut, fields.get(field), joined.substring(cut));
                Notice notice = callback("TRANSACTION", recut, hmac(sale()));

                assertThat(PAYMOB.signature(notice).isMadeWith(KEY)).isTrue();
                Finding finding = PAYMOB.read(notice, settings).findings().get(0);
                if (!(finding.facts().get(0) instanceof Fact.Hint)) {
                    assertThat(finding).isEqualTo(Finding.of("5005", CHARGED).withLead(REFERENCE));
                }
            }
        }
    }

    @Test
    void anIntegrationIdThatEndsAnotherProvesNothing() {
        PaymobSettings settings = settings("integrations", Json.object("card", 11, "kiosk", 111));
        assertThat(facts(PAYMOB.read(callback("TRANSACTION", sale(), hmac(sale())), settings)
                        .findings()))
                .containsExactly(HINT);
    }

    @Test
    void anAbsentFlagVerifiesEitherWayAndIsAHint() {
        Map<String, Object> sale = sale();
        sale.remove("is_3d_secure");
        for (String rendering : List.of("false", "")) {
            Notice notice = callback("TRANSACTION", sale, hmac(sale("is_3d_secure", rendering)));
            assertThat(facts(verified(notice).findings())).containsExactly(HINT);
        }
    }

    @Test
    void renamingTheTypeGainsNothing() {
        for (String type : List.of("TOKEN", "DELIVERY_STATUS")) {
            assertThat(PAYMOB.signature(callback(type, sale(), hmac(sale()))).isMadeWith(KEY))
                    .isFalse();
        }
        assertThat(facts(verified(callback("NEW_KIND", sale(), hmac(sale()))).findings()))
                .containsExactly(HINT);
    }

    @Test
    void whatOpensACheckoutIsMaskedAndTheRestStillVerifies() {
        Map<String, Object> decline = sale(
                "success",
                false,
                "client_secret",
                "hidden-1",
                "payment_keys",
                List.of(Map.of("key", "hidden-2")),
                "data",
                Map.of("redirect_url", "/status?payment_token=hidden-3&kept=1", "url", "/?clientSecret=hidden-4"));
        Reading reading = verified(callback("TRANSACTION", decline, hmac(decline)));

        assertThat(reading.redactedBody()).asString(UTF_8).contains("&kept=1").doesNotContain("hidden");
        assertThat(verified(notice("hmac=" + hmac(decline), reading.redactedBody()))
                        .findings())
                .isEqualTo(reading.findings());
        assertThat(verified(callback("TRANSACTION", sale(), hmac(sale()))).redactedBody())
                .isNull();
    }

    @Test
    void aCardTokenIsNotStored() {
        Map<String, Object> card =
                Json.object("id", 3, "token", "card-token", "card_subtype", "Visa", "order_id", "5005");
        Reading reading = verified(callback("TOKEN", card, hmac("Visa35005card-token")));

        assertThat(reading.findings()).isEmpty();
        assertThat(new String(reading.redactedBody(), UTF_8)).contains("5005").doesNotContain("card-token");
    }

    @Test
    void otherCallbacksAreAcknowledgedAndAnIntentionsIsAHint() {
        Map<String, Object> delivery = Json.object(
                "order_id",
                5005,
                "order_delivery_status",
                "Delivered",
                "merchant_id",
                8,
                "merchant_name",
                "Shop",
                "updated_at",
                "today");
        Map<String, Object> subscription = Json.object(
                "trigger_type", "suspended", "subscription_data", Map.of("id", 41), "hmac", hmac("suspendedfor41"));
        Map<String, Object> intention = Json.object(
                "intention",
                Map.of("id", "pi_test_1", "intention_detail", Map.of("amount", 1050, "currency", "EGP")),
                "transaction",
                sale(),
                "hmac",
                hmac("10.50pi_test_1"));

        assertThat(List.of(
                        callback("DELIVERY_STATUS", delivery, hmac("5005Delivered8Shoptoday")),
                        notice("", Json.write(subscription))))
                .allSatisfy(notice -> assertThat(verified(notice).findings()).isEmpty());
        assertThat(verified(notice("", Json.write(intention))).findings()).containsExactly(Finding.of("5005", HINT));
    }

    @Test
    void aSplitPaymentCountsOnlyThePartsThatVerify() {
        List<Object> parts =
                List.of(sale("id", 9002, "hmac", hmac(sale())), sale("hmac", hmac(sale())), sale("id", 9003));
        Notice split = notice("", Json.write(Json.object("order_id", 6006, "transactions", parts)));

        assertThat(verified(split).findings())
                .containsExactly(Finding.of("5005", CHARGED).withLead(REFERENCE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "[]", "{}", "not json", "{\"obj\":{}}", "{\"transactions\":[]}", "{\"intention\":{}}"})
    void whatHasNoSignatureIsMalformed(String body) {
        assertThatThrownBy(() -> PAYMOB.signature(notice("", body.getBytes(UTF_8))))
                .isInstanceOf(Malformed.class);
    }

    @ParameterizedTest
    @CsvSource({"region, mars", "owner, me", "secret_key, egy_sk_live_one", "public_key, pk_live_one"})
    void badSettingsAreNamed(String key, String value) {
        assertThatThrownBy(() -> settings(key, value))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(key)
                .hasMessageNotContaining("_one");
    }

    private static List<Fact> read(Map<String, Object> transaction) {
        return facts(verified(callback("TRANSACTION", transaction, hmac(transaction)))
                .findings());
    }

    private static Reading verified(Notice notice) {
        assertThat(PAYMOB.signature(notice).isMadeWith(KEY)).isTrue();
        return PAYMOB.read(notice, settings());
    }

    @SuppressWarnings("unchecked")
    private static void put(Map<String, Object> object, String path, String value) {
        String[] names = path.split("\\.", 2);
        (names.length == 1 ? object : (Map<String, Object>) object.get(names[0])).put(names[names.length - 1], value);
    }
}
