package dev.wasl.stripe;

import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.util.Map;

final class StripeInquiries implements Inquiries<StripeSettings> {
    @Override
    public Outcome<Answer> ask(Account<StripeSettings> account, Question question) {
        return new Inquiry(new Api(account)).answer(question);
    }

    @Override
    public Outcome<?> checkCredentials(Account<StripeSettings> account) {
        return Api.outcome(new Api(account).get("/v1/checkout/sessions", Map.of("limit", 1)));
    }
}
