package dev.wasl.kashier;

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

/** Like Kashier, it echoes the signing key and card tokens, and announces no expiry and no dispute. */
final class KashierSimulator implements Simulator<KashierSettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of(
                "merchant_id", "MID-" + Integer.toUnsignedString(seed.hashCode()),
                "secret_key", "secret$" + seed,
                "payment_api_key", "key-" + seed);
    }

    @Override
    public Http.Response answer(KashierSettings settings, Till till, Http.Request request) {
        return new SimulatedApi(settings, till).answer(request);
    }

    @Override
    public List<Notice> notices(KashierSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        if (cause == null || cause.kind() == Transaction.Kind.DISPUTE) {
            return List.of();
        }
        byte[] body = Json.write(new SimulatedSession(settings, sale).webhook(cause));
        String signature = Signature.hmacOf(
                Webhook.ALGORITHM,
                settings.paymentApiKeys().get(0),
                Webhook.signedText(Json.parse(body).get("data"), true));
        return List.of(
                new Notice(Map.of("content-type", "application/json", Webhook.HEADER, signature), "", body, now));
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS, Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    @Override
    public String chargeId(Sale sale) {
        return SimulatedSession.orderId(sale.charge().orElseThrow());
    }
}
