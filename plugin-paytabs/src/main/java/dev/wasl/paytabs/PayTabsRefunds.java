package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** PayTabs has no idempotency key, so the resend window stays zero. */
final class PayTabsRefunds implements Refunds<PayTabsSettings> {
    /** Wasl's id follows this in a refund's description, which PayTabs echoes. */
    static final String DESCRIPTION = "Wasl refund ";

    /** It keeps the payment's cart id, so that an inquiry finds it even if its answer, or Wasl's record of it, is lost. */
    @Override
    public Outcome<Receipt> refund(Account<PayTabsSettings> account, Request request) {
        Map<String, Object> fields =
                Json.object("tran_ref", request.charge(), "callback", Objects.toString(request.noticeUrl(), null));
        return new Api(account)
                .request("refund", request.checkout().reference(), DESCRIPTION + request.id(), request.amount(), fields)
                .then(answer -> receipt(new PayTabsTransaction(answer), request.amount()));
    }

    private static Outcome<Receipt> receipt(PayTabsTransaction refund, Money amount) {
        Optional<Fact.RefundStatus> status = refund.followUpStatus();
        if (status.isEmpty() || refund.type() != PayTabsTransaction.Type.REFUND) {
            return new Outcome.Unknown<>("PayTabs answered " + refund.message());
        }
        return refund.cartAmount().equals(amount)
                ? new Outcome.Done<>(new Receipt(status.get(), refund.id()))
                : new Outcome.Unknown<>("PayTabs answered about " + refund.cartAmount() + " in place of " + amount);
    }
}
