package dev.wasl.fawry;

import dev.wasl.spi.Form;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Http;
import java.util.Map;

/** Fawry's calls. A request's signature is its only credential. */
enum Endpoint {
    CHARGE("POST", "/ECommerceWeb/Fawry/payments/charge", Recipe.CHARGE),
    HOSTED("POST", "/fawrypay-api/api/payments/init", Recipe.HOSTED),
    STATUS("GET", "/ECommerceWeb/Fawry/payments/status/v2", Recipe.STATUS),
    REFUND("POST", "/ECommerceWeb/Fawry/payments/refund", Recipe.REFUND),
    CANCEL("POST", "/ECommerceWeb/api/orders/cancel-unpaid-order", Recipe.CANCEL);

    final String method;
    final String path;
    final Recipe recipe;

    Endpoint(String method, String path, Recipe recipe) {
        this.method = method;
        this.path = path;
        this.recipe = recipe;
    }

    Reply call(Account<FawrySettings> account, Map<String, Object> fields) {
        Map<String, Object> signed = recipe.signed(fields, account.settings().key());
        String url = account.settings().baseUrl() + path;
        Http.Request request = method.equals("GET")
                ? Http.Request.of(method, url + "?" + Form.encode(signed))
                : Http.Request.of(method, url).json(signed);
        return Reply.of(account.http().send(request.header("accept", "application/json, text/plain, */*")));
    }
}
