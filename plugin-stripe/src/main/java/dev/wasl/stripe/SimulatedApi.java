package dev.wasl.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Form;
import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.spi.simulator.Transaction.Kind;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stripe's answer to one request whose key was accepted. */
final class SimulatedApi {
    private static final Pattern ID = Pattern.compile("(?:cs_test|pi)_(\\d{1,18})(?!\\w)");
    private static final Pattern EXPANSION = Pattern.compile("(?:^|&)expand[^&]*");

    private final Till till;
    private final Http.Request request;
    private final Map<String, String> fields;
    private final boolean expanded;

    SimulatedApi(Till till, Http.Request request) {
        this.till = till;
        this.request = request;
        String form = request.method().equals("GET")
                ? requireNonNullElse(request.url().getRawQuery(), "")
                : new String(request.body(), UTF_8);
        this.expanded = EXPANSION.matcher(form).find();
        this.fields = Form.decode(EXPANSION.matcher(form).replaceAll(""));
    }

    static Http.Response error(int status, String type, String message) {
        return Http.Response.json(status, Map.of("error", Json.object("type", type, "message", message)));
    }

    Http.Response answer() {
        String path = request.url().getPath().replaceFirst(".*/v1/", "");
        if (SimulatedSavedCards.handles(path)) {
            return new SimulatedSavedCards(till, request, fields).answer();
        }
        return switch (request.method() + " " + ID.matcher(path).replaceFirst("{id}")) {
            case "GET account" -> ok(Json.object("id", accountId(), "object", "account"));
            case "POST checkout/sessions" -> open();
            case "GET checkout/sessions" ->
                list(till.sales().stream()
                        .sorted(Comparator.comparingLong(Sale::number).reversed())
                        .map(this::session));
            case "GET checkout/sessions/{id}" -> withSale(path, sale -> ok(session(sale)));
            case "POST checkout/sessions/{id}/expire" -> withSale(path, this::expire);
            case "GET payment_intents/{id}" -> withSale(path, sale -> ok(SimulatedResources.intent(sale, expanded)));
            case "POST payment_intents/{id}/capture" -> withSale(path, this::capture);
            case "POST payment_intents/{id}/cancel" -> withSale(path, this::cancel);
            case "POST refunds" -> withSale(field("payment_intent"), this::refund);
            case "GET refunds" -> transactions(Kind.REFUND);
            case "GET disputes" -> transactions(Kind.DISPUTE);
            case "GET balance_transactions" -> balanceTransactions();
            default ->
                path.startsWith("checkout/sessions/") || path.startsWith("payment_intents/")
                        ? missing()
                        : error(404, "invalid_request_error", "Unrecognized request URL.");
        };
    }

    /** As at Stripe, the start of a key names its account: {@code sk_test_abc} and {@code rk_test_abc_2} share one. */
    private String accountId() {
        String key = request.headers().getOrDefault("authorization", "");
        String owner = key.replaceFirst("Bearer [sr]k_test_([^_]*).*", "$1");
        return "acct_"
                + Long.toHexString(UUID.nameUUIDFromBytes(owner.getBytes(UTF_8)).getLeastSignificantBits());
    }

    private Http.Response open() {
        String price = "line_items[0][price_data]";
        Money amount = Amounts.read(Long.parseLong(field(price + "[unit_amount]")), field(price + "[currency]"));
        if (!"false".equals(fields.get("managed_payments[enabled]"))) {
            return invalid("Managed Payments is on by default for this account, and needs a product tax code.");
        }
        String reference = request.headers()
                .getOrDefault("idempotency-key", UUID.randomUUID().toString());
        Optional<Sale> earlier = till.find(reference);
        if (earlier.isPresent()) {
            return earlier.get().details().equals(fields) ? ok(session(earlier.get())) : keyReused();
        }
        Instant expiry = Instant.ofEpochSecond(Long.parseLong(field("expires_at")));
        Duration life = Duration.between(till.now(), expiry);
        if (life.compareTo(StripeCheckouts.SHORTEST) < 0 || life.compareTo(StripeCheckouts.LONGEST) > 0) {
            return invalid("expires_at must be between 30 minutes and 24 hours from now.");
        }
        return ok(session(till.open(
                        reference,
                        amount,
                        expiry,
                        URI.create(field("success_url")),
                        fields,
                        "manual".equals(fields.get("payment_intent_data[capture_method]"))
                                ? Set.of(Sale.Rule.HOLD)
                                : Set.of())
                .orElseThrow()));
    }

