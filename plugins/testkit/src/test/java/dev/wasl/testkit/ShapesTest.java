package dev.wasl.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.ShapedGateway.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The suite passes an honest plugin of every shape, and fails a wrong one that has only the plainest sample. */
class ShapesTest {
    private static final String RECORDING = """
        {"format": 1, "provider": "shaped", "steps": [
          {"name": "a refund in dinars", "call": "refund",
           "input": {"id": "ref_1", "charge": "71", "amount": {"minor": 12505, "currency": "KWD"},
                     "checkout": {"reference": "A-1", "gatewayId": "71"}},
           "exchanges": [
             {"request": {"path": "/token", "headers": {"authorization": "Bearer {{key}}"}},
              "response": {"json": {"pass": "a-recorded-pass"}}},
             {"request": {"method": "POST", "path": "/orders/{{*}}/refunds", "json": {"amount": 12.5050}},
              "response": {"status": 201, "json": {"id": 72, "status": "PENDING"}}}],
           "outcome": {"type": "Done", "value": {"status": "PENDING", "gatewayId": "72"}}},
          {"name": "an inquiry", "call": "ask", "input": {"checkout": {"reference": "A-1"}},
           "exchanges": [{"request": {"method": "GET", "path": "/orders/A-1"}, "response": {"json":
             {"id": 71, "reference": "A-1", "status": "CAPTURED", "amount": 20, "currency": "KWD",
              "card": {"token": "a-recorded-card"}}}}],
           "outcome": {"type": "Done", "value": {"findings": [{"references": ["A-1", "71"],
             "facts": [{"type": "Charged", "id": "71", "amount": {"minor": 20000, "currency": "KWD"}}]}]}}},
          {"name": "a lost checkout", "call": "open",
           "input": {"reference": "A-2", "expiresAt": "2027-01-10T13:00:00Z", "returnUrl": "{{base_url}}/pay",
                     "purchase": {"amount": {"minor": 900, "currency": "JPY"}}},
           "exchanges": [{"request": {"form": {"amount": "900"}}}], "outcome": {"type": "Unknown"}},
          {"name": "a notice", "call": "notice",
           "input": {"verify": false, "json": {"id": 73, "reference": "A-3", "status": "DECLINED"}},
           "outcome": {"type": "Done", "value": {"findings": [{"facts": [{"type": "Declined"}]}]}}}]}
        """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "DECLARES_FEATURES HOLDS",
        "CONFIRMS VERIFIER DECLARES_FEATURES",
        "CONFIRMS SINGLE_ATTEMPT NO_NOTICES LAUNCH",
        "SINGLE_ATTEMPT NO_REFUND_NOTICES WIDGET DECLARES_FEATURES",
        "LEADS FORM_POST"
    })
    void anHonestPluginPasses(String traits) {
        assertThat(failures(traits, check -> true)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        TWO_DECIMALS_FOR_DINARS                    | amounts are sent              | 73.519 KWD is 735.19 on the wire
        TWO_DECIMALS_FOR_YEN                       | amounts are sent              | 73519 JPY is 735.19 on the wire
        TWO_DECIMALS_IN_REFUNDS                    | amounts are sent              | 21347 JPY is 213.47 on the wire
        TWO_DECIMALS_IN_CONFIRMATIONS CONFIRMS     | amounts are sent              | 73519 JPY is 735.19 on the wire
        AUTHORIZED_IS_PAID                         | an authorisation or           | [CAPTURED] becomes 'AUTHORIZED'
        AUTHORIZED_IS_PAID DECLARES_FEATURES       | an authorisation is a charge  | charges after an authorisation
        UNKNOWN_STATUS_IS_PAID NO_NOTICES          | an authorisation or           | an inquiry
        UNKNOWN_STATUS_IS_DECLINED                 | an unknown status is not      | becomes 'UNHEARD_OF'
        APPROVED_IS_PAID CONFIRMS                  | an approval is neither        | the approvals that an inquiry finds
        DECLINE_IS_NOT_FINAL SINGLE_ATTEMPT        | only a payment that succeeded | final declines
        TIMED_OUT_REFUND_IS_REFUSED                | a refund that timed out       | 'TIMED_OUT' must be unknown
        A_504_IS_TRY_LATER                         | a refund whose reply is lost  | 504
        PENDING_REFUND_SUCCEEDED                   | a refund that is called       | says 'PENDING'
        FAILED_REFUND_SUCCEEDED                    | a refund that is called       | says 'FAILED'
        LISTED_REFUNDS_ALL_SUCCEEDED               | a refund that is called       | an inquiry finds 'PENDING'
        PENDING_REFUND_SUCCEEDED DECLARES_FEATURES | a pending refund counts       | a pending refund was read as
        FAILED_REFUND_SUCCEEDED DECLARES_FEATURES  | a failed refund               | a refund that failed
        TIMED_OUT_CONFIRMATION_IS_LOST CONFIRMS    | a confirmation with an        | 'TIMED_OUT' must be unknown
        PENDING_CONFIRMATION_IS_CHARGED CONFIRMS   | a confirmation that ends as P | took no money
        RESEND_IS_REFUSED CONFIRMS                 | a confirmation whose reply    | already confirmed
        CHARGES_IN_PLACE_OF_A_HOLD HOLDS           | a hold takes no money         | took the money
            CAPTURES_THE_WHOLE_HOLD HOLDS              | a capture takes the whole     | what the gateway took
            FORGETS_THE_REST HOLDS                     | a capture takes the whole     | keepsRest() is false
            RELEASED_IS_ONLY_DECLINED HOLDS            | a capture or void at          | the hold's status
            LOST_CAPTURE_IS_REFUSED HOLDS              | a capture whose reply is lost | must be unknown
            NEEDS_THE_GATEWAY_ID                       | an inquiry finds a payment    | by Wasl's reference
        BELIEVES_ANY_404                           | a page that is not            | an inquiry that got 404
        ECHOES_THE_QUESTION                        | an inquiry takes neither      | 300.50 EGP
        CARD_TOKEN_IN_INQUIRIES                    | a payment has one id          | simulated-card-token
        OTHER_TOKEN_IN_INQUIRIES                   | a payment has one id          | not-declared-by-the-author
        ACCESS_TOKEN_IN_INQUIRIES                  | a payment has one id          | an-hour-of-access
        CARD_TOKEN_IN_CONFIRMATIONS CONFIRMS       | a payment has one id          | a confirmation's evidence
        CARD_TOKEN_IN_UNREADABLE_NOTICES           | an authorisation or           | a stored notice
        CARD_TOKEN_IN_REASONS CONFIRMS             | a confirmation with an        | the reason for a failure
        OUTAGE_IS_FORGERY VERIFIER                 | paid: is neither genuine      | Forged
        CALLS_AN_UNLISTED_URL VERIFIER             | paid: gives the stated facts  | allowedUrls does not allow POST /token
        KEY_IN_THE_FORM FORM_POST                  | a payment has one id          | the page that the payer sees
        EMAIL_IN_THE_STORED_FORM FORM_POST         | a payment has one id          | payer@example.com
        SECRET_DESCRIBED_AS_TEXT                   | the settings are read as      | whether key is read as a secret
        SETTING_NOT_DESCRIBED                      | the settings are read as      | region
        """)
    void aWrongPluginFailsWithTheCheckAndTheCause(String traits, String check, String cause) {
        assertThat(failures(traits, name -> name.startsWith(check)))
                .singleElement()
                .asString()
                .startsWith(check)
                .contains(cause)
                .hasSizeLessThan(500)
                .doesNotContain("\n");
    }

    @Test
    void eachCheckHasASourceSoThatMavenShowsItsName() {
        assertThat(new Suite("CONFIRMS").calls())
                .allMatch(check -> check.getTestSourceUri().isPresent());
    }

    @Test
    void aRecordingIsReplayed() throws IOException {
        Files.writeString(folder.resolve("live.json"), RECORDING);
        assertThat(new Suite("LAUNCH").calls().map(DynamicTest::getDisplayName))
                .contains("live.json: an inquiry", "live.json: a notice");
        assertThat(failures("LAUNCH", name -> name.startsWith("live.json"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        TWO_DECIMALS_IN_REFUNDS  | a refund in dinars: request.json.amount is 125.05
        PENDING_REFUND_SUCCEEDED | a refund in dinars: outcome.value.status is "SUCCEEDED"
        CARD_TOKEN_IN_INQUIRIES  | an inquiry: [tokens and credentials in the evidence]
        NEEDS_THE_GATEWAY_ID     | an inquiry: outcome.value.findings is []
        FORM_POST                | a lost checkout: the outcome is Done
        """)
    void aPluginThatDiffersFromARecordingFails(String traits, String failure) throws IOException {
        Files.writeString(folder.resolve("live.json"), RECORDING);
        assertThat(failures(traits, name -> name.startsWith("live.json")))
                .singleElement()
                .asString()
                .contains(failure);
    }

    @Test
    void theGatewaysPageMustHaveTheDescribedSettings() throws IOException {
        String table =
                "| Setting | Kind | Needed | Meaning |\n|---|---|---|---|\n| `key` | Secret | Yes | The key. |\n";
        Files.writeString(folder.resolve("page.md"), table);
        assertThat(failures("LAUNCH", name -> name.contains("table"))).isEmpty();
        Files.writeString(folder.resolve("page.md"), table + "| `gone` | Text | No | It was removed. |\n");
        assertThat(failures("LAUNCH", name -> name.contains("table"))).hasSize(1);
    }

    private List<String> failures(String traits, Predicate<String> checks) {
        Suite suite = new Suite(traits);
        return Checks.concat(suite.configuration(), suite.notices(), suite.calls())
                .filter(check -> checks.test(check.getDisplayName()))
                .flatMap(check -> Stream.ofNullable(catchThrowable(check.getExecutable()::execute))
                        .map(failure -> check.getDisplayName() + ": " + failure.getMessage()))
                .toList();
    }

    private final class Suite extends Conformance<Keys> {
        private final ShapedGateway gateway;

        Suite(String traits) {
            gateway = new ShapedGateway(
                    Stream.of(traits.split(" ")).map(Trait::valueOf).collect(Collectors.toSet()));
        }

        @Override
        protected Provider<Keys> provider() {
            return gateway;
        }

        @Override
        protected Map<String, Object> settings() {
            return Map.of("key", "sk_test_of_the_sample");
        }

        @Override
        protected List<Sample> samples() {
            byte[] body = Json.write(
                    Json.object("id", 71, "reference", "A-1", "status", "CAPTURED", "amount", 5, "currency", "EGP"));
            List<Fact> paid = List.of(new Fact.Charged("71", Money.of(500, "EGP")));
            Finding finding = gateway.has(Trait.LEADS)
                    ? Finding.of(List.of("71"), paid).withLead("A-1")
                    : Finding.of(List.of("A-1", "71"), paid);
            Notice notice = ShapedSimulator.notice(new TestAccount<>(gateway, settings()).settings(), body);
            return gateway.sendsNotices() ? List.of(Sample.of("paid", notice, finding)) : List.of();
        }

        @Override
        protected List<Path> recordings() {
            return Recording.filesIn(folder);
        }

        @Override
        protected Optional<Path> documentation() {
            return Optional.of(folder.resolve("page.md")).filter(Files::exists);
        }
    }
}
