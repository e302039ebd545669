package ${package};

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** This gateway has no idempotency key, so the resend window stays zero and Wasl never sends a refund twice. */
final class GatewayRefunds implements Refunds<GatewaySettings> {
    @Override
    public Outcome<Receipt> refund(Account<GatewaySettings> account, Request request) {
        Map<String, Object> refund = Json.object("payment", request.charge(), "amount", request.amount().major());
        return GatewaySettings.client(account).post("/refunds", refund).then(GatewayRefunds::receipt);
    }

    /** Many gateways decline under HTTP 200, so the body decides. */
    private static Outcome<Receipt> receipt(Json refund) {
        String status = refund.get("status").text();
        return switch (status) {
            case "succeeded" -> new Outcome.Done<>(new Receipt(Fact.RefundStatus.SUCCEEDED, refund.get("id").text()));
            case "pending" ->
                new Outcome.Done<>(new Receipt(Fact.RefundStatus.PENDING, refund.get("id").text()));
            case "failed" -> new Outcome.Refused<>("the gateway declined the refund");
            default -> new Outcome.Unknown<>("the refund has the status " + status);
        };
    }
}
