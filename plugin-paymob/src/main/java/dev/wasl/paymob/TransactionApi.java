package dev.wasl.paymob;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Paymob's three ways to read transactions. */
record TransactionApi(Account<PaymobSettings> account) {
    private static final String TRANSACTIONS = "/api/acceptance/transactions";
    private static final int PAGE_SIZE = 100;

    record Listing(List<PaymobTransaction> rows, boolean hasMore) {}

    Outcome<Optional<PaymobTransaction>> byId(String id) {
        return get(TRANSACTIONS + "/" + Form.escape(id)).then(TransactionApi::single);
    }

    /** Only the order's latest transaction, which may be a decline or a child. */
    Outcome<Optional<PaymobTransaction>> latest(String field, Object value) {
        // Paymob's documents disagree on whether the token goes in the header or the body.
        return send(token -> request("POST", "/api/ecommerce/orders/transaction_inquiry")
                        .json(Json.object("auth_token", token, field, value)))
                .then(TransactionApi::single);
    }

    Outcome<Listing> list(String parameter, String value) {
        return get(TRANSACTIONS + "?" + Form.encode(Json.object(parameter, value, "page_size", PAGE_SIZE)))
                .then(Http.Response::outcome)
                .map(Http.Response::json)
                .map(page -> {
                    if (!page.get("results").isPresent()) {
                        throw new Malformed("the transaction list has no results");
                    }
                    return new Listing(
                            page.get("results").list().stream()
                                    .map(PaymobTransaction::new)
                                    .toList(),
                            page.get("next").isPresent());
                });
    }

    private static Outcome<Optional<PaymobTransaction>> single(Http.Response response) {
        return response.status() == 404
                ? new Outcome.Done<>(Optional.empty())
                : response.outcome().map(found -> Optional.of(new PaymobTransaction(found.json())));
    }

    private Outcome<Http.Response> get(String path) {
        return send(token -> request("GET", path));
    }

    private Outcome<Http.Response> send(Function<String, Http.Request> request) {
        return account.settings().token().send(account, request);
    }

    private Http.Request request(String method, String path) {
        return Http.Request.of(method, account.settings().baseUrl() + path);
    }
}
