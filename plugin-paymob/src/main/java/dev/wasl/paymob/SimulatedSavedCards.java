package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.SimulatedCards;
import dev.wasl.spi.simulator.Till;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Paymob's card tokens. The simulated payer always ticks "Save Card". */
record SimulatedSavedCards(PaymobSettings settings) {
    static final String KEY_PREFIX = "payment-key-";

    Http.Response pay(Till till, Json body) {
        String key = body.get("payment_token").text().replace(KEY_PREFIX, "");
        return Optional.of(key)
                .filter(PaymobTransaction::isNumber)
                .flatMap(number -> till.find(Long.parseLong(number)))
                .filter(sale -> sale.rules().contains(Sale.Rule.SAVED_CARD) && sale.status() == Sale.Status.OPEN)
                .filter(sale -> body.get("source.identifier").isValue())
                .map(till.cards()::attempt)
                .map(sale -> Http.Response.json(
                        200, new SimulatedTransactions(settings).rows(sale).get(0)))
                .orElseGet(() -> Http.Response.json(400, Map.of("detail", "The payment key is not valid.")));
    }

    /** None until a card has paid the sale at a checkout. */
    List<Map<String, Object>> tokensOf(Sale sale) {
        if (sale.rules().contains(Sale.Rule.SAVED_CARD)
                || sale.charge().or(sale::authorization).isEmpty()) {
            return List.of();
        }
        return List.of(Json.object(
                "type",
                "TOKEN",
                "obj",
                Json.object(
                        "id", sale.number(),
                        "token", SimulatedCards.tokenOf(sale),
                        "masked_pan", "xxxx-xxxx-xxxx-1111",
                        "card_subtype", "Visa",
                        "order_id", Long.toString(sale.number()),
                        "expiry_month", "12",
                        "expiry_year", "30")));
    }

    static Map<String, Object> declineOf(Sale sale) {
        return sale.cardDecline()
                .map(advice -> switch (advice) {
                    case TRY_AGAIN_LATER, AUTHENTICATE ->
                        Json.object("txn_response_code", "DECLINED", "data", Map.of("message", "Insufficient funds"));
                    case DO_NOT_TRY_AGAIN ->
                        Json.object("txn_response_code", "DECLINED", "data", Map.of("message", "Stolen card"));
                })
                .orElse(Map.of());
    }
}
