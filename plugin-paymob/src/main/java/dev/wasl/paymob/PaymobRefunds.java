package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Map;

/** Paymob takes no idempotency key, so a refund is never resent. */
final class PaymobRefunds implements Refunds<PaymobSettings> {
    @Override
    public Outcome<Receipt> refund(Account<PaymobSettings> account, Request request) {
        if (!PaymobTransaction.isNumber(request.charge())) {
            return new Outcome.Refused<>(request.charge() + " is not the id of a Paymob transaction");
        }
        Map<String, Object> body = Json.object(
                "transaction_id",
                Long.valueOf(request.charge()),
                "amount_cents",
                request.amount().minor());

        try {
            return PaymobSettings.writer(account)
                    .post("/api/acceptance/void_refund/refund", body)
                    .map(PaymobTransaction::new)
                    .then(PaymobRefunds::receipt);
        } catch (Malformed e) {
            return new Outcome.Unknown<>("Paymob's answer cannot be read: " + e.getMessage());
        }
    }

    private static Outcome<Receipt> receipt(PaymobTransaction refund) {
        if (refund.is("pending") || refund.succeeded()) {
            Fact.RefundStatus status = refund.is("pending") ? Fact.RefundStatus.PENDING : Fact.RefundStatus.SUCCEEDED;
            return new Outcome.Done<>(
                    new Receipt(status, refund.json().get("id").textOrNull()));
        }
        return refund.failure("refund");
    }
}
