package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Inquiries;
import dev.wasl.spi.call.Outcome;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

final class StripeInquiries implements Inquiries<StripeSettings> {
    private static final Pattern NAMED_ACCOUNT = Pattern.compile("on account '(acct_\\w+)'");

    @Override
    public Outcome<Answer> ask(Account<StripeSettings> account, Question question) {
        return new Inquiry(new Api(account)).answer(question);
    }

    @Override
    public Outcome<?> checkCredentials(Account<StripeSettings> account) {
        return Api.outcome(new Api(account).get("/v1/checkout/sessions", Map.of("limit", 1)))
                .then(Api::page);
    }

    /** A restricted key may not read its account, but Stripe's refusal usually names it. */
    @Override
    public Outcome<Optional<String>> identify(Account<StripeSettings> account) {
        Http.Response response = new Api(account).get("/v1/account", Map.of());
        Json error = Client.body(response).get("error");
        if (error.isObject() && (response.status() == 403 || response.status() == 404)) {
            return new Outcome.Done<>(NAMED_ACCOUNT
                    .matcher(error.get("message").optionalText().orElse(""))
                    .results()
                    .map(match -> match.group(1))
                    .findFirst());
        }
        return Api.outcome(response)
                .then(own -> own.get("id").isValue() && own.get("id").text().startsWith("acct_")
                        ? new Outcome.Done<>(Optional.of(own.get("id").text()))
                        : new Outcome.Unknown<>("the answer is not a Stripe account"));
    }
}
