package dev.wasl.paymob;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One request to a simulated Paymob. */
record SimulatedApi(PaymobSettings settings, Till till, Http.Request request) {
    private static final Pattern TRANSACTION = Pattern.compile("GET /api/acceptance/transactions/(\\d{1,18})");
    private static final long LONGEST_EXPIRATION = Duration.ofDays(36).toSeconds();

    Http.Response answer() {
        String route =
                request.method() + " " + request.url().getPath().replaceFirst("^.*?(?=/(api|v1|unifiedcheckout)/)", "");
        String secretKey = "Token " + settings.secretKey().reveal();
        String bearer = "Bearer " + token();
        Matcher transaction = TRANSACTION.matcher(route);
        try {
            return switch (route) {
                case "POST /api/auth/tokens" -> issueToken();
                case "GET /unifiedcheckout/" -> checkoutPage();
                case "POST /v1/intention/" -> authorized(secretKey, this::intend);
                case "POST /api/acceptance/void_refund/refund" -> authorized(secretKey, this::refund);
                case "POST /api/acceptance/capture" ->
                    authorized(
                            secretKey,
                            () -> endHold(number -> till.capture(
                                    number, body().get("amount_cents").integer(), null)));
                case "POST /api/acceptance/void_refund/void" -> authorized(secretKey, () -> endHold(till::release));
                case "POST /api/acceptance/payments/pay" -> new SimulatedSavedCards(settings).pay(till, body());
                case "POST /api/acceptance/order_card_tokens" ->
                    authorized(
                            bearer,
                            () -> order(body().get("order_id").text())
                                    .map(sale ->
                                            Http.Response.json(200, new SimulatedSavedCards(settings).tokensOf(sale)))
                                    .orElseGet(SimulatedApi::notFound));
                case "POST /api/ecommerce/orders/transaction_inquiry" -> authorized(bearer, this::latest);
                case "GET /api/acceptance/transactions" -> authorized(bearer, this::list);
                default ->
                    transaction.matches()
                            ? authorized(bearer, () -> show(Long.parseLong(transaction.group(1))))
                            : notFound();
            };
        } catch (Malformed e) {
            return error(400, e.getMessage());
        }
    }

    private Http.Response issueToken() {
        return body().get("api_key").text().equals(settings.apiKey().reveal())
                ? Http.Response.json(201, Map.of("token", token(), "profile", books().profile()))
                : error(401, "incorrect credentials");
    }

    private Http.Response intend() {
        Json body = body();
        Money amount =
                Money.of(body.get("amount").integer(), body.get("currency").text());
        List<String> methods = body.get("payment_methods").list().stream()
                .map(id -> Long.toString(id.integer()))
                .toList();
        if (methods.isEmpty() || !settings.integrationIds().containsAll(methods)) {
            return error(404, "No such integration.");
        }
        if (Stream.of("first_name", "last_name", "email", "phone_number")
                .anyMatch(field -> body.get("billing_data." + field).text().isBlank())) {
            return error(400, "A field of billing_data is blank.");
        }
        List<Json> items = body.get("items").list();
        if (!items.isEmpty()
                && items.stream()
                                .mapToLong(item -> item.get("amount").integer()
                                        * item.get("quantity").integer())
                                .sum()
                        != amount.minor()) {
            return error(406, "unmatched_item_prices");
        }
        long expiration =
                body.get("expiration").isPresent() ? body.get("expiration").integer() : LONGEST_EXPIRATION;
        if (expiration < 1 || expiration > LONGEST_EXPIRATION) {
            return error(400, "The expiration is out of range.");
        }
        String reference = body.get("special_reference").text();
        URI returnUrl =
                body.get("redirection_url").optionalText().map(URI::create).orElse(null);
        return till.open(
                        reference,
                        amount,
                        till.now().plusSeconds(expiration),
                        returnUrl,
                        Map.of(SimulatedTransactions.INTEGRATION, methods.get(0)),
                        rulesOf(methods.get(0)))
                .map(sale -> Http.Response.json(
                        201,
                        Json.object(
                                "id",
                                "pi_test_" + sale.number(),
                                "intention_order_id",
                                sale.number(),
                                "client_secret",
                                "egy_csk_test_" + sale.number(),
                                "payment_keys",
                                List.of(Map.of("key", SimulatedSavedCards.KEY_PREFIX + sale.number())),
                                "special_reference",
                                reference,
                                "status",
                                "intended")))
                .orElseGet(() -> error(400, "An Order with ref: " + reference + " already exists"));
    }

