package dev.wasl.paypal;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Confirmations;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Captures an approved order, or authorizes it for a hold. */
final class PayPalConfirmations implements Confirmations<PayPalSettings> {
    private static final String[] APPROVE_AGAIN = {
        "INSTRUMENT_DECLINED", "REDIRECT_PAYER_FOR_ALTERNATE_FUNDING", "PAYER_ACTION_REQUIRED", "ORDER_NOT_APPROVED"
    };

    @Override
    public Outcome<Receipt> confirm(Account<PayPalSettings> account, Request request) {
        String id = request.approval();
        String path = Api.ORDERS + "/" + Form.escape(id);
        return Api.post(account, path + (request.hold() ? "/authorize" : "/capture"), request.id(), Map.of())
                .then(response -> {
                    if (Api.hasIssue(
                            response,
                            "ORDER_ALREADY_CAPTURED",
                            "ORDER_ALREADY_AUTHORIZED",
                            "ORDER_COMPLETION_IN_PROGRESS")) {
                        return Api.client(account).get(path).orUnknown().then(PayPalConfirmations::receipt);
                    } else if (Api.hasIssue(response, APPROVE_AGAIN)) {
                        return new Outcome.Done<>(new Receipt(Status.APPROVAL_LOST, Inquiries.Answer.nothing()));
                    } else if (Api.hasIssue(response, "TRANSACTION_REFUSED", "PAYER_CANNOT_PAY", "COMPLIANCE_VIOLATION")
                            || Api.hasIssue(response, "MAX_NUMBER_OF_PAYMENT_ATTEMPTS_EXCEEDED", "ORDER_EXPIRED")) {
                        List<Finding> declined = List.of(Finding.of(id, new Fact.FinalDecline(id)));
                        return new Outcome.Done<>(
                                new Receipt(Status.DECLINED, new Inquiries.Answer(declined, response.body())));
                    }
                    return Client.read(response).then(PayPalConfirmations::receipt);
                });
    }

    /** PayPal forgets a request id after six hours. */
    @Override
    public Duration resendWindow() {
        return Duration.ofHours(5);
    }

    /** An order reads {@code COMPLETED} whatever became of its capture, so only the capture counts. */
    private static Outcome<Receipt> receipt(Json order) {
        Finding finding = Orders.finding(order, List.of(), List.of());
        Inquiries.Answer answer = new Inquiries.Answer(List.of(finding), Orders.withoutTokens(order));
        if (finding.facts().stream().anyMatch(Fact.Charged.class::isInstance)) {
            return new Outcome.Done<>(new Receipt(Status.CHARGED, answer));
        } else if (finding.facts().stream().anyMatch(Fact.Authorized.class::isInstance)) {
            return new Outcome.Done<>(new Receipt(Status.AUTHORIZED, answer));
        } else if (finding.facts().stream().anyMatch(Fact.Pending.class::isInstance)) {
            return new Outcome.Done<>(new Receipt(Status.PENDING, answer));
        }
        return finding.facts().stream().anyMatch(Fact.FinalDecline.class::isInstance)
                ? new Outcome.Done<>(new Receipt(Status.DECLINED, answer))
                : new Outcome.Unknown<>("the order shows no capture");
    }
}
