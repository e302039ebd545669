package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import org.jspecify.annotations.Nullable;

/** Zarinpal has no idempotency key, so the resend window stays zero. */
final class ZarinpalRefunds implements Refunds<ZarinpalSettings> {
    private static final long MIN_RIALS = 20_000;

    /** The money leaves in a later interbank cycle, so the refund is pending until an inquiry shows it. */
    @Override
    public Outcome<Receipt> refund(Account<ZarinpalSettings> account, Request request) {
        if (!Rials.areWhole(request.amount()) || Rials.of(request.amount()) < MIN_RIALS) {
            return new Outcome.Refused<>("Zarinpal refunds only whole rials, and at least " + MIN_RIALS);
        }
        return Sessions.of(account)
                .then(sessions -> sessionOf(new Authority(account, request.charge()), request.charged(), sessions)
                        .then(session -> sessions.refund(session, request)))
                .map(session -> new Receipt(Fact.RefundStatus.PENDING, null));
    }

    /** No refund has been sent yet, so a lookup without a clear answer is "try later" and not unknown. */
    private static Outcome<Json> sessionOf(Authority authority, @Nullable Money charged, Sessions sessions) {
        if (charged == null) {
            return new Outcome.Refused<>("Zarinpal finds a charge only by its amount");
        }
        try {
            Outcome<Json> outcome = authority
                    .verify(charged)
                    .then(Reply::success)
                    .then(verified -> sessions.find(verified, charged, "ACTIVE"))
                    .then(found -> found.isPresent()
                            ? new Outcome.Done<>(found.get())
                            : new Outcome.Refused<>("terminal_id has no such payment to refund"));
            return outcome instanceof Outcome.Unknown<Json> unknown
                    ? new Outcome.TryLater<>(unknown.reason(), null)
                    : outcome;
        } catch (Http.NoAnswer e) {
            return new Outcome.TryLater<>("the payment could not be looked up: " + e.getMessage(), null);
        }
    }
}
