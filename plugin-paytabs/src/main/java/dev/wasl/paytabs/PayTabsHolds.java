package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** As with a refund, there is no idempotency key, and a follow-up keeps the payment's cart id so that an inquiry finds it. */
final class PayTabsHolds implements Holds<PayTabsSettings> {
    @Override
    public Outcome<Inquiries.Answer> capture(Account<PayTabsSettings> account, Request request) {
        return send(account, request, PayTabsTransaction.Type.CAPTURE)
                .map(capture -> answer(request, capture, capture.facts()));
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<PayTabsSettings> account, Request request) {
        return send(account, request, PayTabsTransaction.Type.VOID)
                .map(release -> answer(request, release, List.of(request.released())));
    }

    @Override
    public boolean keepsRest() {
        return true;
    }

    private static Outcome<PayTabsTransaction> send(
            Account<PayTabsSettings> account, Request request, PayTabsTransaction.Type type) {
        String name = type.name().toLowerCase(Locale.ROOT);
        Map<String, Object> fields = Json.object(
                "tran_ref", request.hold(), "callback", request.noticeUrl().toString());
        return new Api(account)
                .request(
                        name,
                        request.checkout().reference(),
                        "Wasl " + name + " " + request.id(),
                        request.amount(),
                        fields)
                .map(json -> PayTabsTransaction.of(json, account.settings()))
                .then(made -> {
                    if (made.hasStatus("A") && made.type() == type) {
                        return new Outcome.Done<>(made);
                    }
                    String reason = "PayTabs answered " + made.message();
                    return made.followUpStatus().equals(Optional.of(Fact.RefundStatus.FAILED))
                            ? new Outcome.Refused<>(reason)
                            : new Outcome.Unknown<>(reason);
                });
    }

    private static Inquiries.Answer answer(Request request, PayTabsTransaction made, List<Fact> facts) {
        return new Inquiries.Answer(
                List.of(Finding.of(List.of(request.checkout().reference(), made.id()), facts)),
                Api.redact(made.json()));
    }
}
