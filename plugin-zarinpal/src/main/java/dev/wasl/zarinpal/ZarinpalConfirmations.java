package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.util.List;

/** Verifying takes the money. A payment that is never verified goes back to the payer. */
final class ZarinpalConfirmations implements Confirmations<ZarinpalSettings> {
    @Override
    public Outcome<Receipt> confirm(Account<ZarinpalSettings> account, Request request) {
        Authority authority = new Authority(account, request.approval());
        Outcome<Reply> outcome = authority.verify(request.amount());
        // A refusal without one of Zarinpal's codes may be a proxy's.
        return (outcome instanceof Outcome.Refused ? outcome.orUnknown() : outcome).then(reply -> {
            if (reply.isUnauthorized()) {
                // The payment is still good, and can be taken if the account is mended in time.
                return new Outcome.TryLater<>(reply.reason(), null, true);
            }
            if (reply.code() == Reply.NOT_PAID) {
                return authority
                        .inquire()
                        .then(Reply::success)
                        .orUnknown()
                        .then(inquiry -> notPaid(authority, reply, inquiry));
            }
            return reply.success()
                    .map(verified -> new Receipt(
                            Status.CHARGED,
                            authority.answer(List.of(authority.charge(request.amount(), verified)), verified)));
        });
    }

    /** "Not paid" is also said while the payer is at the bank, so the status decides whether it is final. */
    private static Outcome<Receipt> notPaid(Authority authority, Reply verify, Json inquiry) {
        Json status = inquiry.get("data.status");
        if (status.is("FAILED", "REVERSED")) {
            List<Fact> facts = List.of(new Fact.FinalDecline(authority.id()));
            return new Outcome.Done<>(new Receipt(Status.DECLINED, authority.answer(facts, verify.body(), inquiry)));
        }
        return status.is("IN_BANK")
                ? new Outcome.Done<>(
                        new Receipt(Status.APPROVAL_LOST, authority.answer(List.of(), verify.body(), inquiry)))
                : new Outcome.Unknown<>(verify.reason());
    }

    /** An authority is charged once, however often it is verified. No approval is likely to last as long as this. */
    @Override
    public Duration resendWindow() {
        return Duration.ofDays(1);
    }
}
