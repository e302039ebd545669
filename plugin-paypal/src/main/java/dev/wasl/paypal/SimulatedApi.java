package dev.wasl.paypal;

import dev.wasl.spi.Json;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.IdFormat;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Answers one request as PayPal would. The till is locked meanwhile. */
record SimulatedApi(PayPalSettings settings, Till till, Http.Request request) {
    private static final Http.Response NOT_FOUND = error(404, "RESOURCE_NOT_FOUND", "INVALID_RESOURCE_ID");

    Http.Response answer() {
        Router router = new Router(request);
        Secret token = new Secret(
                "A21AA" + Signature.digestOf("SHA-256", settings.secret().reveal()));
        return router.on("GET " + PayPalVerifier.CERTIFICATES + "{id}", SimulatedApi::certificate)
                .on(
                        "POST /v1/oauth2/token",
                        id -> router.hasBasic(settings.clientId(), settings.secret())
                                ? Http.Response.json(
                                        200, Json.object("access_token", token.reveal(), "expires_in", 32_400))
                                : Http.Response.json(401, Map.of("error", "invalid_client")))
                .require(router.hasBearer(token), Http.Response.json(401, Map.of("error", "invalid_token")))
                .on("POST /v2/checkout/orders", id -> create(router.json()))
                .on(
                        "GET /v2/checkout/orders/{id}",
                        id -> order(id)
                                .map(sale -> ok(SimulatedResources.order(sale)))
                                .orElse(NOT_FOUND))
                .on(
                        "POST /v2/checkout/orders/{id}/capture",
                        id -> order(id).map(sale -> confirm(sale, false)).orElse(NOT_FOUND))
                .on(
                        "POST /v2/checkout/orders/{id}/authorize",
                        id -> order(id).map(sale -> confirm(sale, true)).orElse(NOT_FOUND))
                .on(
                        "POST /v2/payments/authorizations/{id}/capture",
                        id -> till.find(SimulatedResources.AUTHORIZATIONS, id)
                                .map(sale -> capture(sale, router.json()))
                                .orElse(NOT_FOUND))
                .on(
                        "POST /v2/payments/authorizations/{id}/void",
                        id -> till.find(SimulatedResources.AUTHORIZATIONS, id)
                                .map(this::release)
                                .orElse(NOT_FOUND))
                .on(
                        "POST /v2/payments/captures/{id}/refund",
                        id -> till.find(SimulatedResources.CAPTURES, id)
                                .map(sale -> refund(sale, router.json()))
                                .orElse(NOT_FOUND))
                .on(
                        "GET /v2/payments/captures/{id}",
                        id -> show(SimulatedResources.CAPTURES, id, SimulatedResources::attempt))
                .on(
                        "GET /v2/payments/refunds/{id}",
                        id -> show(SimulatedResources.REFUNDS, id, SimulatedResources::refund))
                .on(
                        "GET /v1/customer/disputes/{id}",
                        id -> show(SimulatedResources.DISPUTES, id, SimulatedResources::dispute))
                .on(
                        "GET /v1/customer/disputes",
                        id -> disputes(router.query().getOrDefault("disputed_transaction_id", "")))
                .answer();
    }

    private static Http.Response certificate(String name) {
        return name.equals(SimulatedCertificate.INSTANCE.name())
                ? new Http.Response(200, Map.of(), SimulatedCertificate.INSTANCE.pem())
                : NOT_FOUND;
    }

    private Http.Response create(Json body) {
        Json unit = body.get("purchase_units").requiredList().get(0);
        String reference = unit.get("custom_id").text();
        if (hasForbiddenDecimals(unit.get("amount"))) {
            return refusal("DECIMALS_NOT_SUPPORTED");
        }
        URI back = URI.create(
                body.get("payment_source.paypal.experience_context.return_url").text());
        Instant expiry = till.now().plus(PayPalCheckouts.ORDER_LIFETIME);
        Sale sale = till.open(
                        reference,
                        Api.money(unit.get("amount")),
                        expiry,
                        back,
                        Map.of(),
                        body.get("intent").is("AUTHORIZE")
                                ? Set.of(Sale.Rule.NEEDS_CONFIRMATION, Sale.Rule.HOLD)
                                : Set.of(Sale.Rule.NEEDS_CONFIRMATION))
                .or(() -> till.find(reference))
                .orElseThrow();
        Map<String, Object> order = SimulatedResources.order(sale);
        order.put(
                "links",
                List.of(Json.object(
                        "rel", "payer-action", "href", till.page(sale).toString())));
        return ok(order);
    }

