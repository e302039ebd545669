package dev.wasl.kashier;

import dev.wasl.spi.Provider;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;

class KashierConformanceTest extends Conformance<KashierSettings> {
    @Override
    protected Provider<KashierSettings> provider() {
        return new Kashier();
    }

    @Override
    protected Map<String, Object> settings() {
        return Fixtures.SECTION;
    }

    @Override
    protected List<Sample> samples() {
        String echoed = """
                "merchantDetails": {"apiKey": "an-older-key"},
                "sourceOfFunds": {"cardInfo": {"cardDataToken": "card-token-1", "ccvToken": "cvv-token-2"}},
                """;
        return List.of(
                hint("pay", echoed).neverStoring("an-older-key", "card-token-1", "cvv-token-2"),
                hint("authorize", ""),
                hint("refund", ""),
                hint("void", ""));
    }

    private static Sample hint(String event, String unsigned) {
        return Sample.of(
                event,
                Fixtures.signed(Fixtures.webhook(event, unsigned), Fixtures.SIGNED),
                Finding.of("A-7", new Fact.Hint("k-1")));
    }
}
