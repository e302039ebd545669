package dev.wasl.server.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.deliveries.WebhookSignature;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.server.simulation.NoticeSender;
import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Signatures and payloads that others published, through HTTP to the ledger. */
class PublishedVectorsTest extends RigTest {
    private static final String FOLDER = System.getProperty("wasl.vectors", "");

    @BeforeEach
    void needTheVectors() {
        assumeFalse(FOLDER.isEmpty(), "-Dwasl.vectors names no folder of published vectors");
    }

    @Test
    void stripesSignaturesGetTheirVerdicts() throws IOException {
        Instant now = rig.clock().instant();
        for (JsonNode vector : read("stripe/signatures.json").get("vectors")) {
            configure(
                    shop,
                    "stripe",
                    Map.of("webhook_secret", vector.get("secret").asText()));
            rig.clock().set(Instant.ofEpochSecond(vector.get("now").asLong()));

            int status = post(
                    shop,
                    "stripe",
                    Map.of("Stripe-Signature", vector.get("header").asText()),
                    "",
                    Base64.getDecoder().decode(vector.get("body_base64").asText()));

            assertThat(status)
                    .as(vector.get("name").asText())
                    .isEqualTo(vector.get("valid").asBoolean() ? 200 : 401);
        }
        rig.clock().set(now);
    }

    @Test
    void stripesPublishedEventsPayAndAreAllReadable() throws IOException {
        Shop merchant = rig.addShop();
        Secret secret = new Secret((String) merchant.gateway("stripe").section().get("webhook_secret"));
        String payment = merchant.create(
                "stripe", "gateway_reference", "pi_000000000000000000000000", "amount", 2000, "currency", "USD");
        try (Stream<Path> files = Files.list(Path.of(FOLDER, "stripe/events"))) {
            for (Path file : files.sorted().toList()) {
                String body = Files.readString(file).replace("\"livemode\": true", "\"livemode\": false");
                long time = rig.clock().instant().getEpochSecond();
                String header = "t=" + time + ",v1="
                        + Signature.hmacOf("HmacSHA256", secret, (time + "." + body).getBytes(UTF_8));
                assertThat(post(merchant, "stripe", Map.of("Stripe-Signature", header), "", body.getBytes(UTF_8)))
                        .isEqualTo(200);
            }
        }

        assertThat(merchant.status(payment)).isEqualTo("paid");
        assertThat(merchant.list("/v1/cases")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "transaction-docs-2024,paid",
        "transaction-docs-2020,paid",
        "transaction-odoo,pending",
        "auth-parent-docs-2026,pending",
        "capture-child-docs-2026,pending"
    })
    void paymobsTransactionsVerifyAndOnlyASalePays(String name, String status) throws IOException {
        JsonNode vector = read("paymob/" + name + ".json");
        JsonNode transaction = vector.at("/body/obj");
        Shop merchant = paymobShop(
                vector,
                transaction.get("integration_id").asLong(),
                transaction.get("owner").asLong());
        String payment = merchant.create(
                "paymob",
                "gateway_reference",
                transaction.at("/order/id").asText(),
                "amount",
                transaction.get("amount_cents").asLong());

        assertThat(post(
                        merchant,
                        "paymob",
                        Map.of(),
                        "hmac=" + vector.get("hmac").asText(),
                        Json.write(vector.get("body"))))
                .isEqualTo(200);

        assertThat(merchant.status(payment)).isEqualTo(status);
        forget(merchant, "paymob");
    }

