package dev.wasl.paypal;

import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.call.Verifier;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishedVectorsTest {
    private static final Instant SIGNED_AT = Instant.parse("2017-03-30T20:04:05Z");
    private static final Money PRICE = Money.of(2600, "USD");

    private final Fixtures paypal = new Fixtures();

    @Test
    void theSandboxsSignatureVerifiesForItsWebhookWhileItsCertificateLasts() throws IOException {
        Json vector = Vectors.json("paypal/webhook-signature-official.json");
        String webhookId = vector.get("webhookId").text();
        String body = vector.get("rawBody").text();
        assertThat(done(verify(vector, webhookId, body, SIGNED_AT)))
                .isEqualTo(new Verifier.Genuine(vector.get("signedString").text(), false));
        assertThat(done(verify(vector, "ANOTHER", body, SIGNED_AT))).isInstanceOf(Verifier.Forged.class);
        assertThat(done(verify(vector, webhookId, body + " ", SIGNED_AT))).isInstanceOf(Verifier.Forged.class);
        assertThat(verify(vector, webhookId, body, Fixtures.NOW)).isInstanceOf(Outcome.TryLater.class);
    }

    @ParameterizedTest
    @CsvSource({
        "PAYMENT.AUTHORIZATION.VOIDED, 9RC99380MW614700D, order:9RC99380MW614700D",
        "PAYMENT.CAPTURE.COMPLETED, 8U481631H66031715, order:8U481631H66031715",
        "PAYMENT.CAPTURE.DECLINED, 48R416400V564864N, order:48R416400V564864N",
        "PAYMENT.CAPTURE.PENDING, 8PR65097T8571330M, order:8PR65097T8571330M",
        "PAYMENT.CAPTURE.REFUNDED, 0JF852973C016714D, refund:1Y107995YT783435V",
        "PAYMENT.CAPTURE.REVERSED, 4L335234718889942, reversal:09E71677NS257044M",
        "CHECKOUT.ORDER.APPROVED, 5O190127TN364715T, order:5O190127TN364715T",
        "CHECKOUT.PAYMENT-APPROVAL.REVERSED, 5O190127TN364715T, order:5O190127TN364715T",
        "CUSTOMER.DISPUTE.CREATED, 00D10444LD479031K, dispute:PP-000-042-663-135"
    })
    void eachSampleEventIsAHint(String type, String reference, String hint) throws IOException {
        assertThat(Events.finding(event(type))).contains(Finding.of(reference, new Fact.Hint(hint)));
    }

    @Test
    void theSampleDisputeIsAWarningAndTheSampleReversalARefund() throws IOException {
        Json capture = event("PAYMENT.CAPTURE.COMPLETED").get("resource");
        assertThat(Losses.of(
                        capture,
                        List.of(),
                        List.of(event("CUSTOMER.DISPUTE.CREATED").get("resource"))))
                .containsExactly(new Fact.Disputed(
                        "PP-000-042-663-135",
                        "42311647XV020574X",
                        Money.of(300, "USD"),
                        Fact.DisputeStatus.WARNING,
                        Instant.parse("2018-06-21T13:35:44Z")));
        assertThat(PayPalRefunds.fact(event("PAYMENT.CAPTURE.REVERSED").get("resource")))
                .isEqualTo(new Fact.Refunded(
                        "09E71677NS257044M",
                        "4L335234718889942",
                        Money.of(251, "USD"),
                        Fact.RefundStatus.SUCCEEDED,
                        null,
                        Instant.parse("2018-08-15T21:30:10Z")));
    }

    @ParameterizedTest
    @CsvSource({
        "200 - Create Order With Detailed, 0YB71700HH8839615",
        "201 - Create Order With Minimal, 85917111XA914512K"
    })
    void aRecordedOrderGivesThePayersLink(String name, String id) throws IOException {
        reply(name);
        URI back = URI.create(TestAccount.BASE_URL);
        Checkouts.Purchase purchase =
                new Checkouts.Purchase("A-1", PRICE, new Checkouts.Customer(null, null, null), null, null, "en");
        assertThat(done(new PayPalCheckouts()
                        .open(
                                paypal.account,
                                new Checkouts.Request(Fixtures.REFERENCE, purchase, Fixtures.NOW, back, back))))
                .isEqualTo(new Checkouts.Checkout(
                        new Checkouts.Action.Redirect(
                                URI.create("https://www.sandbox.paypal.com/checkoutnow?token=" + id)),
                        id,
                        List.of(id)));
    }

    @Test
    void recordedInquiriesShowAnApprovalAndNoOrder() throws IOException {
        reply("Show Order Details", "Order Not Found", "Rate Limiting");
        assertThat(done(ask()).findings())
                .containsExactly(Finding.of("2ER37370LG8235139", new Fact.Approved("2ER37370LG8235139", PRICE)));
        assertThat(done(ask()).findings()).isEmpty();
        assertThat(ask()).isInstanceOf(Outcome.TryLater.class);
    }

    @Test
    void recordedCapturesAreAChargeOrALostApproval() throws IOException {
        reply("Order Already Captured", "Capture Payment For Order", "Order Not Approved");
        Confirmations.Request request =
                new Confirmations.Request("cf_1", "322828087X619091T", PRICE, Fixtures.CHECKOUT);
        assertThat(Findings.facts(done(new PayPalConfirmations().confirm(paypal.account, request))
                        .answer()
                        .findings()))
                .containsExactly(new Fact.Charged(
                        "8JT34449CV279360S", PRICE, Instant.parse("2025-04-08T18:54:20Z"), null, null));
        assertThat(done(new PayPalConfirmations().confirm(paypal.account, request))
                        .status())
                .isEqualTo(Confirmations.Status.APPROVAL_LOST);
    }

    @Test
    void recordedRefundsSucceedOrAreRefused() throws IOException {
        reply("Partial Refund", "Refund Amount Exceeded", "Refund Fully Refunded");
        Refunds.Request request =
                new Refunds.Request("re_1", "28E031622G865851S", PRICE.withMinor(200), Fixtures.CHECKOUT);
        assertThat(done(new PayPalRefunds().refund(paypal.account, request)))
                .isEqualTo(new Refunds.Receipt(Fact.RefundStatus.SUCCEEDED, "8K9305239T099405A"));
        assertThat(new PayPalRefunds().refund(paypal.account, request)).isInstanceOf(Outcome.Refused.class);
        assertThat(new PayPalRefunds().refund(paypal.account, request)).isInstanceOf(Outcome.Refused.class);
    }

    private Outcome<Inquiries.Answer> ask() {
        return new PayPalInquiries().ask(paypal.account, new Inquiries.Question(Fixtures.CHECKOUT, null));
    }

    private void reply(String... names) throws IOException {
        for (String name : names) {
            Json reply = Vectors.json("paypal/api-replies-official.json").list().stream()
                    .filter(each -> each.get("case").text().contains(name))
                    .findFirst()
                    .orElseThrow();
            paypal.gateway.then(
                    (int) reply.get("status").integer(), reply.get("body").without());
        }
    }

    private static Json event(String type) throws IOException {
        return Vectors.json("paypal/events-samples.json").list().stream()
                .filter(each -> each.get("event_type").is(type))
                .findFirst()
                .orElseThrow();
    }

    private static Outcome<Verifier.Result> verify(Json vector, String webhookId, String body, Instant at)
            throws IOException {
        Map<String, String> headers = new HashMap<>();
        for (String name : List.of("PAYPAL-TRANSMISSION-ID", "PAYPAL-TRANSMISSION-TIME", "PAYPAL-TRANSMISSION-SIG")) {
            headers.put(name, vector.get("headers").get(name).text());
        }
        headers.put("PAYPAL-CERT-URL", TestAccount.BASE_URL + "/v1/notifications/certs/CERT-2017");
        Map<String, Object> values = new HashMap<>(Fixtures.SETTINGS);
        values.put("webhook_id", webhookId);
        ScriptedGateway gateway = new ScriptedGateway()
                .then(
                        200,
                        Files.readAllBytes(Vectors.path(
                                "paypal/" + vector.get("certificate").text())));
        return new PayPalVerifier()
                .verify(
                        gateway.account(new TestAccount<>(new PayPal(), values).settings(), at),
                        new Notice(headers, "", body.getBytes(UTF_8), at));
    }
}
