package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;

/** Fawry cancels by its own reference, which a hosted or tracked checkout reveals only in its status. */
final class FawryCancellations implements Cancellations<FawrySettings> {
    @Override
    public Outcome<?> cancel(Account<FawrySettings> account, CheckoutKey checkout) {
        if (checkout.gatewayId() != null) {
            return cancelOrder(account, checkout.gatewayId());
        }
        return FawryInquiries.order(account, checkout.reference())
                .then(order -> order.flatMap(FawryOrder::fawryReference)
                        .map(fawryReference -> cancelOrder(account, fawryReference))
                        .orElseGet(() -> new Outcome.Refused<>(
                                "Fawry has no order to cancel; an unused link works until it expires")));
    }

    private static Outcome<Http.Response> cancelOrder(Account<FawrySettings> account, String fawryReference) {
        return Endpoint.CANCEL
                .call(
                        account,
                        Json.object(
                                "orderRefNo",
                                fawryReference,
                                "merchantAccount",
                                account.settings().merchantCode(),
                                "lang",
                                "en-gb"))
                .outcome()
                .then(done -> done.text().strip().startsWith("<")
                        ? new Outcome.Unknown<>("a web page came in place of Fawry's answer")
                        : new Outcome.Done<>(done));
    }
}