    private Http.Response expire(Sale sale) {
        return till.close(sale.number(), Sale.Status.CANCELLED)
                .map(closed -> ok(session(closed)))
                .orElseGet(() -> invalid("Only an open session can be expired."));
    }

    private Http.Response capture(Sale sale) {
        String key = request.headers().get("idempotency-key");
        Money amount = Amounts.read(Long.parseLong(field("amount_to_capture")), Amounts.code(sale.amount()));
        return sale.charge()
                .filter(earlier -> key != null && key.equals(earlier.requestId()))
                .or(() -> till.capture(sale.number(), amount.minor(), key))
                .map(this::intentOf)
                .orElseGet(() -> invalid("This amount cannot be captured from this PaymentIntent."));
    }

    private Http.Response cancel(Sale sale) {
        return till.release(sale.number())
                .map(this::intentOf)
                .orElseGet(() ->
                        invalid("A PaymentIntent made by Checkout can be cancelled only while it requires capture."));
    }

    private Http.Response intentOf(Transaction changed) {
        return ok(SimulatedResources.intent(till.find(changed.number()).orElseThrow(), expanded));
    }

    private Http.Response refund(Sale sale) {
        String key = request.headers().get("idempotency-key");
        Money amount = Amounts.read(Long.parseLong(field("amount")), Amounts.code(sale.amount()));
        return SimulatedResources.newestFirst(sale, Kind.REFUND)
                .filter(earlier -> key != null && key.equals(earlier.requestId()))
                .findAny()
                .or(() -> till.refund(sale.number(), amount.minor(), key))
                .map(refund -> refund.amount().equals(amount) ? ok(SimulatedResources.of(sale, refund)) : keyReused())
                .orElseGet(() -> invalid("The refund is more than what remains of the charge."));
    }

    private Http.Response transactions(Kind kind) {
        return withSale(
                field("payment_intent"),
                sale -> list(
                        SimulatedResources.newestFirst(sale, kind).map(each -> SimulatedResources.of(sale, each))));
    }

    private Http.Response balanceTransactions() {
        long from = Long.parseLong(field("created[gte]"));
        long to = Long.parseLong(field("created[lt]"));
        return list(till.sales().stream()
                .flatMap(sale -> sale.transactions().stream())
                .filter(each -> each.movedMoney() || each.kind() != Kind.PAYMENT)
                .filter(each -> each.at().getEpochSecond() >= from && each.at().getEpochSecond() < to)
                .sorted(Comparator.comparingLong(Transaction::number).reversed())
                .flatMap(each -> SimulatedResources.balanceTransactions(
                        till.find(each.number()).orElseThrow(), each, expanded)));
    }

    private Http.Response withSale(String text, Function<Sale, Http.Response> answer) {
        return ID.matcher(text)
                .results()
                .findFirst()
                .flatMap(id -> till.find(Long.parseLong(id.group(1))))
                .map(answer)
                .orElseGet(SimulatedApi::missing);
    }

    private Map<String, Object> session(Sale sale) {
        return SimulatedResources.session(sale, till.page(sale), expanded);
    }

    private String field(String name) {
        return Optional.ofNullable(fields.get(name)).orElseThrow(() -> new Malformed(name + " is required"));
    }

    private Http.Response list(Stream<Map<String, Object>> items) {
        return ok(SimulatedResources.page(items, fields));
    }

    private static Http.Response ok(Object resource) {
        return Http.Response.json(200, resource);
    }

    static Http.Response invalid(String message) {
        return error(400, "invalid_request_error", message);
    }

    static Http.Response keyReused() {
        return error(400, "idempotency_error", "This key was first used with other parameters.");
    }

    private static Http.Response missing() {
        Object error =
                Json.object("type", "invalid_request_error", "code", "resource_missing", "message", "No such object.");
        return Http.Response.json(404, Map.of("error", error));
    }
}
