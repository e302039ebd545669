package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A REST answer. Its code decides, since errors come with any HTTP status: "not paid" has been seen with 401. */
record Reply(int code, Json body) {
    static final int NOT_PAID = -51;
    private static final int INVALID_AUTHORITY = -54;
    private static final List<String> FIELDS =
            List.of("merchant_id", "authority", "amount", "callback_url", "description");

    /** Done with any answer that has one of Zarinpal's codes. */
    static Outcome<Reply> to(Account<ZarinpalSettings> account, String call, Map<String, ?> fields) {
        Map<String, Object> json =
                Json.object("merchant_id", account.settings().merchantId().reveal());
        json.putAll(fields);
        Client client = Client.of(account, account.settings().baseUrl()).header("accept", "application/json");
        return client.send(client.request("POST", "/pg/v4/payment/" + call + ".json")
                        .json(json))
                .then(Reply::read);
    }

    private static Outcome<Reply> read(Http.Response response) {
        Json body = Client.body(response);
        Optional<Integer> code = codeIn(body);
        return code.isPresent() && response.status() < 500 && response.status() != 429
                ? new Outcome.Done<>(new Reply(code.get(), body))
                : response.outcome().then(success -> new Outcome.Unknown<>("the answer has none of Zarinpal's codes"));
    }

    /** A validation error has its code among the messages about a field, or has none. */
    private static Optional<Integer> codeIn(Json body) {
        Stream<Json> messages = FIELDS.stream()
                .map(body.get("errors")::get)
                .filter(Json::isList)
                .flatMap(each -> each.list().stream());
        return Stream.concat(Stream.of(body.first("errors.code", "data.code")), messages)
                .filter(each -> each.isValue() && each.text().matches("-?\\d{1,4}"))
                .map(each -> Integer.valueOf(each.text()))
                .findFirst()
                .or(() -> Optional.of(INVALID_AUTHORITY)
                        .filter(code -> body.get("errors.authority").isList()));
    }

    /** Whether the authority is not one of this account's. */
    boolean isMissing() {
        return code == -53 || code == INVALID_AUTHORITY;
    }

    /** Whether the merchant id, the server's address or the terminal itself is barred. */
    boolean isUnauthorized() {
        return Set.of(-10, -11, -15, -16, -17, -19).contains(code);
    }

    String reason() {
        Json message = body.first("errors.message", "message", "data.message");
        return "Zarinpal answered " + code + (message.isValue() ? ": " + message.text() : "");
    }

    /** The body of a success, which for a repeated verify has the code 101. */
    Outcome<Json> success() {
        if (code == 100 || code == 101) {
            return new Outcome.Done<>(body);
        }
        if (code == -12) {
            return new Outcome.TryLater<>(reason(), null);
        }
        return isUnauthorized() || isMissing() || code == -50 || (code <= -9 && code >= -41)
                ? new Outcome.Refused<>(reason(), isUnauthorized())
                : new Outcome.Unknown<>(reason());
    }
}
