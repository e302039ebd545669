package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Map;

/** Paymob takes no idempotency key, so a capture is never resent. It can void only a whole hold, and so never the rest of one. */
final class PaymobHolds implements Holds<PaymobSettings> {
    @Override
    public Outcome<Inquiries.Answer> capture(Account<PaymobSettings> account, Request request) {
        Object body = Json.object(
                "transaction_id",
                Long.valueOf(request.hold()),
                "amount_cents",
                request.amount().minor());
        return post(account, "/api/acceptance/capture", body)
                .then(capture -> capture.is("is_capture") && (capture.succeeded() || capture.is("pending"))
                        ? new Outcome.Done<>(PaymobInquiries.answer(List.of(capture), account.settings()))
                        : capture.failure("capture"));
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<PaymobSettings> account, Request request) {
        return post(account, "/api/acceptance/void_refund/void", Map.of("transaction_id", Long.valueOf(request.hold())))
                .then(made -> made.succeeded()
                        ? new Outcome.Done<>(new Inquiries.Answer(
                                List.of(Finding.of(request.checkout().reference(), request.released())),
                                PaymobInquiries.evidence(made, account.settings())))
                        : made.failure("void"));
    }

    private static Outcome<PaymobTransaction> post(Account<PaymobSettings> account, String path, Object body) {
        return PaymobSettings.writer(account).post(path, body).map(PaymobTransaction::new);
    }
}
