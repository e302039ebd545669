package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kashier's answers echo the signing key and card tokens, so no body is passed on as it came. */
final class Api {
    static final String SESSIONS = "/v3/payment/sessions";
    static final String TRANSIENT = "Kashier answered 401 for a network error of its own";

    private static final Pattern NOT_FOUND = Pattern.compile("(?i)(.*\\b(session|order)s?\\b.* )?not found\\.?");
    private static final Pattern NETWORK_ERROR = Pattern.compile("ECONNRESET|ETIMEDOUT|ECONNREFUSED|socket hang up");
    private static final List<String> CODES = List.of(
            "response.transactionResponseCode",
            "transactionResponseCode",
            "error.cause",
            "error",
            "response.result",
            "response.status",
            "status");

    private Api() {}

    static Client client(Account<KashierSettings> account) {
        return client(account, account.settings().apiUrl());
    }

    static Client client(Account<KashierSettings> account, String host) {
        return Client.of(account, host)
                .header("Authorization", account.settings().secretKey().reveal())
                .reading(Api::outcome)
                .missingWhen((status, body) -> status == 404
                        && NOT_FOUND
                                .matcher(body.get("messages.en").optionalText().orElse(""))
                                .matches());
    }

    /** The list under this name. A body without it is not an empty list. */
    static Outcome<List<Json>> list(Json answer, String name) {
        Json list = answer.get(name);
        return list.isList()
                ? new Outcome.Done<>(list.list())
                : new Outcome.Unknown<>("Kashier's answer has no list under " + name);
    }

    /** Kashier reports a lost connection to its own services as 401, whatever the key. */
    static boolean isTransient(Http.Response response) {
        return response.status() == 401
                && NETWORK_ERROR.matcher(response.text()).find();
    }

    static Outcome<Json> outcome(Http.Response response) {
        if (isTransient(response)) {
            return new Outcome.TryLater<>(TRANSIENT, null);
        }
        if (response.status() / 100 == 2 || !response.text().strip().startsWith("{")) {
            return response.outcome().map(Http.Response::json);
        }
        Json error = response.json();
        Http.Response told = new Http.Response(
                response.status(), response.headers(), reason(error).getBytes(UTF_8));
        return isUndecided(error) ? failure(error) : told.outcome().map(Http.Response::json);
    }

    /** A failure is certain unless any of its codes says that the bank has not answered. */
    static <T> Outcome<T> failure(Json answer) {
        return isUndecided(answer) ? new Outcome.Unknown<>(reason(answer)) : new Outcome.Refused<>(reason(answer));
    }

    static int pages(Json list) {
        Json pages = list.get("pagination.pages");
        return pages.isPresent() ? pages.decimal().intValue() : 1;
    }

    static byte[] redact(Json body) {
        return body.without(
                "apiKey",
                "merchantDetails",
                "cardDataToken",
                "ccvToken",
                "cardToken",
                "cardHash",
                "requestCredentials",
                "request");
    }

    private static boolean isUndecided(Json answer) {
        return codes(answer).anyMatch(code -> code.is("UNKNOWN", "CC", "TIMED_OUT", "PENDING", "REFUND_PENDING"));
    }

    private static Stream<Json> codes(Json answer) {
        return CODES.stream().map(answer::get).filter(Json::isValue);
    }

    static String reason(Json answer) {
        return Stream.concat(codes(answer), Stream.of(answer.first("messages.en", "message")))
                .filter(Json::isValue)
                .map(Json::text)
                .distinct()
                .collect(Collectors.joining(": ", "Kashier says ", ""));
    }
}
