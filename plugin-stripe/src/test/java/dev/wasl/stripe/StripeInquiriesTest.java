package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.dispute;
import static dev.wasl.stripe.Fixtures.intent;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.refund;
import static dev.wasl.stripe.Fixtures.session;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.ScriptedGateway;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class StripeInquiriesTest {
    private static final CheckoutKey OURS = new CheckoutKey(REFERENCE, false, "cs_1");
    private static final Fact CHARGED = new Fact.Charged("pi_1", PRICE);
    private static final String EMPTY = "{'object':'list','data':[],'has_more':false}";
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
        assertThat(facts(OURS)).contains(new Fact.Declined("pi_1"));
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
        gateway.then(200, json(intent("succeeded", ""))).then(200, json(EMPTY)).then(404, "{}");

        assertThat(facts(new CheckoutKey("pi_1", true, null))).containsExactly(CHARGED);
        assertThat(gateway.requests().get(0)).hasToString("GET /v1/payment_intents/pi_1");
    }

    @Test
    void aStrangersTransactionIsNotTiedToTheCheckout() {
        gateway.then(404, "{}")
                .then(200, json(intent("succeeded", "")))
                .then(200, json(EMPTY))
                .then(200, json(EMPTY));

        assertThat(done(ask(OURS, "pi_1")).findings()).containsExactly(Finding.of("pi_1", CHARGED));
    }

    @Test
    void aReferenceStaysInItsSegmentOfThePath() {
        gateway.then(404, "{}");

        assertThat(done(ask(new CheckoutKey("cs_1/expire?x=", true, null), null))
                        .findings())
                .isEmpty();
        assertThat(gateway.requests().get(0).url().getRawPath())
                .isEqualTo("/v1/checkout/sessions/cs_1%2Fexpire%3Fx%3D");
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
