package dev.wasl.paymob;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Paymob's three ways to read transactions. */
record TransactionApi(Account<PaymobSettings> account) {
    private static final String TRANSACTIONS = "/api/acceptance/transactions";
    private static final Pattern NOT_FOUND = Pattern.compile("(?i)not found|does not exist|matches the given query");
    private static final int PAGE_SIZE = 100;

    record Listing(List<PaymobTransaction> rows, boolean hasMore) {}

    Outcome<Optional<PaymobTransaction>> byId(String id) {
        return get(TRANSACTIONS + "/" + Form.escape(id)).then(response -> single(response, "id", id));
    }

    /** Only the order's latest transaction, which may be a decline or a child. */
    Outcome<Optional<PaymobTransaction>> latest(String field, Object value) {
        // Paymob's documents disagree on whether the token goes in the header or the body.
        return send(token -> request("POST", "/api/ecommerce/orders/transaction_inquiry")
                        .json(Json.object("auth_token", token, field, value)))
                .then(response ->
                        single(response, field.equals("order_id") ? "order.id" : "order." + field, value.toString()));
    }

    /** The cards that were saved with an order. What Paymob answers when there is none is not documented. */
    Outcome<List<Json>> cardTokens(String orderId) {
        return send(token -> request("POST", "/api/acceptance/order_card_tokens")
                        .json(Json.object("auth_token", token, "order_id", Long.valueOf(orderId))))
                .then(response -> isNotFound(response)
                        ? new Outcome.Done<>(List.of())
                        : response.outcome()
                                .map(done -> done.json().requiredList().stream()
                                        .map(each -> each.get("obj"))
                                        .filter(card -> card.get("order_id").is(orderId))
                                        .toList()));
    }

    Outcome<Listing> list(String parameter, String value) {
        return get(TRANSACTIONS + "?" + Form.encode(Json.object(parameter, value, "page_size", PAGE_SIZE)))
                .then(Http.Response::outcome)
                .map(Http.Response::json)
                .map(page -> {
                    return new Listing(
                            page.get("results").requiredList().stream()
                                    .map(this::transaction)
                                    .toList(),
                            page.get("next").isPresent());
                });
    }

    /** The transaction that was asked for, which has this value in this field. */
    private Outcome<Optional<PaymobTransaction>> single(Http.Response response, String field, String value) {
        if (isNotFound(response)) {
            return new Outcome.Done<>(Optional.empty());
        }
        return response.outcome().map(done -> {
            Json json = done.json();
            if (!json.get(field).is(value) || !json.get("success").is("true", "false")) {
                throw new Malformed("Paymob's answer is not a transaction whose " + field + " is " + value);
            }
            return Optional.of(transaction(json));
        });
    }

    /** Paymob's own words for it. Any other 404 may come from a proxy or a wrong address, and says nothing. */
    private static boolean isNotFound(Http.Response response) {
        Json detail = Client.body(response).get("detail");
        return response.status() == 404
                && detail.isValue()
                && NOT_FOUND.matcher(detail.text()).find();
    }

    private PaymobTransaction transaction(Json json) {
        if (json.get("owner").isValue()
                && json.get("integration_id")
                        .is(account.settings().integrationIds().toArray(String[]::new))) {
            account.settings().owners().learn(json.get("owner").text());
        }
        return new PaymobTransaction(json);
    }

    private Outcome<Http.Response> get(String path) {
        return send(token -> request("GET", path));
    }

    private Outcome<Http.Response> send(Function<String, Http.Request> request) {
        return account.settings()
                .token()
                .send(
                        account.clock(),
                        () -> Login.of(account).map(Login::token),
                        token -> account.http()
                                .send(request.apply(token.reveal())
                                        .header("authorization", "Bearer " + token.reveal())));
    }

    private Http.Request request(String method, String path) {
        return Http.Request.of(method, account.settings().baseUrl() + path);
    }
}
