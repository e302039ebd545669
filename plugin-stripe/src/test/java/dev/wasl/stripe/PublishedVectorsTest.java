package dev.wasl.stripe;

import static dev.wasl.stripe.Fixtures.LIVE;
import static dev.wasl.stripe.Fixtures.STRIPE;
import static dev.wasl.stripe.Fixtures.TEST;
import static dev.wasl.stripe.Fixtures.json;
import static dev.wasl.stripe.Fixtures.unsigned;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PublishedVectorsTest {
    @Test
    void everySignatureGetsItsStatedVerdict() throws IOException {
        List<Json> vectors =
                Vectors.json("stripe/signatures.json").get("vectors").list();

        assertThat(vectors)
                .isNotEmpty()
                .allSatisfy(vector -> assertThat(verifies(vector))
                        .as(vector.get("name").text())
                        .isEqualTo(vector.get("valid").flag()));
    }

    @Test
    void everyEventIsRead() throws IOException {
        Map<String, String> read = new TreeMap<>();
        for (Path file : files("events")) {
            Notice notice = unsigned(Files.readAllBytes(file));
            read.put(
                    name(file),
                    summary(STRIPE.read(notice, notice.json().get("livemode").flag() ? LIVE : TEST)));
        }

        assertThat(read)
                .isEqualTo(Map.ofEntries(
                        Map.entry("charge.dispute.closed.lost__2026-04-22.dahlia", "pi: dispute LOST 22.00 USD"),
                        Map.entry("charge.dispute.created__2020-08-27", "ch: dispute WARNING 1.00 USD"),
                        Map.entry("charge.dispute.created__2026-04-22.dahlia", "pi: dispute OPEN 22.00 USD"),
                        Map.entry(
                                "charge.refund.updated.succeeded-then-failed__2020-03-02",
                                "pi: refund FAILED 300000.00 INR"),
                        Map.entry("charge.refund.updated__2020-08-27", "ch: Hint"),
                        Map.entry("charge.refunded__2020-08-27", "ch: Hint"),
                        Map.entry("checkout.session.completed__2020-03-02", "cs pi: charge 9.99 EUR"),
                        Map.entry("payment_intent.canceled__2020-08-27", "pi: Closed"),
                        Map.entry("payment_intent.payment_failed__2020-08-27", "pi: Declined"),
                        Map.entry("payment_intent.succeeded__2020-08-27", "pi: charge 20.00 USD"),
                        Map.entry("refund.created__2020-03-02", "pi: Hint"),
                        Map.entry("refund.updated__2020-03-02", "pi: Hint")));
    }

    @Test
    void everyObjectIsRead() throws IOException {
        Map<String, String> read = new TreeMap<>();
        for (Path file : files("objects")) {
            read.put(name(file), summary(Files.readString(file)));
        }

        assertThat(read)
                .isEqualTo(Map.of(
                        "balance_transaction.openapi-2025-11", "CHARGE 1.00 USD",
                        "charge.refunded.2023", "pi: Hint",
                        "checkout.session.2023", "cs pi: charge 30.00 USD",
                        "checkout.session.openapi-2025-11", "",
                        "payment_intent.failed.2023", "pi: Declined",
                        "payment_intent.openapi-2025-11", "pi: Declined",
                        "payment_intent.succeeded.2023", "pi: charge 20.00 USD",
                        "refund.openapi-2025-11", "ch: Hint"));
    }

    private static String summary(String resource) {
        String object = Json.parse(resource.getBytes(UTF_8)).get("object").text();
        if (object.equals("balance_transaction")) {
            Reports.Line line = StripeReportsTest.page(
                            new ScriptedGateway().then(200, json("{'data':[" + resource + "]}")), null)
                    .lines()
                    .get(0);
            return line.kind() + " " + line.amount();
        }
        String type = Map.of(
                        "charge", "charge.refunded",
                        "checkout.session", "checkout.session.completed",
                        "payment_intent", "payment_intent.processing",
                        "refund", "refund.created")
                .get(object);
        return summary(STRIPE.read(unsigned(json(Fixtures.event(type, resource))), TEST));
    }

    private static String summary(Reading reading) {
        return reading.findings().stream()
                .map(finding -> finding.references().stream()
                                .map(id -> id.substring(0, 2))
                                .collect(Collectors.joining(" "))
                        + ": "
                        + finding.facts().stream()
                                .map(PublishedVectorsTest::summary)
                                .collect(Collectors.joining(", ")))
                .collect(Collectors.joining("; "));
    }

    private static String summary(Fact fact) {
        if (fact instanceof Fact.Charged charged) {
            return "charge " + charged.amount();
        }
        if (fact instanceof Fact.Refunded refund) {
            return "refund " + refund.status() + " " + refund.amount();
        }
        return fact instanceof Fact.Disputed dispute
                ? "dispute " + dispute.status() + " " + dispute.amount()
                : fact.getClass().getSimpleName();
    }

    private static boolean verifies(Json vector) {
        Notice notice = new Notice(
                Map.of("Stripe-Signature", vector.get("header").text()),
                "",
                Base64.getDecoder().decode(vector.get("body_base64").text()),
                Instant.ofEpochSecond(vector.get("now").integer()));
        try {
            return STRIPE.signature(notice)
                    .isMadeWith(new Secret(vector.get("secret").text()));
        } catch (Malformed e) {
            return false;
        }
    }

    private static List<Path> files(String kind) throws IOException {
        try (Stream<Path> files = Files.list(Vectors.path("stripe/" + kind))) {
            return files.toList();
        }
    }

    private static String name(Path file) {
        return file.getFileName().toString().replace(".json", "");
    }
}
