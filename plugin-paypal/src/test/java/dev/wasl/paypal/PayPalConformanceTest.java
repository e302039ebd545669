package dev.wasl.paypal;

import static dev.wasl.paypal.Fixtures.NOW;
import static dev.wasl.paypal.Fixtures.REFERENCE;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;

class PayPalConformanceTest extends Conformance<PayPalSettings> {
    @Override
    protected Provider<PayPalSettings> provider() {
        return new PayPal();
    }

    @Override
    protected Map<String, Object> settings() {
        return Fixtures.SETTINGS;
    }

    @Override
    protected Checkouts.Purchase purchase() {
        return new Checkouts.Purchase(
                "A-1001", Money.of(15_025, "USD"), super.purchase().customer(), "Tea & كعك", null, "en");
    }

    /** Only the answer to the call that made an order has the payer's link. */
    @Override
    protected boolean findsCheckoutsByReference() {
        return false;
    }

    @Override
    protected List<Sample> samples() {
        return List.of(
                sample("CHECKOUT.ORDER.APPROVED", Fixtures.order("APPROVED", ""), hint(REFERENCE, "order:ORDER1"))
                        .neverStoring("vault-token"),
                sample("PAYMENT.CAPTURE.COMPLETED", Fixtures.capture("COMPLETED"), hint("ORDER1", "order:ORDER1")),
                sample(
                        "PAYMENT.CAPTURE.REVERSED",
                        Fixtures.refund("R1", "-10.00", REFERENCE, NOW.toString()),
                        hint("CAP1", "reversal:R1")),
                sample(
                        "CUSTOMER.DISPUTE.CREATED",
                        Fixtures.dispute("CHARGEBACK", "OPEN", "NONE"),
                        hint("CAP1", "dispute:PP-D-1")),
                sample("VAULT.PAYMENT-TOKEN.CREATED", "{'id':'vault-token'}").neverStoring("vault-token"),
                sample("BILLING.PLAN.CREATED", "{'id':'P-1'}"));
    }

    private static Finding hint(String reference, String text) {
        return Finding.of(reference, new Fact.Hint(text));
    }

    private static Sample sample(String type, String resource, Finding... findings) {
        byte[] body = Fixtures.json("{'id':'WH-1','event_type':'" + type + "','resource':" + resource + "}");
        return Sample.of(
                type,
                PayPalSimulator.signed(Fixtures.settings(), SimulatedCertificate.INSTANCE, "delivery-1", body, NOW),
                findings);
    }
}
