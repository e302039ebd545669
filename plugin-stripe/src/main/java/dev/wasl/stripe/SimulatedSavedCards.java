package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.SimulatedCards;
import dev.wasl.spi.simulator.Till;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** Stripe's PaymentMethods, and the PaymentIntents that charge them. */
record SimulatedSavedCards(Till till, Http.Request request, Map<String, String> fields) {
    static final String SAVE = "payment_intent_data[setup_future_usage]";

    private static final String CUSTOMER = "cus_simulated";

    static boolean handles(String path) {
        return path.matches("payment_intents(/search)?|payment_methods/.*");
    }

    Http.Response answer() {
        return new Router(request)
                .on("POST /payment_intents", any -> charge())
                .on("GET /payment_intents/search", any -> search())
                .on("GET /payment_methods/{id}", id -> Http.Response.json(200, method(id)))
                .on(
                        "POST /payment_methods/{id}/detach",
                        id -> till.cards().delete(id)
                                ? Http.Response.json(200, method(id))
                                : SimulatedApi.invalid(
                                        "The payment method you provided is not attached to a customer."))
                .answer();
    }

    private Http.Response charge() {
        String key = request.headers()
                .getOrDefault("idempotency-key", UUID.randomUUID().toString());
        String method = fields.getOrDefault("payment_method", "");
        Optional<Sale> earlier = till.find(key);
        if (earlier.isPresent()) {
            return earlier.get().details().equals(fields) ? result(earlier.get()) : SimulatedApi.keyReused();
        }
        if (!fields.containsKey("customer") || till.cards().isDeleted(method)) {
            return SimulatedApi.invalid("The PaymentMethod " + method + " is not attached to this Customer.");
        }
        Money amount =
                Amounts.read(Long.parseLong(fields.getOrDefault("amount", "")), fields.getOrDefault("currency", ""));
        return result(till.cards()
                .charge(
                        key,
                        amount,
                        fields,
                        "manual".equals(fields.get("capture_method")) ? Set.of(Sale.Rule.HOLD) : Set.of())
                .orElseThrow());
    }

    private static Http.Response result(Sale sale) {
        Map<String, Object> intent = SimulatedResources.intent(sale, true);
        return error(sale)
                .map(error -> {
                    error.put("payment_intent", intent);
                    return Http.Response.json(402, Map.of("error", error));
                })
                .orElseGet(() -> Http.Response.json(200, intent));
    }

    private Http.Response search() {
        List<Map<String, Object>> found = till
                .find(fields.getOrDefault("query", "").replaceFirst(".*:'(.*)'", "$1"))
                .filter(sale -> !sale.transactions().isEmpty())
                .map(sale -> SimulatedResources.intent(sale, false))
                .stream()
                .toList();
        return Http.Response.json(200, Json.object("object", "search_result", "data", found, "has_more", false));
    }

    private Map<String, Object> method(String id) {
        return Json.object(
                "id",
                id,
                "object",
                "payment_method",
                "type",
                "card",
                "customer",
                till.cards().isDeleted(id) ? null : CUSTOMER,
                "card",
                Json.object("brand", "visa", "last4", "4242", "exp_month", 12, "exp_year", 2030));
    }

    /** The PaymentIntent, with what it has besides if it saved or charged a card. */
    static Map<String, Object> complete(Map<String, Object> intent, Sale sale) {
        if (sale.rules().contains(Sale.Rule.SAVED_CARD)) {
            intent.putAll(Json.object(
                    "customer", sale.details().get("customer"),
                    "payment_method", sale.details().get("payment_method"),
                    "metadata", SimulatedResources.metadata(sale, "metadata[")));
            error(sale)
                    .ifPresent(error ->
                            intent.putAll(Map.of("status", "requires_payment_method", "last_payment_error", error)));
        } else if (sale.details().containsKey(SAVE)
                && sale.charge().or(sale::authorization).isPresent()) {
            intent.putAll(Map.of("customer", CUSTOMER, "payment_method", "pm_" + SimulatedCards.tokenOf(sale)));
        }
        return intent;
    }

    private static Optional<Map<String, Object>> error(Sale sale) {
        return sale.cardDecline().map(advice -> {
            String code = switch (advice) {
                case TRY_AGAIN_LATER -> "insufficient_funds";
                case DO_NOT_TRY_AGAIN -> "stolen_card";
                case AUTHENTICATE -> "authentication_required";
            };
            return Json.object(
                    "type",
                    "card_error",
                    "code",
                    code.startsWith("auth") ? code : "card_declined",
                    "decline_code",
                    code);
        });
    }
}
