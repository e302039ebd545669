package dev.wasl.stripe;

import static java.util.stream.Collectors.joining;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One account's requests to Stripe, and what their statuses mean. */
record Api(Account<StripeSettings> account) {
    static final String VERSION = "2026-07-29.dahlia";

    /** Stripe may forget an idempotency key after 24 hours, and would then move the money again. */
    static final Duration RESEND_WINDOW = Duration.ofHours(23);

    /** A session's or a PaymentIntent's id; empty if Stripe's answer was lost, and then no payer has its address. */
    static Optional<String> idOf(CheckoutKey checkout) {
        return Optional.ofNullable(checkout.tracked() ? checkout.reference() : checkout.gatewayId());
    }

    static String pathOf(String id) {
        return (Resources.isIntent(id) ? "/v1/payment_intents/" : "/v1/checkout/sessions/") + Form.escape(id);
    }

    Http.Response get(String path, Map<String, ?> query, String... expansions) {
        Stream<String> expand = Stream.of(expansions).map(each -> Form.encode(Map.of("expand[]", each)));
        Stream<String> parameters = query.isEmpty() ? expand : Stream.concat(Stream.of(Form.encode(query)), expand);
        String encoded = parameters.collect(joining("&"));
        return account.http().send(request("GET", encoded.isEmpty() ? path : path + "?" + encoded));
    }

    Http.Response post(String path) {
        return account.http().send(request("POST", path).form(Map.of()));
    }

    Http.Response post(String path, String idempotencyKey, Map<String, ?> fields) {
        return account.http()
                .send(request("POST", path)
                        .header("Idempotency-Key", idempotencyKey)
                        .form(fields));
    }

    static Outcome<Json> outcome(Http.Response response) {
        Outcome<Http.Response> outcome = response.outcome();
        // A reused key means that an earlier request ran, and 424 that Stripe itself got no answer.
        if (outcome instanceof Outcome.Refused<Http.Response> refused
                && (response.status() == 424
                        || "true".equals(response.headers().get("stripe-should-retry"))
                        || response.text().contains("\"idempotency_error\""))) {
            return new Outcome.Unknown<>(refused.reason());
        }
        return outcome.map(Http.Response::json);
    }

    /** Only this says that an object does not exist. A wrong address or a proxy gives a 404 too. */
    static boolean isMissing(Http.Response response) {
        return response.status() == 404
                && Client.body(response).get("error.code").is("resource_missing");
    }

    /** A body without {@code data} is not an empty list. */
    static Outcome<Json> page(Json body) {
        Json data = body.get("data");
        return data.isList() && !(body.get("has_more").is("true") && data.list().isEmpty())
                ? new Outcome.Done<>(body)
                : new Outcome.Unknown<>("the answer is not one of Stripe's lists");
    }

    /** Where the next page of a list starts. */
    static @Nullable String next(Json page) {
        List<Json> items = page.get("data").list();
        return page.get("has_more").is("true")
                ? items.get(items.size() - 1).get("id").text()
                : null;
    }

    private Http.Request request(String method, String path) {
        return Http.Request.of(method, account.settings().baseUrl() + path)
                .header(
                        "Authorization",
                        "Bearer " + account.settings().secretKey().reveal())
                .header("Stripe-Version", VERSION);
    }
}
