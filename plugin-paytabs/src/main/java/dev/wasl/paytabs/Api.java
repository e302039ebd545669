package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Client;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.call.Outcome;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** PayTabs' calls. An error can come with 200, so the body decides. */
record Api(Account<PayTabsSettings> account) {
    /** The members that hold a chargeable card token. */
    private static final String[] TOKENS = {"token", "token_info"};

    static byte[] redact(Json body) {
        return body.without(TOKENS);
    }

    /** Opens a page or makes a follow-up. */
    Outcome<Json> request(String type, String cartId, String description, Money amount, Map<String, Object> more) {
        Map<String, Object> fields = Json.object(
                "profile_id",
                account.settings().profileId(),
                "tran_type",
                type,
                "tran_class",
                "ecom",
                "cart_id",
                cartId,
                "cart_description",
                description,
                "cart_currency",
                amount.currency().getCurrencyCode(),
                "cart_amount",
                amount.major());
        fields.putAll(more);
        return client().post("/payment/request", fields);
    }

    /** PayTabs' words for a token that it does not have are not documented. */
    Outcome<?> deleteToken(String token) {
        Client client = client().missingWhen((status, body) -> status < 500 && saysNotFound(body));
        return client.find(client.request("POST", "/payment/token/delete")
                .json(Json.object("profile_id", account.settings().profileId(), "token", token)));
    }

    /** Every transaction under a cart id. */
    Outcome<List<Json>> queryCart(String cartId) {
        return query("cart_id", cartId, Api::saysNotFound)
                .map(found -> found.map(Json::requiredList).orElse(List.of()));
    }

    /** The id may be anyone's text, so "invalid request" also means that there is none. */
    Outcome<Optional<Json>> queryTransaction(String id) {
        return query("tran_ref", id, body -> body.get("code").is("2", "113"));
    }

    private static boolean saysNotFound(Json body) {
        Json message = body.get("message");
        return body.get("code").is("113")
                || (body.get("code").is("2")
                        && message.isValue()
                        && message.text().matches("(?is).*\\bnot?\\b.*\\bfound.*"));
    }

    private Outcome<Optional<Json>> query(String field, String value, Predicate<Json> missing) {
        Client client = client().missingWhen((status, body) -> status < 500 && missing.test(body));
        return client.find(client.request("POST", "/payment/query")
                .json(Json.object("profile_id", account.settings().profileId(), field, value)));
    }

    private Client client() {
        return Client.of(account, account.settings().baseUrl())
                .header("authorization", account.settings().serverKeys().get(0).reveal())
                .reading(Api::read);
    }

    private static Outcome<Json> read(Http.Response response) {
        Json body = Client.body(response);
        if (body.get("payment_result").isObject()) {
            return new Outcome.Done<>(body);
        }
        Json code = body.get("code");
        if (!code.isValue() || response.status() >= 500 || response.status() == 429) {
            return Client.read(response);
        }
        String reason = "PayTabs answered " + code.text() + ": "
                + body.get("message").optionalText().orElse("");
        // Code 4, a duplicate, means that an earlier request arrived. An unlisted code may be a timeout at the bank.
        return code.is("1", "2", "101", "102", "112", "113", "206")
                ? new Outcome.Refused<>(reason, code.is("1"))
                : new Outcome.Unknown<>(reason);
    }
}
