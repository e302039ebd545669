package dev.wasl.paypal;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import dev.wasl.spi.notice.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

final class PayPalRefunds implements Refunds<PayPalSettings> {
    /** Marks Wasl's own refunds, since one made elsewhere may carry its order's {@code custom_id}. */
    static final String PREFIX = "wasl-";

    @Override
    public Outcome<Receipt> refund(Account<PayPalSettings> account, Request request) {
        String mark = PREFIX + request.id();
        Object refund = Json.object("amount", Api.write(request.amount()), "custom_id", mark, "invoice_id", mark);
        String path = "/v2/payments/captures/" + Form.escape(request.charge()) + "/refund";
        return Api.post(account, path, request.id(), refund).then(response -> {
            // These come before PayPal looks for an earlier request, so they say nothing of one that was lost.
            if (List.of(401, 403, 404).contains(response.status())) {
                return new Outcome.TryLater<>(
                        "HTTP " + response.status() + " " + response.text(), null, response.status() != 404);
            }
            return Api.hasIssue(response, "DUPLICATE_INVOICE_ID")
                    ? new Outcome.Unknown<>("PayPal already has a refund with this id")
                    : Client.read(response)
                            .map(made ->
                                    new Receipt(status(made), made.get("id").text()));
        });
    }

    /** PayPal forgets a refund's request id after 45 days. */
    @Override
    public Duration resendWindow() {
        return Duration.ofDays(44);
    }

    static Fact.Refunded fact(Json refund) {
        String mark = refund.first("invoice_id", "custom_id").optionalText().orElse("");
        String requestId = mark.startsWith(PREFIX) ? mark.substring(PREFIX.length()) : null;
        Money amount = Api.money(refund.get("amount"));
        Instant at = refund.get("create_time").instantOrNull();
        return new Fact.Refunded(refund.get("id").text(), Api.parentId(refund), amount, status(refund), requestId, at);
    }

    private static Fact.RefundStatus status(Json refund) {
        return switch (refund.get("status").text()) {
            case "COMPLETED" -> Fact.RefundStatus.SUCCEEDED;
            case "FAILED", "CANCELLED" -> Fact.RefundStatus.FAILED;
            default -> Fact.RefundStatus.PENDING;
        };
    }
}
