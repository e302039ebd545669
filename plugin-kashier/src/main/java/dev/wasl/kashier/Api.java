package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Kashier's answers echo the signing key and card tokens, so no body is passed on as it came. */
record Api(Account<KashierSettings> account, String host) {
    static final String SESSIONS = "/v3/payment/sessions";

    private static final List<String> CODES = List.of(
            "response.transactionResponseCode",
            "transactionResponseCode",
            "error.cause",
            "error",
            "response.result",
            "response.status",
            "status");

    Api(Account<KashierSettings> account) {
        this(account, account.settings().apiUrl());
    }

    Http.Request request(String method, String path) {
        return Http.Request.of(method, host + path)
                .header("Authorization", account.settings().secretKey().reveal());
    }

    Http.Response send(Http.Request request) {
        return account.http().send(request);
    }

    Http.Response get(String path) {
        return send(request("GET", path));
    }

    /** What Kashier does not have reads as absent. */
    Outcome<Json> find(String path) {
        Http.Response response = get(path);
        return response.status() == 404 ? new Outcome.Done<>(Json.parse(new byte[0])) : outcome(response);
    }

    static Outcome<Json> outcome(Http.Response response) {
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
        return body.without("apiKey", "merchantDetails", "cardDataToken", "ccvToken", "cardToken", "cardHash");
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
