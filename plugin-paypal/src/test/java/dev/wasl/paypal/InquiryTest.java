package dev.wasl.paypal;

import static dev.wasl.paypal.Fixtures.CHECKOUT;
import static dev.wasl.paypal.Fixtures.NOT_FOUND;
import static dev.wasl.paypal.Fixtures.PRICE;
import static dev.wasl.paypal.Fixtures.REFERENCE;
import static dev.wasl.paypal.Fixtures.capture;
import static dev.wasl.paypal.Fixtures.dispute;
import static dev.wasl.paypal.Fixtures.order;
import static dev.wasl.paypal.Fixtures.refund;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.testkit.Findings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InquiryTest {
    private static final Fact.Charged CHARGE = new Fact.Charged("CAP1", PRICE);
    private static final String NO_DISPUTES = "{'items':[]}";
    private static final String ONE_DISPUTE = "{'items':[{'dispute_id':'PP-D-1'}]}";
    private static final String IN_THE_DISPUTE = "2027-01-06T00:00:00Z";

    private final Fixtures paypal = new Fixtures();

    @Test
    void anApprovalIsGivenOnlyForWaslsOwnCheckouts() {
        paypal.then(200, order("APPROVED", "")).then(200, order("APPROVED", ""));
        assertThat(facts(null)).containsExactly(new Fact.Approved("ORDER1", PRICE));
        assertThat(Findings.facts(
                        done(ask(new CheckoutKey("ORDER1", true, null), null)).findings()))
                .isEmpty();
    }

    @Test
    void aCompletedOrderIsOnlyWhatItsCaptureIs() {
        paypal.then(200, order("COMPLETED", capture("PENDING")))
                .then(200, order("COMPLETED", capture("DECLINED")))
                .then(200, order("COMPLETED", ""));
        assertThat(facts(null)).containsExactly(new Fact.Pending("CAP1"));
        assertThat(facts(null)).containsExactly(new Fact.FinalDecline("CAP1"));
        assertThat(facts(null)).isEmpty();
    }

    @Test
    void aBookedCaptureThatReadsPendingAgainIsStillACharge() {
        paypal.then(200, order("COMPLETED", capture("PENDING"))).then(200, NO_DISPUTES);
        assertThat(facts(null, CHARGE)).containsExactly(CHARGE);
    }

    @Test
    void aCaptureIsReadAloneWhenItsOrderIsGone() {
        paypal.then(404, NOT_FOUND).then(200, capture("REFUNDED")).then(200, NO_DISPUTES);
        assertThat(facts(null, CHARGE)).containsExactlyInAnyOrder(CHARGE, new Fact.RefundedTotal("CAP1", PRICE));
    }

    @Test
    void aHintedOrderCountsOnlyIfItCarriesTheReference() {
        paypal.then(200, order("APPROVED", "")).then(200, order("APPROVED", ""));
        assertThat(done(ask(new CheckoutKey(REFERENCE, false, null), "order:ORDER1"))
                        .findings())
                .hasSize(1);
        assertThat(done(ask(new CheckoutKey("W" + "4".repeat(26), false, null), "order:ORDER1"))
                        .findings())
                .isEmpty();
    }

    @Test
    void aReversalThatTheOrderDoesNotListIsReadByItsHint() {
        String order = order("COMPLETED", capture("PARTIALLY_REFUNDED"));
        String reversal = refund("R1", "-10.00", REFERENCE, IN_THE_DISPUTE);
        paypal.then(200, order).then(200, reversal).then(200, NO_DISPUTES);
        assertThat(facts("refund:R1")).containsExactly(CHARGE, refunded("R1", null, IN_THE_DISPUTE));

        paypal.then(200, order).then(200, reversal.replace("CAP1", "ANOTHER")).then(200, NO_DISPUTES);
        assertThat(facts("refund:R1")).containsExactly(CHARGE, new Fact.RefundedSome("CAP1"));
    }

    @ParameterizedTest
    @CsvSource({
        "INQUIRY, OPEN, NONE, WARNING", "INQUIRY, RESOLVED, RESOLVED_BUYER_FAVOUR, WARNING",
        "CHARGEBACK, UNDER_REVIEW, RESOLVED_SELLER_FAVOUR, OPEN", "CHARGEBACK, RESOLVED, SOMETHING_NEW, OPEN",
        "CHARGEBACK, RESOLVED, RESOLVED_BUYER_FAVOUR, LOST", "ARBITRATION, RESOLVED, RESOLVED_SELLER_FAVOUR, WON",
        "CHARGEBACK, RESOLVED, RESOLVED_WITH_PAYOUT, WON"
    })
    void aLossThatShowsAsADisputeAndARefundIsGivenOnce(
            String stage, String status, String outcome, Fact.DisputeStatus expected) {
        paypal.then(
                        200,
                        order(
                                "COMPLETED",
                                capture("PARTIALLY_REFUNDED"),
                                refund("R1", "10.00", REFERENCE, IN_THE_DISPUTE)))
                .then(200, ONE_DISPUTE)
                .then(200, dispute(stage, status, outcome));
        List<Fact> once = new ArrayList<>(List.of(
                CHARGE,
                new Fact.Disputed(
                        "PP-D-1", "CAP1", PRICE.withMinor(1000), expected, Instant.parse("2027-01-05T00:00:00Z"))));
        if (expected == Fact.DisputeStatus.WARNING) {
            once.add(refunded("R1", null, IN_THE_DISPUTE));
        }
        assertThat(facts(null)).isEqualTo(once);
    }

    @Test
    void refundsOfTheDisputedAmountCountIfTheyAreWaslsOrOutsideItsTime() {
        String before = "2027-01-04T00:00:00Z";
        String after = "2027-01-09T00:00:00Z";
        paypal.then(
                        200,
                        order(
                                "COMPLETED",
                                capture("PARTIALLY_REFUNDED"),
                                refund("R1", "10.00", REFERENCE, before),
                                refund("R2", "10.00", "wasl-re_1", IN_THE_DISPUTE),
                                refund("R3", "10.00", REFERENCE, after)))
                .then(200, ONE_DISPUTE)
                .then(200, dispute("CHARGEBACK", "RESOLVED", "RESOLVED_SELLER_FAVOUR"));
        assertThat(facts(null))
                .contains(
                        refunded("R1", null, before),
                        refunded("R2", "re_1", IN_THE_DISPUTE),
                        refunded("R3", null, after));
    }

    @Test
    void aHintedDisputeOfAnotherCaptureIsLeftOut() {
        paypal.then(200, order("COMPLETED", capture("COMPLETED")))
                .then(200, NO_DISPUTES)
                .then(200, dispute("CHARGEBACK", "OPEN", "NONE").replace("CAP1", "ANOTHER"));
        assertThat(facts("dispute:PP-D-1")).containsExactly(CHARGE);
    }

    @Test
    void disputesThatCannotBeListedAreNoAnswerUnlessTheAppLacksTheFeature() {
        String paid = order("COMPLETED", capture("COMPLETED"));
        String forbidden = "{'name':'NOT_AUTHORIZED'}";
        paypal.then(200, paid).then(500, "{}");
        assertThat(ask(CHECKOUT, null)).isInstanceOf(Outcome.Unknown.class);

        paypal.then(200, paid).then(403, forbidden);
        assertThat(facts(null)).containsExactly(CHARGE);

        paypal.then(200, paid).then(403, forbidden).then(403, forbidden);
        assertThat(ask(CHECKOUT, "dispute:PP-D-1"))
                .isInstanceOfSatisfying(
                        Outcome.Refused.class,
                        refused -> assertThat(refused.unauthorized()).isTrue());
    }

    private static Fact refunded(String id, String requestId, String at) {
        return new Fact.Refunded(
                id, "CAP1", PRICE.withMinor(1000), Fact.RefundStatus.SUCCEEDED, requestId, Instant.parse(at));
    }

    private List<Fact> facts(String hint, Fact.Charged... booked) {
        Inquiries.Answer answer = done(ask(CHECKOUT, hint, booked));
        assertThat(answer.evidence()).asString(UTF_8).doesNotContain("vault-token");
        return Findings.facts(answer.findings());
    }

    private Outcome<Inquiries.Answer> ask(CheckoutKey key, String hint, Fact.Charged... booked) {
        return new PayPalInquiries().ask(paypal.account, new Inquiries.Question(key, hint, List.of(booked)));
    }
}
