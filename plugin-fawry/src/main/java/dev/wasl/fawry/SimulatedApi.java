package dev.wasl.fawry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A simulated Fawry. Like the real one, it gives most errors under HTTP 200. */
record SimulatedApi(FawrySettings settings, Till till) {
    Http.Response answer(Http.Request request) {
        return Stream.of(Endpoint.values())
                .filter(endpoint -> endpoint.method.equals(request.method())
                        && request.url().getPath().endsWith(endpoint.path))
                .findFirst()
                .map(endpoint -> answer(endpoint, request))
                .orElseGet(() -> Http.Response.json(404, Map.of("description", "No such call")));
    }

    private Http.Response answer(Endpoint endpoint, Http.Request request) {
        boolean cancel = endpoint == Endpoint.CANCEL;
        try {
            Json fields =
                    Json.parse(endpoint == Endpoint.STATUS ? Json.write(new Router(request).query()) : request.body());
            if (!fields.get(cancel ? "merchantAccount" : "merchantCode").text().equals(settings.merchantCode())) {
                return cancel ? cancelError(401, 9901, "Wrong merchant code") : status(9901, "Wrong merchant code");
            }
            if (!endpoint.recipe.claimed(fields, fields.get("signature").text()).isMadeWith(settings.key())) {
                return cancel ? cancelError(401, 9946, "Wrong signature") : status(9946, "Wrong signature");
            }
            return switch (endpoint) {
                case CHARGE ->
                    open(
                            fields,
                            fields.get("amount").decimal(),
                            null,
                            sale -> Http.Response.json(200, new SimulatedOrder(sale).chargeAnswer(settings.key())));
                case HOSTED ->
                    open(
                            fields,
                            total(fields),
                            URI.create(fields.get("returnUrl").text()),
                            this::link);
                case STATUS -> show(fields.get("merchantRefNumber").text());
                case REFUND -> refund(fields);
                case CANCEL -> cancel(fields);
            };
        } catch (Malformed e) {
            return status(9944, e.getMessage());
        }
    }

    private Http.Response open(
            Json order, BigDecimal amount, @Nullable URI returnUrl, Function<Sale, Http.Response> answer) {
        if (!order.get("customerMobile").text().matches("01\\d{9}")) {
            return status(9910, "Wrong mobile number");
        }
        if (amount.compareTo(total(order)) != 0
                || Stream.of("customerEmail", "description", "language")
                        .anyMatch(field -> order.get(field).text().isBlank())) {
            return status(9944, "A value is blank, or the items do not add up");
        }
        Json expiry = order.get("paymentExpiry");
        Instant expiresAt = expiry.isPresent()
                ? Instant.ofEpochMilli(expiry.integer())
                : till.now().plus(Duration.ofDays(1));
        return till.open(
                        order.get("merchantRefNum").text(),
                        Money.ofMajor(amount, Fawry.CURRENCY),
                        expiresAt,
                        returnUrl,
                        Map.of())
                .map(answer)
                .orElseGet(() -> status(9903, "The merchant reference was used before"));
    }

    private Http.Response link(Sale sale) {
        return new Http.Response(
                200,
                Map.of("content-type", "text/plain"),
                till.page(sale).toString().getBytes(UTF_8));
    }

    private Http.Response show(String merchantReference) {
        return till.find(merchantReference)
                .map(SimulatedOrder::new)
                .filter(SimulatedOrder::exists)
                .map(order -> Http.Response.json(200, order.message(settings.key())))
                .orElseGet(() -> status(9938, "Order not found"));
    }

    private Http.Response refund(Json request) {
        Optional<Sale> sale = find(request.get("referenceNumber").text());
        if (sale.isEmpty()) {
            return status(9938, "Order not found");
        }
        if (sale.get().charge().isEmpty()) {
            return status(9954, "The order is not paid");
        }
        Money amount = Money.ofMajor(request.get("refundAmount").decimal(), Fawry.CURRENCY);
        return till.refund(sale.get().number(), amount.minor(), null).isPresent()
                ? status(200, "Refunded")
                : status(9935, "The refund is more than was paid");
    }

    private Http.Response cancel(Json request) {
        Optional<Sale> sale = find(request.get("orderRefNo").text());
        if (sale.isEmpty()) {
            return cancelError(404, 9938, "Order not found");
        }
        return till.close(sale.get().number(), Sale.Status.CANCELLED).isPresent()
                ? new Http.Response(200, Map.of(), new byte[0])
                : cancelError(400, 9984, "The order is paid or closed");
    }

    private Optional<Sale> find(String fawryReference) {
        return Optional.of(fawryReference)
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::parseLong)
                .flatMap(number -> till.find(number).filter(sale -> sale.number() == number));
    }

    private static BigDecimal total(Json order) {
        return order.get("chargeItems").list().stream()
                .map(item -> item.get("price")
                        .decimal()
                        .multiply(item.get("quantity").decimal()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static Http.Response status(int code, @Nullable String description) {
        return Http.Response.json(
                200, Json.object("type", "ResponseDataModel", "statusCode", code, "statusDescription", description));
    }

    private static Http.Response cancelError(int status, int code, String description) {
        return Http.Response.json(status, Json.object("code", Integer.toString(code), "description", description));
    }
}
