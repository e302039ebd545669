package dev.wasl.fawry;

import static dev.wasl.fawry.Fixtures.KEY;
import static dev.wasl.fawry.Fixtures.NOW;
import static dev.wasl.fawry.Fixtures.PRICE;
import static dev.wasl.fawry.Fixtures.REFERENCE;
import static dev.wasl.fawry.Fixtures.charged;

import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.testkit.Conformance;
import dev.wasl.testkit.Sample;
import java.util.List;
import java.util.Map;

class FawryConformanceTest extends Conformance<FawrySettings> {
    @Override
    protected Provider<FawrySettings> provider() {
        return new Fawry();
    }

    @Override
    protected Map<String, Object> settings() {
        return Map.of("merchant_code", "shop+1==", "secure_key", KEY.reveal());
    }

    @Override
    protected List<Sample> samples() {
        String query =
                "MerchantRefNo=" + REFERENCE + "&FawryRefNo=5000&OrderStatus=PAID&Amount=1250.5&MessageSignature="
                        + Signature.digestOf("MD5", KEY.reveal() + "1250.55000" + REFERENCE + "PAID");
        return List.of(
                notification("PAID", charged(null)),
                notification("UNPAID"),
                notification("PENDING", new Fact.Pending("5000")),
                notification("PARTIAL_REFUNDED", charged(null), new Fact.RefundedSome("5000")),
                notification("REFUNDED", charged(null), new Fact.RefundedTotal("5000", PRICE)),
                Sample.of(
                        "V1",
                        new Notice(Map.of(), query, new byte[0], NOW),
                        Finding.of(REFERENCE, new Fact.Hint("5000"))));
    }

    private static Sample notification(String status, Fact... facts) {
        String signature = Signature.digestOf(
                "SHA-256", "5000" + REFERENCE + "1255.001250.50" + status + "PayAtFawry88" + KEY.reveal());
        byte[] body = Json.write(Fixtures.order("orderStatus", status, "messageSignature", signature));
        return Sample.of(status, Fixtures.posted(body), Finding.of(REFERENCE, facts));
    }
}
