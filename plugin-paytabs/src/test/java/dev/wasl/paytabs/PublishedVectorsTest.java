package dev.wasl.paytabs;

import static dev.wasl.paytabs.Fixtures.ACCOUNT;
import static dev.wasl.paytabs.Fixtures.account;
import static dev.wasl.paytabs.Fixtures.open;
import static dev.wasl.paytabs.Fixtures.refund;
import static dev.wasl.paytabs.Fixtures.signed;
import static dev.wasl.testkit.Outcomes.done;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Reading;
import dev.wasl.testkit.Findings;
import dev.wasl.testkit.ScriptedGateway;
import dev.wasl.testkit.TestAccount;
import dev.wasl.testkit.Vectors;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PublishedVectorsTest {
    private final ScriptedGateway gateway = new ScriptedGateway();

    private static Json sample(String name) throws IOException {
        return Vectors.json("paytabs/samples-unsigned.json").get(name);
    }

    private static TestAccount<PayTabsSettings> accountOf(Json vector) {
        return new TestAccount<>(
                new PayTabs(),
                Map.of(
                        "region",
                        "egypt",
                        "profile_id",
                        20002,
                        "server_key",
                        vector.get("serverKey").text()));
    }

    private static Notice notice(Json body, Json signature) {
        return new Notice(Map.of("Signature", signature.text()), "", body.text().getBytes(UTF_8), Instant.EPOCH);
    }

    /** PayTabs publishes no signed callback. A return is signed in the same way, over another text. */
    @Test
    void theOfficialReturnHasTheSameSignatureAndIsAHint() throws IOException {
        Json vector = Vectors.json("paytabs/return-official.json");
        assertThat(accountOf(vector).verifies(notice(vector.get("signedString"), vector.get("expected"))))
                .isTrue();
        assertThat(new PayTabsInquiries()
                        .readReturn(Form.decode(vector.get("rawBody").text())))
                .isEqualTo(new Fact.Hint("TST2215201242166"));
    }

    @Test
    void aRecordedCallbackWithADerivedSignatureIsACharge() throws IOException {
        Json vector = Vectors.json("paytabs/derived-not-published.json");
        Reading reading =
                accountOf(vector).receive(notice(vector.get("callback.rawBody"), vector.get("callback.signature")));
        assertThat(Findings.facts(reading.findings()))
                .containsExactly(new Fact.Charged(
                        "TST2204301053491",
                        Money.of(5000, "EGP"),
                        Instant.parse("2022-02-12T01:23:30Z"),
                        "mastercard",
                        "0114"));
        assertThat(reading.redactedBody()).isNull();
    }

    @Test
    void theDocumentedDeclineTakesNothing() throws IOException {
        assertThat(Findings.facts(ACCOUNT.receive(
                                signed(sample("callbackDeclinedDocsAbridged").without()))
                        .findings()))
                .containsExactly(new Fact.Declined("TST2234801409691"), new Fact.Hint("TST2234801409691"));
    }

    @Test
    void theDocumentedPageOpens() throws IOException {
        gateway.then(200, sample("createReplyDocsAbridged").without());
        assertThat(done(open(account(gateway), Money.of(50_000, "USD"))).gatewayId())
                .isEqualTo("TST2231901382893");
    }

    @Test
    void errorsAreReadByTheirCodeUnderAnyStatus() throws IOException {
        for (Json error : sample("errorsOfficial").requiredList()) {
            for (int status : List.of(200, (int) error.get("status").integer())) {
                assertThat(refund(gateway.then(status, error.get("body").without())))
                        .isInstanceOf(error.get("body.code").is("4") ? Outcome.Unknown.class : Outcome.Refused.class);
            }
        }
    }

    @Test
    void aTransactionThatIsNotFoundIsNoPayment() throws IOException {
        gateway.then(400, sample("queryNotFoundClickPay").without());
        Inquiries.Question question = new Inquiries.Question(new CheckoutKey("A-7", true, null), null);
        assertThat(done(new PayTabsInquiries().ask(account(gateway), question)).findings())
                .isEmpty();
    }
}