    /** An order that lapsed unpaid is gone. */
    private Optional<Sale> order(String id) {
        return till.find(SimulatedResources.ORDERS, id)
                .filter(sale -> sale.status() == Sale.Status.OPEN || SimulatedResources.isCompleted(sale));
    }

    private Http.Response capture(Sale sale, Json body) {
        return earlier(sale, Transaction.Kind.PAYMENT)
                .or(() -> till.capture(
                        sale.number(), Api.money(body.get("amount")).minor(), requestId()))
                .map(capture -> Http.Response.json(201, SimulatedResources.attempt(sale, capture)))
                .orElse(refusal(
                        sale.charge().isPresent()
                                ? "AUTHORIZATION_ALREADY_CAPTURED"
                                : sale.hold().isPresent() ? "MAX_CAPTURE_AMOUNT_EXCEEDED" : "AUTHORIZATION_VOIDED"));
    }

    private Http.Response release(Sale sale) {
        return till.release(sale.number())
                .map(hold -> ok(SimulatedResources.authorization(sale, hold)))
                .orElse(refusal(sale.charge().isPresent() ? "PREVIOUSLY_CAPTURED" : "PREVIOUSLY_VOIDED"));
    }

    private Http.Response confirm(Sale sale, boolean hold) {
        if (hold != sale.rules().contains(Sale.Rule.HOLD)) {
            return refusal("ACTION_DOES_NOT_MATCH_INTENT");
        }
        return earlier(sale, Transaction.Kind.PAYMENT)
                .or(() -> till.confirm(sale.number(), requestId()))
                .map(payment -> payment.stage() == Transaction.Stage.APPROVED
                        ? refusal("INSTRUMENT_DECLINED")
                        : Http.Response.json(
                                201,
                                SimulatedResources.order(
                                        till.find(sale.number()).orElseThrow())))
                .orElse(refusal(
                        SimulatedResources.isCompleted(sale) ? "ORDER_ALREADY_CAPTURED" : "ORDER_NOT_APPROVED"));
    }

    private Http.Response refund(Sale sale, Json body) {
        if (hasForbiddenDecimals(body.get("amount"))) {
            return refusal("DECIMALS_NOT_SUPPORTED");
        }
        return earlier(sale, Transaction.Kind.REFUND)
                .or(() ->
                        till.refund(sale.number(), Api.money(body.get("amount")).minor(), requestId()))
                .map(refund -> Http.Response.json(201, SimulatedResources.refund(sale, refund)))
                .orElse(refusal(sale.charge().isPresent() ? "REFUND_AMOUNT_EXCEEDED" : "PENDING_CAPTURE"));
    }

    private Http.Response disputes(String capture) {
        return ok(Map.of(
                "items",
                till.find(SimulatedResources.CAPTURES, capture).stream()
                        .flatMap(sale -> SimulatedResources.all(sale, Transaction.Kind.DISPUTE))
                        .map(dispute -> Map.of("dispute_id", SimulatedResources.DISPUTES.format(dispute.number())))
                        .toList()));
    }

    private Http.Response show(IdFormat ids, String id, BiFunction<Sale, Transaction, Object> view) {
        return till.find(ids, id).stream()
                .flatMap(sale -> sale.transactions().stream()
                        .filter(each -> ids.format(each.number()).equals(id))
                        .map(each -> ok(view.apply(sale, each))))
                .findFirst()
                .orElse(NOT_FOUND);
    }

    private Optional<Transaction> earlier(Sale sale, Transaction.Kind kind) {
        String id = requestId();
        return SimulatedResources.all(sale, kind)
                .filter(each -> id != null && id.equals(each.requestId()))
                .findFirst();
    }

    private @Nullable String requestId() {
        return request.headers().get("paypal-request-id");
    }

    private static boolean hasForbiddenDecimals(Json amount) {
        return amount.get("currency_code").is("HUF", "JPY", "TWD")
                && amount.get("value").text().contains(".");
    }

    private static Http.Response ok(Object body) {
        return Http.Response.json(200, body);
    }

    private static Http.Response refusal(String issue) {
        return error(422, "UNPROCESSABLE_ENTITY", issue);
    }

    private static Http.Response error(int status, String name, String issue) {
        return Http.Response.json(status, Json.object("name", name, "details", List.of(Map.of("issue", issue))));
    }
}
