package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.NOW;
import static dev.wasl.stripe.Fixtures.PRICE;
import static dev.wasl.stripe.Fixtures.REFERENCE;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;

class StripeConformanceTest extends Conformance<StripeSettings> {
    private static final Secret KEY = new Secret("whsec_of_the_samples");

    @Override
    protected Provider<StripeSettings> provider() {
        return new Stripe();
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of("secret_key", "sk_test_of_the_samples", "webhook_secret", KEY.reveal());
    }

    @Override
    protected List<Sample> samples() {
        return List.of(
                sample(
                        "checkout.session.completed",
                        Fixtures.session("complete", "paid", "'pi_1'"),
                        Finding.of(
                                List.of(REFERENCE, "cs_1", "pi_1"),
                                List.of(new Fact.Charged("pi_1", PRICE, NOW, null, null)))),
                sample(
                        "payment_intent.succeeded",
                        Fixtures.intent("succeeded", "").replace("usd", "isk"),
                        Finding.of("pi_1", new Fact.Charged("pi_1", Money.of(25, "ISK"), NOW, null, null))),
                sample(
                        "refund.failed",
                        Fixtures.refund("re_1", "failed"),
                        Finding.of(
                                "pi_1",
                                new Fact.Refunded(
                                        "re_1",
                                        "pi_1",
                                        PRICE.withMinor(500),
                                        Fact.RefundStatus.FAILED,
                                        "ref_1",
                                        null))),
                sample(
                        "charge.dispute.closed",
                        Fixtures.dispute("lost", -2500),
                        Finding.of("pi_1", new Fact.Disputed("du_1", "pi_1", PRICE, Fact.DisputeStatus.LOST, null))),
                sample("customer.created", "{'id':'cus_1'}"));
    }

    /** Stripe finds a session only by its own id, and its page's address comes in the same answer. */
    @Override
    protected boolean findsCheckoutsByReference() {
        return false;
    }

    @Override
    protected Map<String, Integer> currencyExponents() {
        return Map.of("ISK", 2, "UGX", 2);
    }

    private static Sample sample(String type, String resource, Finding... findings) {
        byte[] body = Fixtures.json(Fixtures.event(type, resource));
        return Sample.of(
                type,
                new Notice(Map.of("Stripe-Signature", SignatureHeader.write(KEY, body, NOW)), "", body, NOW),
                findings);
    }
}