    private Set<Sale.Rule> rulesOf(String integration) {
        if (integration.equals(settings.motoIntegration())) {
            return Set.of(Sale.Rule.SAVED_CARD, Sale.Rule.SINGLE_ATTEMPT);
        }
        return integration.equals(settings.authIntegration()) ? Set.of(Sale.Rule.HOLD) : Set.of();
    }

    private Http.Response checkoutPage() {
        Map<String, String> query = query();
        return order(query.getOrDefault("clientSecret", "").replace("egy_csk_test_", ""))
                .filter(sale -> settings.publicKey().equals(query.get("publicKey")))
                .map(sale -> new Http.Response(
                        302, Map.of("location", till.page(sale).toString()), new byte[0]))
                .orElseGet(SimulatedApi::notFound);
    }

    private Http.Response refund() {
        long id = body().get("transaction_id").integer();
        if (till.find(id)
                .flatMap(Sale::charge)
                .filter(charge -> charge.number() == id)
                .isEmpty()) {
            return error(404, "Invalid transaction id");
        }
        return till.refund(id, body().get("amount_cents").integer(), null)
                .map(refund -> show(refund.number()))
                .orElseGet(
                        () -> Http.Response.json(400, Map.of("message", "The amount is more than can be refunded.")));
    }

    private Http.Response endHold(LongFunction<Optional<Transaction>> end) {
        return end.apply(body().get("transaction_id").integer() - SimulatedTransactions.HOLD_OFFSET)
                .map(ended -> show(ended.number()))
                .orElseGet(() -> error(400, "The transaction does not hold this amount."));
    }

    private Http.Response latest() {
        Json body = body();
        Optional<Sale> sale = body.get("order_id").isPresent()
                ? order(body.get("order_id").text())
                : till.find(body.get("merchant_order_id").text());
        return sale.flatMap(found -> books().rows(found).stream().reduce((earlier, later) -> later))
                .map(latest -> Http.Response.json(200, latest))
                .orElseGet(SimulatedApi::notFound);
    }

    private Http.Response show(long id) {
        return till.find(id % SimulatedTransactions.HOLD_OFFSET).stream()
                .flatMap(sale -> books().rows(sale).stream())
                .filter(row -> Objects.equals(row.get("id"), id))
                .findFirst()
                .map(transaction -> Http.Response.json(200, transaction))
                .orElseGet(SimulatedApi::notFound);
    }

    private Http.Response list() {
        record Row(Sale sale, Transaction transaction) {}
        String orderId = query().get("order_id");
        int page = positive("page", 1);
        int size = positive("page_size", 10);
        List<Row> rows = (orderId == null ? till.sales().stream() : order(orderId).stream())
                .flatMap(sale -> books().visible(sale).stream().map(each -> new Row(sale, each)))
                .sorted(Comparator.comparing((Row row) -> row.transaction().at())
                        .thenComparingLong(row -> row.transaction().number())
                        .reversed())
                .toList();
        return Http.Response.json(
                200,
                Json.object(
                        "count", rows.size(),
                        "next",
                                (long) page * size < rows.size()
                                        ? settings.baseUrl() + "/api/acceptance/transactions?page=" + (page + 1)
                                        : null,
                        "results",
                                rows.stream()
                                        .skip((page - 1L) * size)
                                        .limit(size)
                                        .flatMap(row -> books().rows(row.sale(), row.transaction()).stream())
                                        .toList()));
    }

    private int positive(String parameter, int usual) {
        String value = query().getOrDefault(parameter, Integer.toString(usual));
        if (!value.matches("[1-9]\\d{0,8}")) {
            throw new Malformed(parameter + " is not a positive number");
        }
        return Integer.parseInt(value);
    }

    private Optional<Sale> order(String id) {
        return Optional.of(id)
                .filter(PaymobTransaction::isNumber)
                .map(Long::parseLong)
                .flatMap(number -> till.find(number).filter(sale -> sale.number() == number));
    }

    private Http.Response authorized(String credential, Supplier<Http.Response> answer) {
        return credential.equals(request.headers().get("authorization"))
                ? answer.get()
                : error(401, "incorrect credentials");
    }

    private String token() {
        return Signature.digestOf("SHA-256", "token" + settings.apiKey().reveal());
    }

    private SimulatedTransactions books() {
        return new SimulatedTransactions(settings);
    }

    private Json body() {
        return Json.parse(request.body());
    }

    private Map<String, String> query() {
        return new Router(request).query();
    }

    private static Http.Response notFound() {
        return error(404, "Not found.");
    }

    private static Http.Response error(int status, @Nullable String detail) {
        return Http.Response.json(status, Json.object("detail", detail));
    }
}