    @Test
    void paymobsTokenIsAcknowledgedAndItsRecutBodiesMoveNoMoney() throws IOException {
        JsonNode token = read("paymob/token-docs-2026.json");
        JsonNode recut = read("paymob/derived-same-hmac.json");
        Shop merchant = paymobShop(recut, 4097558, 302852);
        String payment = merchant.create("paymob", "gateway_reference", "217503754", "amount", 100_000);
        String another = merchant.create("paymob", "gateway_reference", "another-order", "amount", 100_000);
        String hmac = "hmac=" + recut.get("hmac").asText();

        assertThat(post(
                        merchant,
                        "paymob",
                        Map.of(),
                        "hmac=" + token.get("hmac").asText(),
                        Json.write(token.get("body"))))
                .isEqualTo(200);
        for (int i = 0; i < 3; i++) {
            assertThat(post(merchant, "paymob", Map.of(), hmac, Json.write(recut.at("/cases/" + i + "/body"))))
                    .isEqualTo(200);
            assertThat(merchant.payment(payment).get("charges")).isEmpty();
        }
        // Only unsigned fields differ in the last, so it is the genuine sale and nothing more.
        post(merchant, "paymob", Map.of(), hmac, Json.write(recut.at("/cases/3/body")));

        assertThat(List.of(payment, another)).map(merchant::status).containsExactly("paid", "pending");
        assertThat(merchant.payment(payment).get("amount_refunded").asLong()).isZero();
        forget(merchant, "paymob");
    }

    @Test
    void fawrysNoticesGetTheirVerdictsAndRecutOnesMoveNoMoney() throws IOException {
        JsonNode derived = read("fawry/derived-not-published.json");
        JsonNode wrong = read("fawry/notification-v2-must-reject-ruby-gem.json");
        Shop merchant = rig.addShop();
        configure(
                merchant,
                "fawry",
                Map.of(
                        "secure_key",
                        List.of(
                                derived.get("secureKey").asText(),
                                wrong.get("secureKey").asText())));

        assertThat(post(merchant, "fawry", Map.of(), "", Json.write(wrong.get("body"))))
                .isEqualTo(401);
        for (JsonNode vector : derived.get("accept")) {
            assertThat(post(merchant, "fawry", Map.of(), "", Json.write(vector.get("body"))))
                    .isEqualTo(200);
        }
        for (JsonNode vector : derived.get("digestMatchesButMustNotMarkPaid")) {
            String payment = merchant.create(
                    "fawry",
                    "gateway_reference",
                    vector.at("/altered/merchantRefNumber").asText());
            assertThat(post(merchant, "fawry", Map.of(), "", Json.write(vector.get("altered"))))
                    .isEqualTo(200);
            assertThat(merchant.payment(payment).get("charges")).isEmpty();
        }
    }

    @Test
    void ourSignatureMatchesTheStandardsOwnVector() throws IOException {
        JsonNode vector = read("stripe/standard-webhooks-signature.json");

        String signature = WebhookSignature.of(
                List.of(new Secret(vector.get("secret").asText())),
                vector.get("webhook-id").asText(),
                vector.get("webhook-timestamp").asLong(),
                vector.get("body").asText().getBytes(UTF_8));

        assertThat(signature).isEqualTo(vector.get("webhook-signature").asText());
    }

    private Shop paymobShop(JsonNode vector, long integration, long owner) {
        Shop merchant = rig.addShop();
        configure(
                merchant,
                "paymob",
                Map.of(
                        "hmac_secret",
                        vector.get("secret").asText(),
                        "integrations",
                        Map.of("card", integration),
                        "owner",
                        owner));
        return merchant;
    }

    private void configure(Shop merchant, String provider, Map<String, Object> settings) {
        rig.reconfigure(config -> rig.sectionOf(merchant, "providers", provider).putAll(settings));
    }

    /** Several vectors have the same secret, which two accounts may not. */
    private void forget(Shop merchant, String provider) {
        rig.reconfigure(config -> rig.sectionOf(merchant, "providers").remove(provider));
    }

    private int post(Shop merchant, String provider, Map<String, String> headers, String query, byte[] body) {
        int status = Rig.send(NoticeSender.request(
                        rig.url() + "/webhooks/" + provider + "/" + merchant.id(),
                        new Notice(headers, query, body, Instant.EPOCH)))
                .status();
        rig.settle();
        return status;
    }

    private static JsonNode read(String file) throws IOException {
        return Reply.parse(Files.readAllBytes(Path.of(FOLDER, file)));
    }
}
