package dev.wasl.kashier;

import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Checkouts;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KashierVectorsTest {
    private static final Kashier KASHIER = new Kashier();

    @Test
    void webhooksVerifyAndOnlyHint() throws IOException {
        List<Json> vectors =
                new ArrayList<>(vector("webhooks-recorded").get("vectors").list());
        vectors.add(vector("webhook-official"));
        vectors.add(vector("webhook-docs-body-numu"));

        assertThat(vectors).hasSize(5).allSatisfy(vector -> {
            Notice notice = Fixtures.posted(
                    vector.get("body").without(), vector.get("expected").text());
            Json data = vector.get("body.data");

            assertThat(KASHIER.signature(notice).signedText())
                    .isEqualTo(vector.get("signedString").text());
            assertThat(KASHIER.signature(notice).isMadeWith(key(vector))).isTrue();
            assertThat(KASHIER.read(notice, Fixtures.ACCOUNT.settings()).findings())
                    .containsExactly(Finding.of(
                            data.get("merchantOrderId").text(),
                            new Fact.Hint(data.get("kashierOrderId").text())));
        });
    }

    /** Wasl uses neither. A payer sees both, and they are made with the key that signs webhooks. */
    @ParameterizedTest
    @ValueSource(strings = {"redirect-recorded", "order-hash-official"})
    void theOtherSignaturesMatchAndAreNoNotices(String name) throws IOException {
        Json vector = vector(name);
        String expected = vector.get("expected").text();
        Notice forwarded = new Notice(
                Map.of(Webhook.HEADER, expected),
                vector.get("query").optionalText().orElse(""),
                new byte[0],
                Instant.EPOCH);

        assertThat(Signature.hmacOf(
                        Webhook.ALGORITHM,
                        key(vector),
                        vector.get("signedString").text().getBytes(UTF_8)))
                .isEqualTo(expected);
        assertThatThrownBy(() -> KASHIER.signature(forwarded)).isInstanceOf(Malformed.class);
    }

    @Test
    void recordedAnswersAreUnderstood() throws IOException {
        List<Json> samples = vector("api-samples-recorded").get("samples").list();
        ScriptedGateway gateway = new ScriptedGateway();
        for (int index : new int[] {0, 1, 3, 4}) {
            gateway.then(
                    (int) samples.get(index).get("http").integer(),
                    samples.get(index).get("response").without());
        }
        Account<KashierSettings> account = gateway.account(Fixtures.ACCOUNT.settings(), Instant.EPOCH);
        Json recorded = samples.get(0).get("request");
        Json session = samples.get(1).get("response.data");
        CheckoutKey key = new CheckoutKey(session.get("merchantOrderId").text(), false, "s1");
        String charge = session.get("orderId").text();
        Refunds.Request refund = new Refunds.Request("re_1", charge, Money.of(2000, "EGP"), key);

        assertThat(done(new KashierCheckouts().open(account, requestLike(recorded)))
                        .gatewayId())
                .isEqualTo(samples.get(0).get("response._id").text());
        Json sent = Json.parse(gateway.requests().get(0).body());
        for (String field : List.of(
                "order",
                "amount",
                "currency",
                "display",
                "type",
                "maxFailureAttempts",
                "expireAt",
                "merchantRedirect",
                "manualCapture",
                "customer.email",
                "serverWebhook")) {
            assertThat(sent.get(field).without())
                    .as(field)
                    .isEqualTo(recorded.get(field).without());
        }
        assertThat(done(new KashierInquiries().ask(account, new Inquiries.Question(key, null)))
                        .findings())
                .containsExactly(Finding.of(
                        key.reference(),
                        new Fact.Charged(
                                charge,
                                Money.of(6000, "EGP"),
                                Instant.parse(session.get("history")
                                        .list()
                                        .get(1)
                                        .get("date")
                                        .text()),
                                "card",
                                null),
                        new Fact.RefundedTotal(charge, Money.of(1000, "EGP"))));
        assertThat(done(new KashierRefunds().refund(account, refund)).status()).isEqualTo(Fact.RefundStatus.SUCCEEDED);
        assertThat(new KashierRefunds().refund(account, refund)).isInstanceOf(Outcome.Refused.class);
    }

    private static Checkouts.Request requestLike(Json recorded) {
        Checkouts.Customer customer =
                new Checkouts.Customer(null, recorded.get("customer.email").text(), null);
        return new Checkouts.Request(
                recorded.get("order").text(),
                new Checkouts.Purchase("A-7", Money.of(5000, "EGP"), customer, null, null, "en"),
                Instant.parse(recorded.get("expireAt").text()),
                URI.create(recorded.get("merchantRedirect").text()),
                URI.create(recorded.get("serverWebhook").text()));
    }

    private static Secret key(Json vector) {
        return new Secret(vector.get("paymentApiKey").text());
    }

    private static Json vector(String name) throws IOException {
        return Vectors.json("kashier/" + name + ".json");
    }
}
