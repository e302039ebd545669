package dev.wasl.kashier;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** Kashier has no idempotency key, so the resend window stays zero. */
final class KashierRefunds implements Refunds<KashierSettings> {
    @Override
    public Outcome<Receipt> refund(Account<KashierSettings> account, Request request) {
        Api api = new Api(account, account.settings().refundUrl());
        Http.Request put = api.request("PUT", "/v3/orders/" + Form.escape(request.charge()));
        Map<String, ?> amount = Map.of("amount", request.amount().major());
        Http.Response response = api.send(put.json(Json.object("apiOperation", "REFUND", "transaction", amount)));
        if (response.status() == 401) {
            // Whichever it means, this request moved nothing. Trying later could repeat a refund made by hand
            // meanwhile.
            return new Outcome.Refused<>("Kashier answered 401: either less than this is left to refund, as after a"
                    + " refund at its dashboard, or secret_key is wrong or may not refund");
        }
        return Api.outcome(response).then(KashierRefunds::receipt);
    }

    private static Outcome<Receipt> receipt(Json answer) {
        String id = answer.get("response.transactionId").textOrNull();
        String result =
                answer.first("response.result", "response.status", "status").text();
        return switch (result) {
            case "SUCCESS", "REFUNDED", "PARTIALLY_REFUNDED" ->
                new Outcome.Done<>(new Receipt(Fact.RefundStatus.SUCCEEDED, id));
            case "PENDING", "REFUND_PENDING" -> new Outcome.Done<>(new Receipt(Fact.RefundStatus.PENDING, id));
            case "FAILURE" -> Api.failure(answer);
            default -> new Outcome.Unknown<>("Kashier answered " + result);
        };
    }
}
