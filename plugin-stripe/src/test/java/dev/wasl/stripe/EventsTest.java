package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.LIVE;
import static dev.wasl.stripe.Fixtures.METADATA;
import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.STRIPE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.dispute;
import static dev.wasl.stripe.Fixtures.event;
import static dev.wasl.stripe.Fixtures.foreignRefund;
import static dev.wasl.stripe.Fixtures.intent;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.refund;
import static dev.wasl.stripe.Fixtures.session;
import static dev.wasl.stripe.Fixtures.settings;
import static dev.wasl.stripe.Fixtures.unsigned;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventsTest {
    private static final List<String> SESSION = List.of(REFERENCE, "cs_1", "pi_1");
    private static final Fact CHARGED = new Fact.Charged("pi_1", PRICE, NOW, null, null);
    private static final String PAID = event("checkout.session.completed", session("complete", "paid", "'pi_1'"));

    @Test
    void aSessionAndItsIntentAreOneCharge() {
        assertThat(read(PAID)).containsExactly(Finding.of(SESSION, List.of(CHARGED)));
        assertThat(read(event("payment_intent.succeeded", intent("succeeded", "," + METADATA))))
                .containsExactly(Finding.of(List.of(REFERENCE, "pi_1"), List.of(CHARGED)));
    }

    @Test
    void aDelayedMethodIsPendingUntilStripeDecides() {
        String unpaid = session("complete", "unpaid", "'pi_1'");

        assertThat(facts("checkout.session.completed", unpaid)).containsExactly(new Fact.Pending("pi_1"));
        assertThat(facts("checkout.session.async_payment_failed", unpaid)).containsExactly(new Fact.Declined("pi_1"));
        assertThat(facts("checkout.session.async_payment_succeeded", session("complete", "paid", "'pi_1'")))
                .containsExactly(CHARGED);
    }

    @Test
    void anAuthorisationIsNoCharge() {
        assertThat(facts("payment_intent.amount_capturable_updated", intent("requires_capture", "")))
                .map(fact -> fact.getClass().getSimpleName())
                .containsExactly("Authorized", "Hint");
        assertThat(facts("payment_intent.canceled", intent("canceled", ",'latest_charge':'ch_1'")))
                .containsExactly(new Fact.Declined("pi_1"), new Fact.Closed());
    }

    @Test
    void anExpiredSessionIsClosed() {
        assertThat(read(event("checkout.session.expired", session("expired", "unpaid", "null"))))
                .containsExactly(Finding.of(List.of(REFERENCE, "cs_1"), List.of(new Fact.Closed())));
    }

    @Test
    void ignoresWhatIsNotTheMerchantsOneOffPayment() {
        assertThat(read(PAID.replace("'payment'", "'subscription'"))).isEmpty();
        assertThat(read(PAID.replace("'livemode'", "'account':'acct_1','livemode'")))
                .isEmpty();
        assertThat(read(event("customer.created", "{'id':'cus_1'}"))).isEmpty();
    }

    @Test
    void aFreeSessionChargesNothing() {
        assertThat(facts("checkout.session.completed", session("complete", "no_payment_required", "null")))
                .containsExactly(new Fact.NothingCharged());
        assertThat(read(PAID.replace("2500", "0")).get(0).facts()).containsExactly(new Fact.NothingCharged());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            2025-02-24.acacia | ,'reason':null                                      | Hint
            2020-03-02        | ,'destination_details':{'card':{'type':'refund'}}   | Hint
            2020-03-02        | ,'metadata':{'wasl_refund':'ref_1'}                 | Refunded
            2020-03-02        | ,'reason':'expired_uncaptured_charge'               |
            2025-03-31.basil  | ,'destination_details':{'card':{'type':'refund'}}   | Refunded
            2025-03-31.basil  | ,'destination_details':{'card':{'type':'reversal'}} | Hint
            2026-07-29.dahlia | ,'balance_transaction':null                         | Hint
            """)
    void aRefundThatMayBeAReleasedHoldIsOnlyAHint(String version, String more, String expected) {
        String event = event("refund.created", foreignRefund("re_1", 4000, more))
                .replace("'livemode'", "'api_version':'" + version + "','livemode'");

        assertThat(read(event))
                .flatMap(Finding::facts)
                .map(fact -> fact.getClass().getSimpleName())
                .isEqualTo(expected == null ? List.of() : List.of(expected));
    }

    @Test
    void masksTheSecretOfAnIntentThatCanStillBePaidAndNothingElse() {
        String secret = ",'client_secret' : 'pi_1_secret_x','next_action':{'url':'/?s=pi_1_secret_x'},'name':'شاي'";
        String payable = event("payment_intent.payment_failed", intent("requires_payment_method", secret));
        byte[] masked = json(payable.replace("pi_1_secret_x", "[secret]"));

        assertThat(stored(payable)).isEqualTo(masked);
        assertThat(stored(payable.replace("payment_failed", "created"))).isNotNull();
        assertThat(stored(event("payment_intent.processing", intent("processing", ",'client_secret':null"))))
                .isNull();
        assertThat(stored(event("payment_intent.succeeded", intent("succeeded", secret))))
                .isNull();
        for (String unreadable : List.of(payable.replace("false", "true"), payable + "}")) {
            assertThatThrownBy(() -> read(unreadable))
                    .isInstanceOfSatisfying(
                            Malformed.class,
                            e -> assertThat(e.redactedBody().orElseThrow())
                                    .isEqualTo(json(unreadable.replace("pi_1_secret_x", "[secret]"))));
        }
    }

    private static byte[] stored(String event) {
        return STRIPE.read(unsigned(json(event)), TEST).redactedBody();
    }

    @Test
    void metadataThatIsNotWaslsNamesNothing() {
        assertThat(read(PAID.replace(REFERENCE, "cs_other")).get(0).references())
                .containsExactly("cs_1", "pi_1");
    }

    @ParameterizedTest
    @CsvSource({
        "refund.created,pending,PENDING",
        "refund.updated,requires_action,PENDING",
        "refund.updated,succeeded,SUCCEEDED",
        "refund.failed,failed,FAILED",
        "charge.refund.updated,canceled,FAILED"
    })
    void readsARefund(String type, String status, Fact.RefundStatus expected) {
        assertThat(read(event(type, refund("re_1", status))))
                .containsExactly(Finding.of(
                        "pi_1", new Fact.Refunded("re_1", "pi_1", PRICE.withMinor(500), expected, "ref_1", null)));
    }

    @Test
    void aRefundedChargeIsOnlyAHint() {
        assertThat(facts(
                        "charge.refunded",
                        "{'id':'ch_1','payment_intent':'pi_1','amount_refunded':500,'currency':'usd'}"))
                .containsExactly(new Fact.Hint("pi_1"));
    }

    @ParameterizedTest
    @CsvSource({
        "warning_needs_response,0,WARNING",
        "warning_closed,0,WARNING",
        "needs_response,-2500,OPEN",
        "appeal_under_review,-2500,OPEN",
        "lost,-2500,LOST",
        "won,0,WON",
        "prevented,0,WARNING",
        "prevented,-2500,LOST",
        "something_new,0,WARNING",
        "something_new,-2500,OPEN"
    })
    void readsADispute(String status, long moved, Fact.DisputeStatus expected) {
        assertThat(facts("charge.dispute.updated", dispute(status, moved)))
                .containsExactly(new Fact.Disputed("du_1", "pi_1", PRICE, expected, null));
    }

    @Test
    void keepsTestMoneyFromLiveMoney() {
        assertThat(STRIPE.read(unsigned(json(PAID)), LIVE).findings()).isEmpty();
        assertThatThrownBy(() -> read(PAID.replace("false", "true")))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("live event");
        assertThat(read(PAID.replace("'livemode':false,", ""))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"sk_test_x,true", "rk_test_x,true", "sk_live_x,false", "rk_live_x,false"})
    void refusesAKeyOfTheOtherMode(String key, boolean live) {
        assertThatThrownBy(() -> settings(key, live))
                .isInstanceOf(InvalidField.class)
                .hasMessageStartingWith("secret_key")
                .hasMessageNotContaining(key);
        assertThat(settings(key, !live).secretKey().reveal()).isEqualTo(key);
        assertThat(settings("other-spelling", live).live()).isEqualTo(live);
    }

    @Test
    void saysWhyAnEventCannotBeRead() {
        assertThatThrownBy(() ->
                        read("{'object':'v2.core.event','type':'v1.refund.failed','created':'2027-01-10T12:00:00Z'}"))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("snapshot endpoint");
        assertThatThrownBy(() -> read(PAID.replace("'pi_1'", "null")))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("payment_intent");
        assertThatThrownBy(() -> read(PAID.replace("2500", "25.5")))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("amount_total");
    }

    private static List<Finding> read(String event) {
        return STRIPE.read(unsigned(json(event)), TEST).findings();
    }

    private static List<Fact> facts(String type, String resource) {
        return read(event(type, resource)).get(0).facts();
    }
}
