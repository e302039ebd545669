package ${package};

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.IdFormat;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The gateway's side of the wire, for the conformance suite and for {@code simulate: true}. */
final class GatewaySimulator implements Simulator<GatewaySettings> {
    private static final IdFormat IDS = new IdFormat("pay_", 8);

    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of("api_key", "key_" + seed, "webhook_secret", "secret_" + seed);
    }

    @Override
    public Http.Response answer(GatewaySettings settings, Till till, Http.Request request) {
        Router router = new Router(request);
        return router.require(router.hasBearer(settings.apiKey()), error(401, "the key is wrong"))
                .on("GET /account", id -> Http.Response.json(200, Map.of("id", "simulated")))
                .on("GET /payments", id -> show(till, router.query().getOrDefault("reference", "")))
                .on("POST /payments", id -> open(till, router.json()))
                .on("POST /refunds", id -> refund(till, router.json()))
                .answer();
    }

    @Override
    public List<Notice> notices(GatewaySettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        byte[] body = Json.write(payment(sale));
        String signature = Signature.hmacOf(Gateway.ALGORITHM, settings.webhookSecrets().get(0), body);
        return List.of(new Notice(Map.of(Gateway.SIGNATURE_HEADER, signature), "", body, now));
    }

    @Override
    public String chargeId(Sale sale) {
        return IDS.format(sale.number());
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS, Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    private Http.Response show(Till till, String reference) {
        return till.find(reference)
                .map(sale -> Http.Response.json(200, payment(sale)))
                .orElse(error(404, "no such payment"));
    }

    private static Http.Response open(Till till, Json request) {
        Instant expiresAt = request.get("expires_at").instant();
        URI returnUrl = URI.create(request.get("return_url").text());
        String reference = request.get("reference").text();
        return till.open(reference, Payments.money(request, "amount"), expiresAt, returnUrl, Map.of())
                .map(sale -> Http.Response.json(201, Map.of("url", till.page(sale).toString())))
                .orElse(error(400, "the reference was used before"));
    }

    private static Http.Response refund(Till till, Json request) {
        return till.find(IDS, request.get("payment").text())
                .flatMap(sale -> {
                    String currency = sale.amount().currency().getCurrencyCode();
                    Money amount = Money.ofMajor(request.get("amount").decimal(), currency);
                    return till.refund(sale.number(), amount.minor(), null);
                })
                .map(refund -> Http.Response.json(201, Map.of("id", refund.number(), "status", status(refund))))
                .orElse(Http.Response.json(200, Map.of("status", "failed")));
    }

    private static String status(Transaction refund) {
        return switch (refund.status()) {
            case PENDING -> "pending";
            case SUCCEEDED -> "succeeded";
            case FAILED -> "failed";
        };
    }

    private Map<String, Object> payment(Sale sale) {
        String lastAttempt = sale.transactions().stream()
                .reduce((earlier, later) -> later)
                .map(last -> last.status() == Transaction.Status.FAILED ? "declined" : "authorized")
                .orElse("open");
        String status = switch (sale.status()) {
            case OPEN -> lastAttempt;
            case PAID -> "paid";
            case EXPIRED, CANCELLED -> "closed";
        };
        return Json.object(
                "id", chargeId(sale),
                "reference", sale.reference(),
                "status", status,
                "amount", sale.amount().major(),
                "card", Map.of("token", CARD_TOKEN),
                "refunded", sale.refunded().major(),
                "currency", sale.amount().currency().getCurrencyCode());
    }

    private static Http.Response error(int status, String message) {
        return Http.Response.json(status, Map.of("error", message));
    }
}
