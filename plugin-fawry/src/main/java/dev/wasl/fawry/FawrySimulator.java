package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sale's number is Fawry's reference for it. */
final class FawrySimulator implements Simulator<FawrySettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        // Real merchant codes hold characters that a query must escape.
        return Json.object(
                "merchant_code",
                "sim+" + Signature.digestOf("SHA-256", "code" + seed).substring(0, 18) + "==",
                "secure_key",
                Signature.digestOf("SHA-256", "key" + seed));
    }

    @Override
    public Http.Response answer(FawrySettings settings, Till till, Http.Request request) {
        return new SimulatedApi(settings, till).answer(request);
    }

    /** Nothing announces a dispute. */
    @Override
    public List<Notice> notices(FawrySettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        if (cause != null && cause.kind() == Transaction.Kind.DISPUTE) {
            return List.of();
        }
        byte[] body = Json.write(new SimulatedOrder(sale).message(settings.key()));
        return List.of(new Notice(Map.of("content-type", "application/json"), "", body, now));
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS);
    }

    @Override
    public String chargeId(Sale sale) {
        return Long.toString(sale.number());
    }
}
