package dev.wasl.stripe;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Cancellations;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Outcome;

final class StripeCancellations implements Cancellations<StripeSettings> {
    @Override
    public Outcome<?> cancel(Account<StripeSettings> account, CheckoutKey checkout) {
        return Api.idOf(checkout)
                .map(id -> Api.pathOf(id) + (Resources.isIntent(id) ? "/cancel" : "/expire"))
                .<Outcome<?>>map(path -> Api.outcome(new Api(account).post(path)))
                .orElseGet(() -> new Outcome.Done<>(checkout));
    }
}
