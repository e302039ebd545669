package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Set;

/** Fawry takes no idempotency key and gives a refund no id, so a refund is never resent. */
final class FawryRefunds implements Refunds<FawrySettings> {
    /** Faults in the request, and refusals of the order's state or the amount. Another code may come from a bank that paid. */
    private static final Set<String> REFUSALS =
            Set.of("9901", "9935", Reply.ORDER_NOT_FOUND, "9944", "9946", "9954", "9984", "21004", "21010", "55006");

    @Override
    public Outcome<Receipt> refund(Account<FawrySettings> account, Request request) {
        Reply reply = Endpoint.REFUND.call(
                account,
                Json.object(
                        "merchantCode", account.settings().merchantCode(),
                        "referenceNumber", request.charge(),
                        "refundAmount", request.amount().major()));
        Outcome<Http.Response> outcome = reply.response().outcome();
        boolean coded = outcome instanceof Outcome.Refused && reply.hasErrorCode();
        return coded ? byCode(reply) : outcome.then(response -> byCode(reply));
    }

    private static Outcome<Receipt> byCode(Reply reply) {
        if (reply.code().equals(Reply.SUCCESS)) {
            return new Outcome.Done<>(new Receipt(Fact.RefundStatus.SUCCEEDED, null));
        }
        return REFUSALS.contains(reply.code()) ? reply.refusal() : new Outcome.Unknown<>(reply.reason());
    }
}
