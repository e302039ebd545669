package dev.wasl.zarinpal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Refunds;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The GraphQL API. It calls a payment a session, and knows it by a number that no REST answer holds. */
record Sessions(Client client, String terminalId) {
    private static final String FIND = """
            query Find($terminal_id: ID!, $reference_id: String, $filter: FilterEnum) {
              Session(terminal_id: $terminal_id, reference_id: $reference_id, filter: $filter) {
                id amount timeline { refund_amount refund_status }
              }
            }""";
    private static final String REFUND = """
            mutation Refund($session_id: ID!, $amount: BigInteger!, $description: String) {
              AddRefund(session_id: $session_id, amount: $amount, description: $description,
                  method: PAYA, reason: CUSTOMER_REQUEST) { id }
            }""";

    static Outcome<Sessions> of(Account<ZarinpalSettings> account) {
        ZarinpalSettings.Terminal terminal = account.settings().terminal();
        if (terminal == null) {
            return new Outcome.Refused<>(
                    "Zarinpal refunds only for a live merchant that has terminal_id and access_token");
        }
        Client client = Client.of(account, terminal.baseUrl())
                .bearer(terminal.accessToken())
                .header("accept", "application/json");
        return new Outcome.Done<>(new Sessions(client, terminal.id()));
    }

    /** The session that has a verify's receipt number, if the filter lists it. It never throws. */
    Outcome<Optional<Json>> find(Json verified, Money amount, String filter) {
        try {
            String receipt = verified.get("data.ref_id").text();
            return call(
                            "Session",
                            FIND,
                            Json.object("terminal_id", terminalId, "reference_id", receipt, "filter", filter))
                    .map(Json::requiredList)
                    .then(found -> found.size() > 1
                                    || found.stream()
                                            .anyMatch(each -> !Rials.read(each.get("amount"))
                                                    .equals(amount))
                            ? new Outcome.Refused<>(
                                    "the receipt " + receipt + " does not name one payment of " + amount)
                            : new Outcome.Done<>(found.stream().findFirst()));
        } catch (Http.NoAnswer | Malformed e) {
            return new Outcome.Unknown<>("the payment could not be looked up: " + e.getMessage());
        }
    }

    Outcome<Json> refund(Json session, Refunds.Request request) {
        return call(
                "AddRefund",
                REFUND,
                Json.object(
                        "session_id",
                        session.get("id").text(),
                        "amount",
                        Rials.of(request.amount()),
                        "description",
                        request.id()));
    }

    /** The errors' codes are not published, and an error can follow a change, so none is taken for a refusal. */
    private Outcome<Json> call(String field, String query, Map<String, Object> variables) {
        return client.post("/api/v4/graphql/", Json.object("query", query, "variables", variables))
                .then(body -> {
                    List<String> errors = body.get("errors").list().stream()
                            .map(error -> error.get("message").text())
                            .toList();
                    Json data = body.get("data").get(field);
                    return errors.isEmpty() && data.isPresent()
                            ? new Outcome.Done<>(data)
                            : new Outcome.Unknown<>("Zarinpal answered " + errors);
                });
    }
}
