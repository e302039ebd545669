package dev.wasl.fawry;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.Set;

/**
 * Fawry's answer to a call. Most errors come as a code in the body under HTTP 200.
 *
 * @param code empty if the body has none, as some successes do not
 */
record Reply(Http.Response response, String code) {
    static final String SUCCESS = "200";
    static final String ORDER_NOT_FOUND = "9938";

    /** A wrong merchant code, and a wrong signature. */
    private static final Set<String> BAD_CREDENTIALS = Set.of("9901", "9946");

    static Reply of(Http.Response response) {
        Json code = Client.body(response).first("statusCode", "code");
        return new Reply(response, code.isValue() ? code.text() : "");
    }

    /** Takes any error code as a refusal, which is safe only for a call that moves no money. */
    Outcome<Http.Response> outcome() {
        Outcome<Http.Response> outcome = response.outcome();
        boolean refused = outcome instanceof Outcome.Done
                ? !code.isEmpty() && !code.equals(SUCCESS)
                : outcome instanceof Outcome.Refused && hasErrorCode();
        return refused ? refusal() : outcome;
    }

    /** Fawry's own codes have four digits or more, and mean the same under HTTP 200 and 4xx. */
    boolean hasErrorCode() {
        return code.matches("\\d{4,}");
    }

    <T> Outcome<T> refusal() {
        return new Outcome.Refused<>(reason(), BAD_CREDENTIALS.contains(code));
    }

    String reason() {
        return "Fawry answered " + response.text().strip();
    }
}
