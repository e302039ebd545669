package dev.wasl.paymob;

import static dev.wasl.paymob.Fixtures.KEY;
import static dev.wasl.paymob.Fixtures.NOW;
import static dev.wasl.paymob.Fixtures.PAYMOB;
import static dev.wasl.paymob.Fixtures.REFERENCE;
import static dev.wasl.paymob.Fixtures.notice;
import static dev.wasl.paymob.Fixtures.settings;
import static dev.wasl.testkit.Findings.facts;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaymobVectorsTest {
    @ParameterizedTest
    @CsvSource({
        "transaction-docs-2024, Charged",
        "transaction-docs-2020, Charged",
        "transaction-odoo, Hint",
        "auth-parent-docs-2026, Hint",
        "capture-child-docs-2026, Hint",
        "token-docs-2026,"
    })
    void publishedDigestsVerify(String name, String fact) throws IOException {
        Json vector = vector(name);
        Notice notice =
                notice("hmac=" + vector.get("hmac").text(), vector.get("body").without());
        Signature signature = PAYMOB.signature(notice);

        assertThat(signature.signedText()).isEqualTo(vector.get("concatenated").text());
        assertThat(signature.isMadeWith(new Secret(vector.get("secret").text())))
                .isTrue();
        assertThat(signature.isMadeWith(KEY)).isFalse();
        PaymobSettings settings = settings(
                "integrations",
                Map.of("card", PAYMOB.scopeOf(notice).orElse("1")),
                "owner",
                vector.get("body.obj.owner").optionalText().orElse("1"));
        assertThat(facts(PAYMOB.read(notice, settings).findings()))
                .extracting(each -> each.getClass().getSimpleName())
                .isEqualTo(Stream.ofNullable(fact).toList());
    }

    @Test
    void redirectsVerifyAndOnlyHint() throws IOException {
        Json vector = vector("transaction-odoo");
        Notice odoo = notice(vector.get("redirect_query").text(), new byte[0]);
        assertThat(PAYMOB.signature(odoo)
                        .isMadeWith(new Secret(vector.get("secret").text())))
                .isTrue();

        Notice sample = notice(vector("sample-redirect").get("query").text(), new byte[0]);
        assertThat(PAYMOB.read(sample, settings("integrations", Map.of("card", 2936)))
                        .findings())
                .containsExactly(Finding.of("378804", new Fact.Hint("316004")));
    }

    @Test
    void recutBodiesVerifyButChargeNoOtherPayment() throws IOException {
        Json vector = vector("derived-same-hmac");
        PaymobSettings settings = settings("integrations", Map.of("card", 4097558), "owner", 302852);
        List<Finding> findings = new ArrayList<>();
        for (Json recut : vector.get("cases").list()) {
            Notice notice = notice(
                    "hmac=" + vector.get("hmac").text(), recut.get("body").without());
            assertThat(PAYMOB.signature(notice)
                            .isMadeWith(new Secret(vector.get("secret").text())))
                    .isTrue();
            findings.addAll(PAYMOB.read(notice, settings).findings());
        }

        Instant at = Instant.parse("2024-06-13T08:33:44.592345Z");
        assertThat(findings)
                .containsExactly(
                        Finding.of("21750375", new Fact.Hint("192036465")),
                        Finding.of("217503754", new Fact.Hint("19203646")),
                        Finding.of("217503754", new Fact.Hint("192036465")),
                        Finding.of(
                                "217503754",
                                new Fact.Charged("192036465", Money.of(100000, "EGP"), at, "card", "2346")));
    }

    @Test
    void sampleAnswersAreUnderstood() throws IOException {
        CheckoutKey order = new CheckoutKey("690898", true, null);
        Inquiries.Answer answer = done(new PaymobInquiries()
                .ask(answering(vector("sample-inquiry-response")), new Inquiries.Question(order, null)));
        Instant at = Instant.parse("2024-10-02T12:33:32.502448Z");
        assertThat(answer.findings())
                .containsExactly(
                        Finding.of("690898", new Fact.Charged("574588", Money.of(2000, "EGP"), at, "card", "2346")));
        assertThat(new String(answer.evidence(), UTF_8)).contains("574588").doesNotContain("payment_token");

        Refunds.Request refund = new Refunds.Request("re_1", "574588", Money.of(1000, "EGP"), order);
        assertThat(done(new PaymobRefunds().refund(answering(vector("sample-refund-response")), refund)))
                .isEqualTo(new Refunds.Receipt(Fact.RefundStatus.SUCCEEDED, "579305"));
        assertThat(done(new PaymobCheckouts()
                                .open(
                                        answering(vector("sample-intention-response")),
                                        PaymobSimulatorTest.request(REFERENCE)))
                        .references())
                .containsExactly("399862108");
        assertThat(vector("sample-errors").get("errors").list())
                .isNotEmpty()
                .allSatisfy(error -> assertThat(new PaymobRefunds().refund(answering(error), refund))
                        .isInstanceOf(Outcome.Refused.class));
    }

    private static Account<PaymobSettings> answering(Json sample) {
        Http http = request -> request.url().getPath().endsWith("/tokens")
                ? Http.Response.json(201, Map.of("token", "bearer-one"))
                : new Http.Response(
                        (int) sample.get("status").integer(),
                        Map.of(),
                        sample.get("body").without());
        return new Account<>(settings("integrations", Map.of("card", 158)), http, Clock.fixed(NOW, ZoneOffset.UTC));
    }

    private static Json vector(String name) throws IOException {
        return Vectors.json("paymob/" + name + ".json");
    }
}
