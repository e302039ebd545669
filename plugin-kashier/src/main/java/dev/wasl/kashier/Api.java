package dev.wasl.kashier;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Kashier's answers echo the signing key and card tokens, so no body is passed on as it came. */
final class Api {
    static final String SESSIONS = "/v3/payment/sessions";

    private static final Set<String> UNDECIDED = Set.of("UNKNOWN", "CC", "TIMED_OUT");

    private Api() {}

    static Http.Request request(KashierSettings settings, String method, String url) {
        return Http.Request.of(method, url)
                .header("Authorization", settings.secretKey().reveal());
    }

    static Http.Response get(Account<KashierSettings> account, String path) {
        return account.http()
                .send(request(account.settings(), "GET", account.settings().apiUrl() + path));
    }

    /** Empty if Kashier has no such thing. */
    static Outcome<Optional<Json>> find(Account<KashierSettings> account, String path) {
        Http.Response response = get(account, path);
        return response.status() == 404
                ? new Outcome.Done<>(Optional.empty())
                : outcome(response).map(Optional::of);
    }

    static Outcome<Json> outcome(Http.Response response) {
        if (response.status() / 100 == 2) {
            return new Outcome.Done<>(response.json());
        }
        Json error;
        try {
            error = response.json();
        } catch (Malformed proxyPage) {
            return response.outcome().map(Http.Response::json);
        }
        return isUndecided(error)
                ? failure(error)
                : new Http.Response(
                                response.status(),
                                response.headers(),
                                String.join(": ", words(error)).getBytes(UTF_8))
                        .outcome()
                        .map(Http.Response::json);
    }

    /** A failure is certain unless its code says that the bank has not answered. */
    static <T> Outcome<T> failure(Json answer) {
        String reason = "Kashier answered " + String.join(": ", words(answer));
        return isUndecided(answer) ? new Outcome.Unknown<>(reason) : new Outcome.Refused<>(reason);
    }

    /** The first of these members that holds a value, or else the last, whose absence then names itself. */
    static Json first(Json parent, String... paths) {
        return Stream.of(paths)
                .map(parent::get)
                .filter(Json::isPresent)
                .findFirst()
                .orElse(parent.get(paths[paths.length - 1]));
    }

    static byte[] redact(Json body) {
        return body.without("apiKey", "merchantDetails", "cardDataToken", "ccvToken", "cardToken", "cardHash");
    }

    private static boolean isUndecided(Json answer) {
        return words(answer).stream().anyMatch(UNDECIDED::contains);
    }

    private static List<String> words(Json answer) {
        return Stream.of(
                        "response.transactionResponseCode",
                        "transactionResponseCode",
                        "error.cause",
                        "error",
                        "message",
                        "messages.en")
                .map(answer::get)
                .filter(Json::isValue)
                .map(Json::text)
                .toList();
    }
}
