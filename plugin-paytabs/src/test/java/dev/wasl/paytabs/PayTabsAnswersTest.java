package dev.wasl.paytabs;

import static dev.wasl.paytabs.Fixtures.ACCOUNT;
import static dev.wasl.paytabs.Fixtures.CHECKOUT;
import static dev.wasl.paytabs.Fixtures.KEY;
import static dev.wasl.paytabs.Fixtures.PRICE;
import static dev.wasl.paytabs.Fixtures.TOKEN;
import static dev.wasl.paytabs.Fixtures.account;
import static dev.wasl.paytabs.Fixtures.open;
import static dev.wasl.paytabs.Fixtures.refund;
import static dev.wasl.paytabs.Fixtures.signed;
import static dev.wasl.paytabs.Fixtures.transaction;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PayTabsAnswersTest {
    private static final PayTabsSettings LIVE = new PayTabsSettings(TestAccount.BASE_URL, true, 20002, List.of(KEY));
    private static final Fact.Charged CHARGE = new Fact.Charged("TST1", PRICE);
    private final ScriptedGateway gateway = new ScriptedGateway();

    private List<Fact> ask(String hint, Fact.Charged... booked) {
        Inquiries.Answer answer = done(
                new PayTabsInquiries().ask(account(gateway), new Inquiries.Question(CHECKOUT, hint, List.of(booked))));
        assertThat(answer.evidence()).asString(UTF_8).doesNotContain(TOKEN);
        return Findings.facts(answer.findings());
    }

    private List<Fact> cart(Object... transactions) {
        gateway.then(200, List.of(transactions));
        return ask(null);
    }

    private static Object followUp(String type) {
        return transaction("TST2", type, "A", "previous_tran_ref", "TST1");
    }

    @Test
    void aPageIsAskedForWithThreeDecimalsAndRefusedIfRounded() {
        gateway.then(
                200, transaction("TST1", "Sale", "", "redirect_url", TestAccount.BASE_URL, "cart_amount", "12.51"));
        assertThat(open(account(gateway), PRICE)).isInstanceOf(Outcome.Refused.class);
        assertThat(gateway.requests().get(0).body())
                .asString(UTF_8)
                .contains(
                        "\"cart_amount\":12.505,", "\"profile_id\":20002,", "\"paypage_ttl\":11,", "[\"creditcard\"]");
    }

    @Test
    void aLiveMerchantTakesNoTestTransaction() {
        gateway.then(200, transaction("TST1", "Sale", "", "redirect_url", TestAccount.BASE_URL));
        assertThat(open(gateway.account(LIVE, Instant.EPOCH), PRICE)).isInstanceOf(Outcome.Refused.class);
        assertThatThrownBy(() -> new PayTabs().read(signed(transaction("TST1", "Sale", "A")), LIVE))
                .hasMessageContaining("test transaction");
    }

    @ParameterizedTest
    @CsvSource({"profile_id, 20003", "tran_type, Payout", "tran_total, 12.5055"})
    void anUnreadableNoticeIsStoredWithoutItsToken(String field, String value) {
        assertThatThrownBy(() -> ACCOUNT.receive(signed(transaction("TST1", "Sale", "A", field, value))))
                .isInstanceOfSatisfying(
                        Malformed.class,
                        e -> assertThat(e.redactedBody().orElseThrow())
                                .asString(UTF_8)
                                .contains("TST1")
                                .doesNotContain(TOKEN));
    }

    @Test
    void aChargeIsWhatWasTakenAndNotWhatWasAsked() {
        assertThat(cart(transaction("TST1", "Sale", "A", "tran_total", "11.000")))
                .containsExactly(new Fact.Charged("TST1", PRICE.withMinor(11_000)));
    }

    @Test
    void aHoldIsOpenUntilItIsCapturedOrReleased() {
        Object hold = transaction("TST1", "Auth", "A");
        assertThat(cart(hold)).containsExactly(held(Fact.HoldStatus.OPEN));
        Object extension = transaction("TST3", "AuthExt", "A", "previous_tran_ref", "TST1");
        assertThat(cart(hold, extension)).containsExactly(held(Fact.HoldStatus.OPEN));
        assertThat(cart(hold, transaction("TST2", "Void", "A", "previous_tran_ref", "TST1", "cart_amount", "1.000")))
                .containsExactly(held(Fact.HoldStatus.OPEN));
        assertThat(cart(followUp("Capture"), hold))
                .containsExactly(new Fact.Charged("TST2", PRICE), held(Fact.HoldStatus.CAPTURED));
        assertThat(cart(hold, extension, followUp("Release")))
                .containsExactly(held(Fact.HoldStatus.RELEASED), new Fact.FinalDecline("TST1"));
    }

    @Test
    void aCashReferenceIsPaidUnderANewIdOrExpires() {
        assertThat(cart(transaction("TST1", "Payment Request", "P"), followUp("Sale")))
                .containsExactly(new Fact.Charged("TST2", PRICE));
        assertThat(cart(transaction("TST1", "Payment Request", "X")))
                .containsExactly(new Fact.Declined("TST1"), new Fact.Closed());
    }

    @Test
    void onlyThePagesOwnDeclineIsFinal() {
        assertThat(cart(transaction("TST1", "Sale", "D"))).containsExactly(new Fact.FinalDecline("TST1"));
        assertThat(cart(transaction("TST1", "Sale", "P", "tran_currency", ""), transaction("TST2", "Sale", "D")))
                .containsExactly(new Fact.Declined("TST2"));
        assertThat(cart(transaction("TST1", "Sale", "D"), transaction("TST2", "Sale", "H")))
                .containsExactly(new Fact.Declined("TST1"), new Fact.Pending("TST2"));
    }

    @Test
    void aFollowUpLabelledAsASaleIsNoSecondCharge() {
        assertThatThrownBy(() -> cart(transaction("TST1", "Sale", "A"), followUp("Sale")))
                .isInstanceOf(Malformed.class);
    }

    @Test
    void aVoidReturnsACharge() {
        gateway.then(200, List.of(transaction("TST1", "Sale", "V")));
        assertThat(ask(null, CHARGE)).containsExactly(CHARGE, new Fact.RefundedTotal("TST1", PRICE));
        assertThat(cart(transaction("TST1", "Sale", "A"), followUp("Void")))
                .containsExactly(
                        CHARGE, new Fact.Refunded("TST2", "TST1", PRICE, Fact.RefundStatus.SUCCEEDED, null, null));
    }

    @Test
    void aHintedTransactionCountsOnlyIfItIsThisCarts() {
        gateway.then(200, List.of())
                .then(400, Map.of("code", 113))
                .then(200, transaction("TST9", "Sale", "A", "cart_id", "A-8"));
        assertThat(ask("TST9")).isEmpty();
        gateway.then(200, List.of(transaction("TST1", "Auth", "A")))
                .then(200, transaction("TST2", "Capture", "A", "previous_tran_ref", "TST1", "cart_id", "its-own"));
        assertThat(ask("TST2")).containsExactly(held(Fact.HoldStatus.CAPTURED), new Fact.Charged("TST2", PRICE));
    }

    @ParameterizedTest
    @CsvSource({"A, SUCCEEDED", "P, PENDING", "D, FAILED"})
    void aRefundHasItsOwnId(String status, Fact.RefundStatus expected) {
        assertThat(done(refund(gateway.then(200, transaction("TST2", "Refund", status)))))
                .isEqualTo(new Refunds.Receipt(expected, "TST2"));
    }

    @Test
    void aRefundWithoutAClearResultIsUnknown() {
        for (Object answer : List.of(
                transaction("TST2", "Refund", "E"),
                transaction("TST1", "Sale", "A"),
                transaction("TST2", "Refund", "A", "cart_amount", "12.50"),
                Map.of("code", 999, "message", "Timed out"))) {
            assertThat(refund(gateway.then(200, answer))).as("%s", answer).isInstanceOf(Outcome.Unknown.class);
        }
    }

    private static Fact held(Fact.HoldStatus status) {
        return new Fact.Authorized("TST1", PRICE, status);
    }
}
