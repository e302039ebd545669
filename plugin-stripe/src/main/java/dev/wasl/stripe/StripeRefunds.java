package dev.wasl.stripe;

import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import java.time.Duration;
import java.util.Map;

final class StripeRefunds implements Refunds<StripeSettings> {
    @Override
    public Outcome<Receipt> refund(Account<StripeSettings> account, Request request) {
        long amount;
        try {
            amount = Amounts.write(request.amount());
        } catch (InvalidField e) {
            return new Outcome.Refused<>(String.valueOf(e.getMessage()));
        }
        // A resend must have the same bytes, so nothing here may depend on the time.
        Map<String, Object> refund = Json.object(
                "payment_intent",
                request.charge(),
                "amount",
                amount,
                "metadata[" + Resources.REFUND_KEY + "]",
                request.id());
        Http.Response response = new Api(account).post("/v1/refunds", request.id(), refund);
        // Stripe checks the key before it looks for an earlier request, so this says nothing of one that was lost.
        if (response.status() == 401 || response.status() == 403) {
            return new Outcome.TryLater<>(
                    "HTTP " + response.status() + ": Stripe refuses secret_key for refunds", null, true);
        }
        // Nor does a 404 from anything but Stripe's refunds.
        if (response.status() == 404 && !Api.isMissing(response)) {
            return new Outcome.TryLater<>("HTTP 404 from something other than Stripe's refunds", null);
        }
        return Api.outcome(response)
                .map(made ->
                        new Receipt(Resources.refundStatus(made), made.get("id").text()));
    }

    @Override
    public Duration resendWindow() {
        return Api.RESEND_WINDOW;
    }
}
