package dev.wasl.paypal;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Holds;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Map;

final class PayPalHolds implements Holds<PayPalSettings> {
    /** A final capture releases the rest. */
    @Override
    public Outcome<Inquiries.Answer> capture(Account<PayPalSettings> account, Request request) {
        Object body = Json.object("amount", Api.write(request.amount()), "final_capture", true);
        return Api.post(account, path(request, "/capture"), request.id(), body)
                .then(Client::read)
                .then(capture -> {
                    Fact result = Orders.attempt(capture, List.of());
                    if (result instanceof Fact.Declined) {
                        return new Outcome.Refused<>("PayPal declined the capture");
                    }
                    Finding finding = Finding.of(
                            List.of(
                                    request.checkout().reference(),
                                    capture.get("id").text()),
                            result instanceof Fact.Charged ? List.of(result, request.captured()) : List.of(result));
                    return new Outcome.Done<>(new Inquiries.Answer(List.of(finding), Orders.withoutTokens(capture)));
                });
    }

    @Override
    public Outcome<Inquiries.Answer> release(Account<PayPalSettings> account, Request request) {
        return Api.post(account, path(request, "/void"), request.id(), Map.of())
                .then(response -> Client.read(response)
                        .then(body -> response.status() == 204
                                        || body.get("status").is("VOIDED")
                                ? new Outcome.Done<>(new Inquiries.Answer(
                                        List.of(Finding.of(request.checkout().reference(), request.released())),
                                        response.body()))
                                : new Outcome.Unknown<>("the answer does not show the authorization as voided")));
    }

    @Override
    public Duration resendWindow() {
        return new PayPalRefunds().resendWindow();
    }

    /** A capture at the dashboard need not be final. */
    @Override
    public boolean keepsRest() {
        return true;
    }

    private static String path(Request request, String action) {
        return "/v2/payments/authorizations/" + Form.escape(request.hold()) + action;
    }
}
