package dev.wasl.server.api;

import dev.wasl.core.Core;
import dev.wasl.core.domain.PaymentId;
import dev.wasl.core.support.Caller;
import dev.wasl.server.web.Replies;
import org.jspecify.annotations.Nullable;

/** Erasure, for a data-protection request. Asking twice does no harm, so an idempotency key is not needed. */
public record PrivacyRoutes(Core core) {
    record Customer(@Nullable String email, @Nullable String phone) {}

    public void addTo(Api api) {
        api.post("/payments/{id}/erase", call -> {
            Caller caller = call.posted(PaymentRoutes.Nothing.class).caller();
            Replies.json(
                    call.http(),
                    200,
                    core.erasures().payment(call.merchantId(), new PaymentId(call.path("id")), caller));
        });
        api.post("/customers/erase", call -> {
            ApiRequest.Posted<Customer> posted = call.posted(Customer.class);
            Customer customer = posted.body();
            Replies.json(
                    call.http(),
                    200,
                    core.erasures().customer(call.merchantId(), customer.email(), customer.phone(), posted.caller()));
        });
    }
}
