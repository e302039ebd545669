package dev.wasl.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.wasl.spi.Form;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.testkit.FaultyGateway.Fault;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConformanceTest {
    @Test
    void aSoundPluginPasses() {
        assertThat(failures(Fault.NONE)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            NEVER_COMPARES_THE_SIGNATURE | paid: is refused under a wrong secret                  | another account's secret
            ACCEPTS_A_MISSING_SIGNATURE  | paid: is refused under a wrong secret                  | dropping parameter hmac
            TRUSTS_AN_UNSIGNED_REFERENCE | paid: proves nothing new when tampered with            | setting field note to 'A-8'
            SIGNS_WITHOUT_SEPARATORS     | paid: proves nothing new when tampered with            | as '4' and '115025'
            TAKES_PIASTRES_FOR_POUNDS    | paid: gives the stated facts, in minor units           | 15025.00 EGP
            TAKES_PIASTRES_FOR_POUNDS    | a payment has one id and amount on every path          | 15025.00 EGP
            THROWS_ON_A_BAD_NUMBER       | paid: is only ever Malformed when broken               | expected Malformed
            STORES_THE_CARD_TOKEN        | paid: leaves no secret in what is stored               | the stored body
            INQUIRES_UNDER_ANOTHER_ID    | a payment has one id and amount on every path          | by an inquiry
            BELIEVES_ANY_404             | a page that is not the gateway's is no answer          | an inquiry that got 404
            BELIEVES_ANY_200             | a page that is not the gateway's is no answer          | credentials that got 200
            RESENDS_A_LOST_REFUND        | a refund whose reply is lost is unknown, and paid once | what the gateway refunded
            CALLS_A_LOST_REFUND_REFUSED  | a refund whose reply is lost is unknown, and paid once | 502
            """)
    void aFaultyPluginIsCaughtWithTheCause(Fault fault, String check, String cause) {
        assertThat(failures(fault))
                .hasEntrySatisfying(check, failure -> assertThat(failure).hasMessageContaining(cause));
    }

    @Test
    void theSweepReachesNestedMembersAndKeepsTheirTypes() {
        Notice notice = new Notice(
                Map.of("X-Mode", "test"), "", "{\"a\":[{\"n\":12,\"s\":\"34\"}]}".getBytes(UTF_8), Instant.EPOCH);

        Collection<Notice> altered = Tampering.of(notice, "1234").values();

        assertThat(altered)
                .map(each -> new String(each.body(), UTF_8))
                .contains(
                        "{\"a\":[{\"n\":13,\"s\":\"34\"}]}",
                        "{\"a\":[{\"n\":34,\"s\":\"12\"}]}",
                        "{\"a\":[{\"n\":123,\"s\":\"4\"}]}",
                        "{\"a\":[{\"n\":12}]}",
                        "{\"a\":[]}");
        assertThat(altered).map(Notice::headers).contains(Map.of(), Map.of("x-mode", "tesu"));
    }

    @Test
    void aHintMayNotLinkAReferenceThatWasMadeUp() {
        List<Finding> genuine = List.of(Finding.of(List.of("ours", "theirs"), List.of(new Fact.Declined("1"))));
        List<Fact> hint = List.of(new Fact.Hint(null));

        assertThat(Findings.isHarmless(List.of(Finding.of(List.of("other"), hint)), genuine))
                .isTrue();
        assertThat(Findings.isHarmless(List.of(Finding.of(List.of("other", "theirs"), hint)), genuine))
                .isFalse();
        assertThat(Findings.isHarmless(List.of(), genuine)).isFalse();
    }

    private static Map<String, Throwable> failures(Fault fault) {
        Suite suite = new Suite(new FaultyGateway(fault));
        Map<String, Throwable> failures = new HashMap<>();
        Stream.of(suite.configuration(), suite.notices(), suite.calls())
                .flatMap(checks -> checks)
                .forEach(check -> failures.compute(
                        check.getDisplayName(), (name, none) -> catchThrowable(check.getExecutable()::execute)));
        return failures;
    }

    private static final class Suite extends Conformance<Secret> {
        private static final Secret KEY = new Secret("the-signing-key");
        private final FaultyGateway gateway;

        Suite(FaultyGateway gateway) {
            this.gateway = gateway;
        }

        @Override
        protected Provider<Secret> provider() {
            return gateway;
        }

        @Override
        protected Map<String, Object> settings() {
            return Map.of("key", KEY.reveal());
        }

        @Override
        protected List<Sample> samples() {
            Notice paid =
                    gateway.sign(Form.decode("id=41&paid=15025&refunded=0&order=A-7&note=A-7&token=tok_card"), KEY);
            Finding finding = Finding.of(
                    "A-7",
                    new Fact.Charged("41", Money.of(15025, "EGP")),
                    new Fact.RefundedTotal("41", Money.of(0, "EGP")));
            return List.of(Sample.of("paid", paid, finding).neverStoring("tok_card"));
        }
    }
}
