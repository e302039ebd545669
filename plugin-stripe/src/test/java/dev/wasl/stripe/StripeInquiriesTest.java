package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.dispute;
import static dev.wasl.stripe.Fixtures.foreignRefund;
import static dev.wasl.stripe.Fixtures.intent;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.refund;
import static dev.wasl.stripe.Fixtures.session;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.ScriptedGateway;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StripeInquiriesTest {
    private static final CheckoutKey OURS = new CheckoutKey(REFERENCE, false, "cs_1");
    private static final Fact CHARGED = new Fact.Charged("pi_1", PRICE);
    private static final String EMPTY = "{'object':'list','data':[],'has_more':false}";
    private static final String MISSING = "{'error':{'type':'invalid_request_error','code':'resource_missing'}}";
    private final ScriptedGateway gateway = new ScriptedGateway();

    @Test
    void oneRequestIsEnoughWhenTheChargeIsExpanded() {
        String charge = "{'id':'ch_1','created':1700000000,'disputed':false,'amount_refunded':0,"
                + "'payment_method_details':{'type':'card','card':{'last4':'4242'}},'refunds':{'data':["
                + refund("re_1", "failed") + "]}}";
        gateway.then(
                200,
                json(session(
                        "complete",
                        "paid",
                        intent("succeeded", ",'client_secret':'pi_1_secret_x','latest_charge':" + charge))));

        Inquiries.Answer answer = done(ask(OURS, "pi_1"));

        assertThat(answer.findings())
                .containsExactly(Finding.of(
                        List.of(REFERENCE, "cs_1", "pi_1"),
                        List.of(
                                new Fact.Charged("pi_1", PRICE, Instant.ofEpochSecond(1700000000), "card", "4242"),
                                refunded("re_1", Fact.RefundStatus.FAILED))));
        assertThat(answer.evidence()).asString(UTF_8).contains("re_1").doesNotContain("pi_1_secret_x");
    }

    @Test
    void otherwiseListsEveryPageOfRefundsAndDisputes() {
        gateway.then(200, json(session("complete", "paid", "'pi_1'")))
                .then(200, json("{'has_more':true,'data':[" + refund("re_2", "succeeded") + "]}"))
                .then(200, json("{'data':[" + refund("re_1", "succeeded") + "]}"))
                .then(200, json("{'data':[" + dispute("lost", -2500) + "]}"));

        assertThat(facts(OURS))
                .containsExactly(
                        CHARGED,
                        refunded("re_2", Fact.RefundStatus.SUCCEEDED),
                        refunded("re_1", Fact.RefundStatus.SUCCEEDED),
                        new Fact.Disputed("du_1", "pi_1", PRICE, Fact.DisputeStatus.LOST, null));
        assertThat(gateway.requests().get(2).url())
                .hasPath("/v1/refunds")
                .hasParameter("starting_after", "re_2")
                .hasParameter("payment_intent", "pi_1");
    }

    @Test
    void givesNoChargeWithoutItsRefunds() {
        gateway.then(200, json(session("complete", "paid", "'pi_1'"))).then(500, "{}");

        assertThat(ask(OURS, null)).isInstanceOf(Outcome.Unknown.class);
    }

    @Test
    void theIntentTellsAFailedDelayedPaymentFromAPendingOne() {
        gateway.then(200, json(session("complete", "unpaid", intent("processing", ""))))
                .then(200, json(session("complete", "unpaid", "'pi_1'")))
                .then(200, json(intent("requires_payment_method", "")));

        assertThat(facts(OURS)).containsExactly(new Fact.Pending("pi_1"));
        assertThat(facts(OURS)).containsExactly(new Fact.Declined("pi_1"));
    }

    @Test
    void anOpenSessionHasNoFactsAndAnExpiredOneIsClosed() {
        gateway.then(200, json(session("open", "unpaid", "null")))
                .then(200, json(session("expired", "unpaid", "null")));

        assertThat(facts(OURS)).isEmpty();
        assertThat(facts(OURS)).containsExactly(new Fact.Closed());
    }

    @Test
    void tracksAnIntent() {
        gateway.then(200, json(intent("succeeded", ""))).then(200, json(EMPTY)).then(200, json(EMPTY));

        assertThat(facts(new CheckoutKey("pi_1", true, null))).containsExactly(CHARGED);
        assertThat(gateway.requests().get(0)).hasToString("GET /v1/payment_intents/pi_1");
    }

    @Test
    void aStrangersTransactionIsNotTiedToTheCheckout() {
        gateway.then(404, json(MISSING))
                .then(200, json(intent("succeeded", "")))
                .then(200, json(EMPTY))
                .then(200, json(EMPTY));

        assertThat(done(ask(OURS, "pi_1")).findings()).containsExactly(Finding.of("pi_1", CHARGED));
    }

    @Test
    void aReferenceStaysInItsSegmentOfThePath() {
        gateway.then(404, json(MISSING));

        assertThat(done(ask(new CheckoutKey("cs_1/expire?x=", true, null), null))
                        .findings())
                .isEmpty();
        assertThat(gateway.requests().get(0).url().getRawPath())
                .isEqualTo("/v1/checkout/sessions/cs_1%2Fexpire%3Fx%3D");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            404 | <h1>Not Found</h1>
            404 | ""
            404 | {}
            404 | {'error':{'type':'invalid_request_error','message':'Unrecognized request URL'}}
            200 | ""
            200 | {}
            200 | []
            200 | {'id':'cs_1','data':'none'}
            200 | {'data':[],'has_more':true}
            """)
    void onlyStripesOwnWordsAreAnAnswer(int status, String body) {
        String paid = session("complete", "paid", "'pi_1'");
        gateway.then(status, json(body));
        assertThat(ask(OURS, null)).as("the session").isNotInstanceOf(Outcome.Done.class);
        gateway.then(200, json(paid)).then(status, json(body));
        assertThat(ask(OURS, null)).as("its refunds").isNotInstanceOf(Outcome.Done.class);
        gateway.then(200, json(paid)).then(200, json(EMPTY)).then(status, json(body));
        assertThat(ask(OURS, null)).as("its disputes").isNotInstanceOf(Outcome.Done.class);
        gateway.then(status, json(body)).then(status, json(body));
        assertThat(new StripeInquiries().checkCredentials(gateway.account(TEST, NOW)))
                .isNotInstanceOf(Outcome.Done.class);
        assertThat(new StripeReports().page(gateway.account(TEST, NOW), new Reports.Request(NOW, NOW, null)))
                .isNotInstanceOf(Outcome.Done.class);
    }

    @Test
    void whatBelongsToAKnownSessionCannotBeMissing() {
        gateway.then(200, json(session("complete", "paid", "'pi_1'"))).then(404, json(MISSING));
        gateway.then(200, json(session("complete", "unpaid", "'pi_1'"))).then(404, json(MISSING));

        assertThat(ask(OURS, null)).isNotInstanceOf(Outcome.Done.class);
        assertThat(ask(OURS, null)).isNotInstanceOf(Outcome.Done.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            open     | requires_action         | ,'next_action':{'type':'use_stripe_sdk'}       | ""
            open     | requires_action         | ,'next_action':{'type':'oxxo_display_details'} | Pending
            open     | requires_payment_method | ""                                             | ""
            complete | requires_action         | ""                                             | Pending
            complete | requires_capture        | ""                                             | Authorized Hint
            complete | canceled                | ,'latest_charge':'ch_1'                        | Declined Closed
            expired  | processing              | ""                                             | Pending
            expired  | requires_payment_method | ,'latest_charge':'ch_1'                        | Declined Closed
            """)
    void isPendingExactlyWhileAnAttemptIsUnderWay(String session, String intent, String more, String expected) {
        gateway.then(200, json(session(session, "unpaid", intent(intent, more))));

        assertThat(facts(OURS).stream()
                        .map(fact -> fact.getClass().getSimpleName())
                        .collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aFreeSessionChargesNothingOnceItIsComplete() {
        gateway.then(200, json(session("open", "no_payment_required", "null")))
                .then(200, json(session("complete", "no_payment_required", "null")));

        assertThat(facts(OURS)).isEmpty();
        assertThat(facts(OURS)).containsExactly(new Fact.NothingCharged());
    }

    @Test
    void theUncapturedPartOfAHoldIsNoRefund() {
        String category = ",'balance_transaction':{'reporting_category':'%s'}";
        String real = foreignRefund("re_2", 1000, category.formatted("refund"));
        String release = foreignRefund("re_1", 1000, category.formatted("partial_capture_reversal"));

        assertThat(refundsAfterAPartialCapture(release)).isEmpty();
        assertThat(refundsAfterAPartialCapture(real, release)).containsExactly("re_2");
        assertThat(refundsAfterAPartialCapture(real)).containsExactly("re_2");
        assertThat(refundsAfterAPartialCapture(foreignRefund("re_2", 1000, ""), foreignRefund("re_1", 1000, "")))
                .containsExactly("re_2");
        assertThat(refundsAfterAPartialCapture(foreignRefund("re_2", 1000, ",'reason':'duplicate'")))
                .containsExactly("re_2");
        assertThat(gateway.requests().get(1).url()).hasParameter("expand[]", "data.balance_transaction");
    }

    /** Of 35.00 that were held, 25.00 were captured. The session still shows the hold. */
    private List<String> refundsAfterAPartialCapture(String... newestFirst) {
        String list = "{'data':[" + String.join(",", newestFirst) + "]}";
        String charge = ",'latest_charge':{'amount':3500,'amount_captured':2500,'disputed':false,'refunds':"
                + list.replaceAll("\\{'reporting_category[^}]*}", "'txn_1'") + "}";
        gateway.then(
                        200,
                        json(session("complete", "paid", intent("succeeded", charge))
                                .replace("total':2500", "total':3500")))
                .then(200, json(list));
        List<Fact> facts = facts(OURS);
        assertThat(facts.get(0)).isEqualTo(CHARGED);
        return facts.stream().skip(1).map(fact -> ((Fact.Refunded) fact).id()).toList();
    }

    @Test
    void learnsWhoseKeyItHasEvenFromARefusal() {
        String denied = "The key lacks permissions for this endpoint on account 'acct_2'.";
        gateway.then(200, json("{'id':'acct_1','object':'account'}"))
                .then(403, Map.of("error", Map.of("message", denied)))
                .then(403, json("{'error':{'message':'No.'}}"))
                .then(404, json("{'error':{'type':'invalid_request_error'}}"))
                .then(404, "<h1>Not Found</h1>")
                .then(200, json("{'id':'other'}"))
                .then(401, json("{'error':{'message':'Invalid API Key'}}"));

        assertThat(done(identify())).contains("acct_1");
        assertThat(done(identify())).contains("acct_2");
        assertThat(done(identify())).isEmpty();
        assertThat(done(identify())).isEmpty();
        assertThat(identify()).isNotInstanceOf(Outcome.Done.class);
        assertThat(identify()).isNotInstanceOf(Outcome.Done.class);
        assertThat(identify()).matches(it -> it instanceof Outcome.Refused<?> refused && refused.unauthorized());
    }

    private Outcome<Optional<String>> identify() {
        return new StripeInquiries().identify(gateway.account(TEST, NOW));
    }

    private Outcome<Inquiries.Answer> ask(CheckoutKey checkout, String transaction) {
        return new StripeInquiries().ask(gateway.account(TEST, NOW), new Inquiries.Question(checkout, transaction));
    }

    private List<Fact> facts(CheckoutKey checkout) {
        return done(ask(checkout, null)).findings().get(0).facts();
    }

    private static Fact refunded(String id, Fact.RefundStatus status) {
        return new Fact.Refunded(id, "pi_1", PRICE.withMinor(500), status, "ref_1", null);
    }
}
