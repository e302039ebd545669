package ${package};

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The gateway's side of the wire, for the conformance suite and for {@code simulate: true}. */
final class GatewaySimulator implements Simulator<GatewaySettings> {
    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of("api_key", "key_" + seed, "webhook_secret", "secret_" + seed);
    }

    @Override
    public Http.Response answer(GatewaySettings settings, Till till, Http.Request request) {
        if (!settings.authorization().equals(request.headers().get("authorization"))) {
            return error(401, "the key is wrong");
        }
        return switch (request.method() + " " + request.url().getPath().replaceAll(".*/", "/")) {
            case "GET /account" -> Http.Response.json(200, Map.of("id", "simulated"));
            case "GET /payments" -> till.find(Form.decode(request.url().getRawQuery()).get("reference"))
                    .map(sale -> Http.Response.json(200, payment(sale)))
                    .orElse(error(404, "no such payment"));
            case "POST /payments" -> open(till, Json.parse(request.body()));
            case "POST /refunds" -> refund(till, Json.parse(request.body()));
            default -> error(404, "no such route");
        };
    }

    @Override
    public List<Notice> notices(GatewaySettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        byte[] body = Json.write(payment(sale));
        String signature = Signature.hmacOf(Gateway.ALGORITHM, settings.webhookSecrets().get(0), body);
        return List.of(new Notice(Map.of(Gateway.SIGNATURE_HEADER, signature), "", body, now));
    }

    @Override
    public String chargeId(Sale sale) {
        return Long.toString(sale.number());
    }

    private static Http.Response open(Till till, Json request) {
        Instant expiresAt = Instant.parse(request.get("expires_at").text());
        URI returnUrl = URI.create(request.get("return_url").text());
        String reference = request.get("reference").text();
        return till.open(reference, Payments.money(request, "amount"), expiresAt, returnUrl, Map.of())
                .map(sale -> Http.Response.json(201, Map.of("url", till.page(sale).toString())))
                .orElse(error(400, "the reference was used before"));
    }

    private static Http.Response refund(Till till, Json request) {
        return till.find(Long.parseLong(request.get("payment").text()))
                .flatMap(sale -> {
                    String currency = sale.amount().currency().getCurrencyCode();
                    Money amount = Money.ofMajor(request.get("amount").decimal(), currency);
                    return till.refund(sale.number(), amount.minor(), null);
                })
                .map(refund -> Http.Response.json(201, Map.of("id", refund.number(), "status", "succeeded")))
                .orElse(Http.Response.json(200, Map.of("status", "declined")));
    }

    private Map<String, Object> payment(Sale sale) {
        boolean declined = sale.transactions().stream().anyMatch(each -> each.status() == Transaction.Status.FAILED);
        String status = switch (sale.status()) {
            case OPEN -> declined ? "declined" : "open";
            case PAID -> "paid";
            case EXPIRED, CANCELLED -> "closed";
        };
        return Json.object(
                "id", chargeId(sale),
                "reference", sale.reference(),
                "status", status,
                "amount", sale.amount().major(),
                "refunded", sale.refunded().major(),
                "currency", sale.amount().currency().getCurrencyCode());
    }

    private static Http.Response error(int status, String message) {
        return Http.Response.json(status, Map.of("error", message));
    }
}
