package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.CheckoutKey;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

record SimulatedApi(KashierSettings settings, Till till) {
    private static final Pattern ROUTE = Pattern.compile(".*?(/v[23]/.*?)(?:/(?:order-)?(\\d{1,18})(/payment)?)?");
    private static final int SEARCH_PAGE = 20;

    Http.Response answer(Http.Request request) {
        if (!settings.secretKey().reveal().equals(request.headers().get("authorization"))) {
            return unauthorized();
        }
        Matcher route = ROUTE.matcher(request.url().getPath());
        if (!route.matches()) {
            return notFound();
        }
        Optional<Sale> sale =
                Optional.ofNullable(route.group(2)).map(Long::valueOf).flatMap(till::find);
        Map<String, String> query = new Router(request).query();
        return switch (request.method() + " " + route.group(1)) {
            case "POST " + Api.SESSIONS -> open(request);
            case "GET " + Api.SESSIONS -> sale.map(this::status).orElse(notFound());
            case "PATCH " + Api.SESSIONS ->
                sale.map(found -> status(till.close(found.number(), Sale.Status.CANCELLED)
                                .orElse(found)))
                        .orElse(notFound());
            case "GET /v3/payment/orders" -> search(query.getOrDefault("search", ""));
            case "PUT /v3/orders" ->
                sale.map(found -> refund(found, Json.parse(request.body()))).orElse(notFound());
            case "GET /v2/aggregator/transactions" ->
                transactions(
                        Integer.parseInt(query.getOrDefault("page", "1")),
                        Integer.parseInt(query.getOrDefault("limit", "20")));
            default -> notFound();
        };
    }

    private Http.Response open(Http.Request request) {
        Json session = Json.parse(request.body());
        String key = request.headers().getOrDefault("api-key", "");
        if (!new Router(request).hasKey("api-key", settings.paymentApiKeys())
                || !session.get("merchantId").text().equals(settings.merchantId())) {
            return unauthorized();
        }
        return till.open(
                        session.get("order").text(),
                        Money.ofMajor(
                                session.get("amount").decimal(),
                                session.get("currency").text()),
                        Instant.parse(session.get("expireAt").text()),
                        URI.create(session.get("merchantRedirect").text()),
                        Map.of(
                                "method",
                                session.get("allowedMethods").optionalText().orElse("card")))
                .map(sale -> Http.Response.json(
                        200,
                        Json.object(
                                "_id",
                                Long.toString(sale.number()),
                                "status",
                                "CREATED",
                                "apiKey",
                                key,
                                "sessionUrl",
                                till.page(sale).toString())))
                .orElse(Http.Response.json(400, Map.of("status", "FAILURE", "error", Map.of("cause", "ERR_ORD_02"))));
    }

    private Http.Response status(Sale sale) {
        return Http.Response.json(200, Map.of("data", new SimulatedSession(settings, sale).status()));
    }

    /** Wasl's references all have one length, so none is part of another. */
    private Http.Response search(String part) {
        Stream<Sale> candidates = CheckoutKey.isWaslReference(part) ? till.find(part).stream() : till.sales().stream();
        List<Map<String, Object>> orders = candidates
                .filter(sale -> sale.reference().contains(part))
                .sorted(Comparator.comparingInt(sale -> sale.reference().length()))
                .flatMap(sale -> new SimulatedSession(settings, sale).orders())
                .toList();
        return page("data", orders, 1, SEARCH_PAGE);
    }

    private Http.Response refund(Sale sale, Json request) {
        Money amount = Money.ofMajor(
                request.get("transaction.amount").decimal(),
                sale.amount().currency().getCurrencyCode());
        return till.refund(sale.number(), amount.minor(), null)
                .map(refund -> Http.Response.json(
                        200,
                        Map.of(
                                "status",
                                "SUCCESS",
                                "response",
                                Map.of(
                                        "result",
                                        SimulatedSession.result(refund),
                                        "transactionId",
                                        "TX-" + refund.number()))))
                .orElse(unauthorized());
    }

    private Http.Response transactions(int number, int limit) {
        Map<Long, Map<String, Object>> newestFirst = new TreeMap<>(Comparator.reverseOrder());
        for (Sale sale : till.sales()) {
            SimulatedSession session = new SimulatedSession(settings, sale);
            session.transactions().forEach(each -> newestFirst.put(each.number(), session.row(each)));
        }
        return page("body", List.copyOf(newestFirst.values()), number, limit);
    }

    private static Http.Response page(String member, List<Map<String, Object>> all, int number, int limit) {
        return Http.Response.json(
                200,
                Map.of(
                        member,
                        all.stream().skip((number - 1L) * limit).limit(limit).toList(),
                        "pagination",
                        Map.of("total", all.size(), "page", number, "pages", (all.size() + limit - 1) / limit)));
    }

    private static Http.Response unauthorized() {
        return Http.Response.json(401, Map.of("error", "Authorization error", "message", "Unauthorized"));
    }

    private static Http.Response notFound() {
        return Http.Response.json(404, Map.of("messages", Map.of("en", "Not found")));
    }
}
