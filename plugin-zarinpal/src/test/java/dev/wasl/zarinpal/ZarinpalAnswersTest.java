package dev.wasl.zarinpal;

import static dev.wasl.testkit.Outcomes.done;
import static dev.wasl.zarinpal.Fixtures.AUTHORITY;
import static dev.wasl.zarinpal.Fixtures.CHECKOUT;
import static dev.wasl.zarinpal.Fixtures.PRICE;
import static dev.wasl.zarinpal.Fixtures.SECTION;
import static dev.wasl.zarinpal.Fixtures.WITH_REFUNDS;
import static dev.wasl.zarinpal.Fixtures.account;
import static dev.wasl.zarinpal.Fixtures.ask;
import static dev.wasl.zarinpal.Fixtures.confirm;
import static dev.wasl.zarinpal.Fixtures.facts;
import static dev.wasl.zarinpal.Fixtures.open;
import static dev.wasl.zarinpal.Fixtures.purchase;
import static dev.wasl.zarinpal.Fixtures.sent;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Money;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.ScriptedGateway;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZarinpalAnswersTest {
    private static final String VERIFIED_BEFORE =
            "{\"data\": {\"code\": 101, \"ref_id\": 55000000001, \"card_hash\": \"HASH\"}}";
    private static final String SESSION =
            "{\"data\": {\"Session\": [{\"id\": \"381\", \"amount\": %d, \"timeline\": {\"refund_amount\": 30000, \"refund_status\": \"%s\"}}]}}";
    private static final Fact.Charged CHARGE = new Fact.Charged(AUTHORITY, PRICE, null, "card", null);
    private final ScriptedGateway gateway = new ScriptedGateway();

    private static Object status(String status) {
        return Map.of("data", Map.of("code", 100, "status", status), "errors", List.of());
    }

    private static Object error(int code) {
        return Map.of("data", List.of(), "errors", Map.of("code", code));
    }

    private Outcome<Refunds.Receipt> refund(Map<String, Object> section, long minor) {
        return new ZarinpalRefunds()
                .refund(
                        account(gateway, section, true),
                        new Refunds.Request("re_1", AUTHORITY, PRICE.withMinor(minor), CHECKOUT, null, PRICE));
    }

    @ParameterizedTest
    @CsvSource({"50000050, IRR, amount", "999900, IRR, amount", "100000000100, IRR, amount", "50000000, EGP, currency"})
    void onlyWholeRialsWithinTheLimitsAreOffered(long minor, String currency, String field) {
        ZarinpalSettings settings = account(gateway, SECTION, true).settings();
        assertThatThrownBy(() -> new ZarinpalCheckouts().offer(settings, purchase(Money.of(minor, currency))))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith(field);
    }

    @Test
    void refundCredentialsComeTogetherAndNeverServeTheSandbox() {
        assertThatThrownBy(() ->
                        new Zarinpal().settings(new Settings(Map.of("merchant_id", "m", "terminal_id", "1"), true)))
                .hasMessageStartingWith("access_token is required");
        assertThat(new Zarinpal().settings(new Settings(WITH_REFUNDS, false)).terminal())
                .isNull();
    }

    @Test
    void aLiveMerchantTakesNoSandboxCheckout() {
        String sandbox = "S" + AUTHORITY.substring(1);
        gateway.then(200, Map.of("data", Map.of("code", 100, "authority", sandbox)));
        assertThat(open(gateway)).isInstanceOf(Outcome.Refused.class);
        assertThat(new ZarinpalInquiries()
                        .ask(
                                account(gateway, SECTION, true),
                                new Inquiries.Question(new CheckoutKey(sandbox, true, null), null)))
                .isInstanceOf(Outcome.Refused.class);
    }

    @Test
    void anInquiryNeverVerifiesAPaidCheckoutAndUsesTheStoredAuthority() {
        assertThat(facts(ask(gateway.then(200, status("PAID")), SECTION)))
                .containsExactly(new Fact.Approved(AUTHORITY, PRICE));
        assertThat(gateway.requests()).hasSize(1);
        assertThat(sent(gateway, 0).get("authority").text()).isEqualTo(AUTHORITY);
    }

    @Test
    void aVerifiedCheckoutIsAChargeOnlyOfTheAmountThatVerifies() {
        Outcome<Inquiries.Answer> answer =
                ask(gateway.then(200, status("VERIFIED")).then(200, VERIFIED_BEFORE), SECTION);
        assertThat(facts(answer)).containsExactly(CHARGE);
        assertThat(done(answer).evidence()).asString(UTF_8).doesNotContain("HASH");
        assertThat(ask(gateway.then(200, status("VERIFIED")).then(401, error(-50)), SECTION))
                .isEqualTo(new Outcome.Refused<>("Zarinpal answered -50"));
    }

    @Test
    void aReversalUndoesABookedChargeAndOtherwiseDeclines() {
        assertThat(facts(ask(gateway.then(200, status("REVERSED")), SECTION, CHARGE)))
                .containsExactly(CHARGE, new Fact.RefundedTotal(AUTHORITY, PRICE));
        assertThat(facts(ask(gateway.then(200, status("REVERSED")), SECTION)))
                .containsExactly(new Fact.FinalDecline(AUTHORITY));
    }

    @ParameterizedTest
    @CsvSource({
        "200, -50, Refused",
        "401, -10, TryLater",
        "200, -12, TryLater",
        "400, -52, Unknown",
        "400, -55, Unknown",
        "500, -50, Unknown",
        "400, -777, Unknown"
    })
    void aVerifyIsReadByItsCode(int status, int code, String outcome) {
        assertThat(confirm(gateway.then(status, error(code))).getClass().getSimpleName())
                .isEqualTo(outcome);
    }

    @Test
    void notPaidIsFinalOnlyIfTheStatusSaysSo() {
        assertThat(done(confirm(gateway.then(401, error(-51)).then(200, status("FAILED"))))
                        .status())
                .isEqualTo(Confirmations.Status.DECLINED);
        assertThat(confirm(gateway.then(401, error(-51)).then(200, status("PAID"))))
                .isInstanceOf(Outcome.Unknown.class);
        assertThat(confirm(gateway.then(403, "<h1>Forbidden</h1>"))).isInstanceOf(Outcome.Unknown.class);
    }

    @Test
    void aRefundOfAFractionOrWithoutCredentialsIsRefusedUnsent() {
        assertThat(List.of(
                        refund(WITH_REFUNDS, 3_000_050), refund(WITH_REFUNDS, 1_999_900), refund(SECTION, 3_000_000)))
                .hasOnlyElementsOfType(Outcome.Refused.class);
        assertThat(gateway.requests()).isEmpty();
    }

    @Test
    void aRefundGoesInRialsToTheSessionOfTheReceipt() {
        gateway.then(200, VERIFIED_BEFORE)
                .then(200, SESSION.formatted(500_000, ""))
                .then(200, "{\"data\": {\"AddRefund\": {\"id\": \"381\"}}}");
        assertThat(done(refund(WITH_REFUNDS, 3_000_000)))
                .isEqualTo(new Refunds.Receipt(Fact.RefundStatus.PENDING, null));
        assertThat(sent(gateway, 1).get("variables.reference_id").text()).isEqualTo("55000000001");
        assertThat(sent(gateway, 2).get("variables.session_id").text()).isEqualTo("381");
        assertThat(sent(gateway, 2).get("variables.amount").integer()).isEqualTo(30_000);
    }

    @Test
    void aFailedLookupSendsNoRefund() {
        gateway.then(200, VERIFIED_BEFORE).then(200, SESSION.formatted(499_999, ""));
        assertThat(refund(WITH_REFUNDS, 3_000_000)).isInstanceOf(Outcome.Refused.class);
        gateway.then(200, VERIFIED_BEFORE).then(502, "");
        assertThat(refund(WITH_REFUNDS, 3_000_000)).isInstanceOf(Outcome.TryLater.class);
    }

    @Test
    void onlyARefundThatSucceededIsCounted() {
        Map.of(
                        "SUCCESS",
                        List.of(CHARGE, new Fact.RefundedTotal(AUTHORITY, PRICE.withMinor(3_000_000))),
                        "PENDING",
                        List.of(CHARGE),
                        "FAILED",
                        List.of(CHARGE),
                        "OTHER",
                        List.of(CHARGE, new Fact.RefundedSome(AUTHORITY)))
                .forEach((word, expected) -> {
                    gateway.then(200, status("VERIFIED"))
                            .then(200, VERIFIED_BEFORE)
                            .then(200, SESSION.formatted(500_000, word));
                    assertThat(facts(ask(gateway, WITH_REFUNDS, CHARGE)))
                            .as(word)
                            .isEqualTo(expected);
                });
    }

    @Test
    void aBadTokenHidesNoNewChargeAndVouchesForNoRefunds() {
        gateway.then(200, status("VERIFIED")).then(200, VERIFIED_BEFORE).then(401, "{}");
        assertThat(facts(ask(gateway, WITH_REFUNDS))).containsExactly(CHARGE);
        gateway.then(200, status("VERIFIED")).then(200, VERIFIED_BEFORE).then(401, "{}");
        assertThat(ask(gateway, WITH_REFUNDS, CHARGE)).isInstanceOf(Outcome.Refused.class);
    }
}
