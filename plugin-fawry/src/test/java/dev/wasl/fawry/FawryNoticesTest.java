package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.FAWRY;
import static dev.wasl.fawry.Fixtures.KEY;
import static dev.wasl.fawry.Fixtures.NOW;
import static dev.wasl.fawry.Fixtures.PRICE;
import static dev.wasl.fawry.Fixtures.REFERENCE;
import static dev.wasl.fawry.Fixtures.SETTINGS;
import static dev.wasl.fawry.Fixtures.charged;
import static dev.wasl.fawry.Fixtures.order;
import static dev.wasl.fawry.Fixtures.posted;
import static dev.wasl.testkit.Findings.facts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.spi.notice.Signature;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FawryNoticesTest {
    private static final String SIGNED = "5000" + REFERENCE + "1255.001250.50PAIDPayAtFawry88";
    private static final String SIGNATURE = Signature.digestOf("SHA-256", SIGNED + KEY.reveal());

    @Test
    void aPaymentIsProvedWithoutItsFeeOrItsUnsignedTime() {
        Notice notice = posted(Json.write(order("messageSignature", SIGNATURE)));

        assertThat(verified(notice).findings()).containsExactly(Finding.of(REFERENCE, charged(null)));
        assertThat(FAWRY.claimedReferences(notice)).containsExactly(REFERENCE);
        assertThat(FAWRY.signature(posted(Json.write(order("messageSignature", SIGNATURE, "orderAmount", 1))))
                        .isMadeWith(KEY))
                .isFalse();
    }

    @Test
    void eachStatusHasItsFacts() {
        assertThat(read("orderStatus", "New")).isEmpty();
        assertThat(read("orderStatus", "AUTHORIZED")).containsExactly(new Fact.Pending("5000"));
        assertThat(read("orderStatus", "FAILED")).containsExactly(new Fact.Declined("5000"));
        assertThat(read("orderStatus", "EXPIRED")).containsExactly(new Fact.Closed());
        assertThat(read("orderStatus", "PARTIAL_REFUNDED"))
                .containsExactly(charged(null), new Fact.RefundedSome("5000"));
        assertThat(read("orderStatus", "REFUNDED"))
                .containsExactly(charged(null), new Fact.RefundedTotal("5000", PRICE));
    }

    @ParameterizedTest
    @CsvSource({"orderStatus, DELIVERED", "fawryRefNumber, /5000", "merchantRefNumber, ORDER-1"})
    void anythingElseIsAHint(String field, String value) {
        assertThat(read(field, value)).containsExactly(new Fact.Hint("5000"));
    }

    @ParameterizedTest
    @CsvSource({
        "fawryRefNumber, merchantRefNumber",
        "merchantRefNumber, paymentAmount",
        "paymentAmount, orderAmount",
        "orderStatus, paymentMethod",
        "paymentMethod, paymentRefrenceNumber"
    })
    void noCutOfTheSignedTextChangesTheCharge(String left, String right) {
        Map<String, Object> genuine =
                order("messageSignature", SIGNATURE, "paymentAmount", "1255.00", "orderAmount", "1250.50");
        String joined = genuine.get(left) + "" + genuine.get(right);
        Set<Finding> proved = new HashSet<>();
        for (int cut = 0; cut <= joined.length(); cut++) {
            Map<String, Object> recut = new HashMap<>(genuine);
            recut.putAll(Map.of(left, joined.substring(0, cut), right, joined.substring(cut)));
            proof(posted(Json.write(recut))).ifPresent(proved::add);
        }
        assertThat(proved).containsExactly(Finding.of(REFERENCE, charged(null)));
    }

    @Test
    void aRedirectIsNotCutIntoThePaymentOfAnotherOrder() {
        String victim = REFERENCE.replace('1', '2');
        Map<String, Object> redirect = Recipe.CHARGE_ANSWER.signed(
                Json.object(
                        "referenceNumber",
                        "5000",
                        "merchantRefNumber",
                        REFERENCE,
                        "paymentAmount",
                        1,
                        "orderAmount",
                        1,
                        "orderStatus",
                        "UNPAID",
                        "customerMail",
                        victim + "1255.001250.50PAIDPayAtFawry@example.com"),
                KEY);
        Map<String, Object> forged = order(
                "fawryRefNumber",
                "5000" + REFERENCE + "1.001.00UNPAID",
                "merchantRefNumber",
                victim,
                "paymentRefrenceNumber",
                "@example.com",
                "messageSignature",
                redirect.get("signature"));

        assertThat(facts(verified(posted(Json.write(forged))).findings()))
                .singleElement()
                .isInstanceOf(Fact.Hint.class);
    }

    @Test
    void theFirstVersionIsAHintAndGetsItsReply() {
        String signature = Signature.digestOf("MD5", KEY.reveal() + "1250.55000" + REFERENCE + "PAID")
                .toUpperCase(Locale.ROOT);
        String query = "MerchantRefNo=" + REFERENCE
                + "&FawryRefNo=5000&OrderStatus=PAID&Amount=1250.5&MessageSignature=" + signature;
        Reading reading = verified(new Notice(Map.of(), query, new byte[0], NOW));

        assertThat(reading.findings()).containsExactly(Finding.of(REFERENCE, new Fact.Hint("5000")));
        assertThat(reading.reply()).isEqualTo("SUCCESS");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{}",
                "not json",
                "{\"messageSignature\":\"0\",\"orderAmount\":1.004}",
                "{\"messageSignature\":\"0\",\"orderAmount\":1e999999}"
            })
    void whatCannotHaveBeenSignedIsMalformed(String body) {
        assertThatThrownBy(() -> FAWRY.signature(posted(body.getBytes(UTF_8)))).isInstanceOf(Malformed.class);
    }

    private static Optional<Finding> proof(Notice notice) {
        try {
            return FAWRY.read(notice, SETTINGS).findings().stream()
                    .filter(finding -> FAWRY.signature(notice).isMadeWith(KEY)
                            && !(finding.facts().get(0) instanceof Fact.Hint))
                    .findFirst();
        } catch (Malformed refused) {
            return Optional.empty();
        }
    }

    private static List<Fact> read(String field, String value) {
        return facts(verified(posted(Json.write(Recipe.NOTIFICATION.signed(order(field, value), KEY))))
                .findings());
    }

    private static Reading verified(Notice notice) {
        assertThat(FAWRY.signature(notice).isMadeWith(KEY)).isTrue();
        return FAWRY.read(notice, SETTINGS);
    }
}
