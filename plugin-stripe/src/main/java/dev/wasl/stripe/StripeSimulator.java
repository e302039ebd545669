package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class StripeSimulator implements Simulator<StripeSettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of("secret_key", "sk_test_" + seed, "webhook_secret", "whsec_" + seed);
    }

    @Override
    public Http.Response answer(StripeSettings settings, Till till, Http.Request request) {
        if (!new Router(request).hasBearer(settings.secretKey())) {
            return SimulatedApi.error(401, "invalid_request_error", "The API key is not valid.");
        }
        try {
            // Looking for an idempotency key and acting on it are one step.
            synchronized (till) {
                return new SimulatedApi(till, request).answer();
            }
        } catch (Malformed | IllegalArgumentException e) {
            return SimulatedApi.invalid(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public List<Notice> notices(StripeSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        List<Notice> notices = new ArrayList<>();
        long number = cause == null ? sale.number() : cause.number();
        Map<String, Object> events = events(sale, cause);
        if (sale.rules().contains(Sale.Rule.SAVED_CARD)) {
            events.keySet().removeIf(type -> type.startsWith("checkout."));
        }
        events.forEach((type, resource) -> {
            byte[] body = Json.write(Json.object(
                    "id",
                    "evt_" + number + "_" + type.replace('.', '_'),
                    "object",
                    "event",
                    "api_version",
                    Api.VERSION,
                    "created",
                    now.getEpochSecond(),
                    "livemode",
                    false,
                    "type",
                    type,
                    "data",
                    Map.of("object", resource)));
            String signature = SignatureHeader.write(settings.webhookSecrets().get(0), body, now);
            notices.add(new Notice(
                    Map.of("Content-Type", "application/json", SignatureHeader.NAME, signature), "", body, now));
        });
        return notices;
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS, Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    @Override
    public String cardToken() {
        return "pm_" + CARD_TOKEN;
    }

    @Override
    public String chargeId(Sale sale) {
        return SimulatedResources.intentId(sale);
    }

    /** The object of each event, by its type. */
    private static Map<String, Object> events(Sale sale, @Nullable Transaction cause) {
        Object session = SimulatedResources.session(sale, null, false);
        if (cause == null) {
            return Json.object("checkout.session.expired", session);
        }
        Object intent = SimulatedResources.intent(sale, false);
        Object changed = SimulatedResources.of(sale, cause);
        if (SimulatedResources.wasHeld(sale) && cause.stage() == Transaction.Stage.AUTHORIZED) {
            return switch (cause.status()) {
                case PENDING ->
                    Json.object(
                            "payment_intent.amount_capturable_updated", intent, "checkout.session.completed", session);
                case SUCCEEDED -> Json.object("payment_intent.succeeded", intent);
                case FAILED -> Json.object("payment_intent.canceled", intent);
            };
        }
        return switch (cause.kind()) {
            case PAYMENT ->
                switch (cause.status()) {
                    case PENDING ->
                        Json.object(
                                cause.stage() == Transaction.Stage.AUTHORIZED
                                        ? "payment_intent.amount_capturable_updated"
                                        : "payment_intent.processing",
                                intent);
                    case FAILED -> Json.object("payment_intent.payment_failed", intent);
                    case SUCCEEDED ->
                        Json.object("payment_intent.succeeded", intent, "checkout.session.completed", session);
                };
            case REFUND ->
                cause.status() == Transaction.Status.FAILED
                        ? Json.object("refund.failed", changed)
                        : Json.object(
                                "refund.created",
                                changed,
                                "charge.refunded",
                                SimulatedResources.of(sale, sale.charge().orElseThrow()));
            case DISPUTE ->
                Json.object(
                        cause.status() == Transaction.Status.PENDING
                                ? "charge.dispute.created"
                                : "charge.dispute.closed",
                        changed);
        };
    }
}
