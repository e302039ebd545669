package dev.wasl.fawry;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;

/**
 * Fawry's answer to a call. Most errors come as a code in the body under HTTP 200.
 *
 * @param code empty if the body has none, as some successes do not
 */
record Reply(Http.Response response, String code) {
    static final String SUCCESS = "200";
    static final String ORDER_NOT_FOUND = "9938";

    static Reply of(Http.Response response) {
        try {
            return new Reply(
                    response,
                    response.json().first("statusCode", "code").optionalText().orElse(""));
        } catch (Malformed notJson) {
            return new Reply(response, "");
        }
    }

    /** Takes any error code as a refusal, which is safe only for a call that moves no money. */
    Outcome<Http.Response> outcome() {
        return response.outcome()
                .then(done -> code.isEmpty() || code.equals(SUCCESS)
                        ? new Outcome.Done<>(done)
                        : new Outcome.Refused<>(reason()));
    }

    String reason() {
        return "Fawry answered " + response.text().strip();
    }
}
