package ${package};

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.time.Instant;
import java.util.List;
import java.util.Map;

class GatewayConformanceTest extends Conformance<GatewaySettings> {
    private static final Secret SECRET = new Secret("the-samples-secret");

    @Override
    protected Provider<GatewaySettings> provider() {
        return new Gateway();
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of("api_key", "the-samples-key", "webhook_secret", SECRET.reveal());
    }

    /** Best are notices that the gateway itself signed, from its documentation or its sandbox. */
    @Override
    protected List<Sample> samples() {
        String paid = """
                {"id": "71", "reference": "A-1", "status": "paid", "amount": 150.25, "refunded": 20, "currency": "EGP"}
                """;
        String declined = """
                {"id": "72", "reference": "A-2", "status": "declined", "amount": 99, "refunded": 0, "currency": "EGP"}
                """;
        Fact charge = new Fact.Charged("71", Money.of(15025, "EGP"));
        Fact refunds = new Fact.RefundedTotal("71", Money.of(2000, "EGP"));
        return List.of(
                Sample.of("paid", signed(paid), Finding.of("A-1", charge, refunds)),
                Sample.of("declined", signed(declined), Finding.of("A-2", new Fact.Declined("72"))));
    }

    private static Notice signed(String json) {
        byte[] body = json.getBytes(UTF_8);
        return new Notice(Map.of("X-Signature", Signature.hmacOf("HmacSHA256", SECRET, body)), "", body, Instant.EPOCH);
    }
}
