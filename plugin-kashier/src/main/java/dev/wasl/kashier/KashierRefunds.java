package dev.wasl.kashier;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** Kashier has no idempotency key, so the resend window stays zero. */
final class KashierRefunds implements Refunds<KashierSettings> {
    @Override
    public Outcome<Receipt> refund(Account<KashierSettings> account, Request request) {
        Client api = Api.client(account, account.settings().refundUrl());
        Http.Request put = api.request("PUT", "/v3/orders/" + Form.escape(request.charge()));
        Map<String, ?> amount = Map.of("amount", request.amount().major());
        return api.reading(KashierRefunds::read)
                .call(put.json(Json.object("apiOperation", "REFUND", "transaction", amount)))
                .then(KashierRefunds::receipt);
    }

    private static Outcome<Json> read(Http.Response response) {
        if (Api.isTransient(response)) {
            return new Outcome.Unknown<>(Api.TRANSIENT);
        }
        if (response.status() == 401) {
            // Either way nothing moved. Trying later could repeat a refund made by hand meanwhile.
            return new Outcome.Refused<>("Kashier answered 401: either less than this is left to refund, as after a"
                    + " refund at its dashboard, or secret_key is wrong or may not refund");
        }
        return Api.outcome(response);
    }

    /** {@code response.status} is the order's, and may speak of an earlier refund. It can only confirm a success. */
    private static Outcome<Receipt> receipt(Json answer) {
        String id = answer.get("response.transactionId").textOrNull();
        Json result = answer.first("response.result", "status");
        Json order = answer.get("response.status");
        if (result.is("FAILURE")) {
            return Api.failure(answer);
        }
        if (result.is("PENDING") || (result.is("SUCCESS") && order.is("PENDING", "REFUND_PENDING"))) {
            return new Outcome.Done<>(new Receipt(Fact.RefundStatus.PENDING, id));
        }
        boolean confirmed =
                answer.get("response.result").isPresent() || order.is("SUCCESS", "REFUNDED", "PARTIALLY_REFUNDED");
        return result.is("SUCCESS") && confirmed
                ? new Outcome.Done<>(new Receipt(Fact.RefundStatus.SUCCEEDED, id))
                : new Outcome.Unknown<>(Api.reason(answer));
    }
}
