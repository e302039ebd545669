package dev.wasl.paypal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class PayPalSimulator implements Simulator<PayPalSettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        String name = Integer.toHexString(seed.hashCode());
        return Map.of("client_id", "A" + name, "client_secret", "E" + seed, "webhook_id", "WH" + name);
    }

    @Override
    public Http.Response answer(PayPalSettings settings, Till till, Http.Request request) {
        // Looking for a request id and acting on it are one step.
        synchronized (till) {
            return new SimulatedApi(settings, till, request).answer();
        }
    }

    @Override
    public List<Notice> notices(PayPalSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        List<Notice> notices = new ArrayList<>();
        if (cause != null) {
            events(sale, cause).forEach((type, resource) -> {
                String id = "WH-" + cause.number() + "-" + Integer.toHexString(type.hashCode());
                Object event =
                        Json.object("id", id, "create_time", now.toString(), "event_type", type, "resource", resource);
                notices.add(signed(settings, SimulatedCertificate.INSTANCE, id, Json.write(event), now));
            });
        }
        return notices;
    }

    @Override
    public String chargeId(Sale sale) {
        return SimulatedResources.captureId(sale);
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS, Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    static Notice signed(PayPalSettings settings, SimulatedCertificate signer, String id, byte[] body, Instant now) {
        Map<String, String> headers = new HashMap<>();
        headers.put("content-type", "application/json");
        headers.put("paypal-auth-algo", PayPalVerifier.ALGORITHM);
        headers.put("paypal-cert-url", settings.baseUrl() + PayPalVerifier.CERTIFICATES + signer.name());
        headers.put("paypal-transmission-id", id);
        headers.put("paypal-transmission-time", now.toString());
        String text = PayPalVerifier.signedText(settings, new Notice(headers, "", body, now));
        headers.put("paypal-transmission-sig", Base64.getEncoder().encodeToString(signer.sign(text.getBytes(UTF_8))));
        return new Notice(headers, "", body, now);
    }

    /** The resource of each event, by its type. */
    private static Map<String, Object> events(Sale sale, Transaction cause) {
        return switch (cause.kind()) {
            case PAYMENT -> paymentEvents(sale, cause);
            case REFUND -> Json.object(refundEvent(cause), SimulatedResources.refund(sale, cause));
            case DISPUTE ->
                Json.object(
                        "CUSTOMER.DISPUTE." + (cause.status() == Transaction.Status.PENDING ? "CREATED" : "RESOLVED"),
                        SimulatedResources.dispute(sale, cause),
                        "PAYMENT.CAPTURE.REVERSED",
                        cause.status() == Transaction.Status.SUCCEEDED ? SimulatedResources.refund(sale, cause) : null);
        };
    }

    private static Map<String, Object> paymentEvents(Sale sale, Transaction payment) {
        if (payment.stage() == Transaction.Stage.APPROVED) {
            return payment.status() == Transaction.Status.PENDING
                    ? Map.of("CHECKOUT.ORDER.APPROVED", SimulatedResources.order(sale))
                    : Map.of();
        }
        Map<String, Object> attempt = SimulatedResources.attempt(sale, payment);
        String kind = SimulatedResources.isHold(payment) ? "AUTHORIZATION." : "CAPTURE.";
        return Map.of("PAYMENT." + kind + attempt.get("status"), attempt);
    }

    private static String refundEvent(Transaction refund) {
        if (refund.status() != Transaction.Status.SUCCEEDED) {
            return "PAYMENT.REFUND." + refund.status();
        }
        return "PAYMENT.CAPTURE." + (SimulatedResources.REVERSAL.equals(refund.requestId()) ? "REVERSED" : "REFUNDED");
    }
}
