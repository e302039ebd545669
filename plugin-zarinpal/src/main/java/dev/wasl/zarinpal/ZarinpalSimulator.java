package dev.wasl.zarinpal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.IdFormat;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Like Zarinpal, it sends no notices, allows one attempt, and answers "not paid" with 401. */
final class ZarinpalSimulator implements Simulator<ZarinpalSettings> {
    private static final IdFormat AUTHORITIES = new IdFormat("S", 35);
    private static final IdFormat RECEIPTS = new IdFormat("55", 9);
    private static final IdFormat SESSIONS = new IdFormat("38", 7);

    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of(
                "merchant_id",
                UUID.nameUUIDFromBytes(seed.getBytes(UTF_8)).toString(),
                "terminal_id",
                Integer.toUnsignedString(seed.hashCode()),
                "access_token",
                "token-" + seed);
    }

    @Override
    public Http.Response answer(ZarinpalSettings settings, Till till, Http.Request request) {
        Router router = new Router(request);
        Function<Function<Json, Http.Response>, Function<String, Http.Response>> rest = handler ->
                id -> router.json().get("merchant_id").is(settings.merchantId().reveal())
                        ? handler.apply(router.json())
                        : error(401, -10, "Terminal is not valid");
        synchronized (till) {
            return router.on(
                            "GET /pg/StartPay/{id}",
                            id -> find(till, id)
                                    .map(sale -> new Http.Response(
                                            302,
                                            Map.of("location", till.page(sale).toString()),
                                            new byte[0]))
                                    .orElseGet(ZarinpalSimulator::invalidAuthority))
                    .on("POST /pg/v4/payment/request.json", rest.apply(body -> open(till, body)))
                    .on(
                            "POST /pg/v4/payment/inquiry.json",
                            rest.apply(body -> withSale(till, body, sale -> success(100, "status", status(sale)))))
                    .on(
                            "POST /pg/v4/payment/verify.json",
                            rest.apply(body -> withSale(till, body, sale -> verify(till, sale, body))))
                    .on("POST /pg/v4/payment/unVerified.json", rest.apply(body -> unverified(till)))
                    .on("POST /api/v4/graphql/", id -> graphql(settings, till, router))
                    .answer();
        }
    }

    private static Http.Response open(Till till, Json body) {
        Money amount = Rials.read(body.get("amount"));
        if (!body.get("currency").is(Rials.CURRENCY)
                || Rials.of(amount) < 1000
                || !body.get("description").isValue()) {
            return error(422, -9, "The input params invalid, validation error");
        }
        Set<Sale.Rule> rules = body.get("metadata.auto_verify").is("false")
                ? Set.of(Sale.Rule.SINGLE_ATTEMPT, Sale.Rule.NEEDS_CONFIRMATION)
                : Set.of(Sale.Rule.SINGLE_ATTEMPT);
        URI callback = URI.create(body.get("callback_url").text());
        return till.open(
                        body.get("metadata.order_id").text(),
                        amount,
                        till.now().plus(Duration.ofDays(1)),
                        callback,
                        Map.of(),
                        rules)
                .map(sale -> success(100, "authority", authority(sale)))
                .orElseGet(() -> error(422, -9, "The simulator takes each order_id once"));
    }

    private static String status(Sale sale) {
        if (sale.charge().isPresent()) {
            return "VERIFIED";
        }
        if (sale.approval().isPresent()) {
            return "PAID";
        }
        return sale.finalDecline().isPresent() ? "FAILED" : "IN_BANK";
    }

    private static Http.Response verify(Till till, Sale before, Json body) {
        if (!Rials.read(body.get("amount")).equals(before.amount())) {
            return error(401, -50, "Session is not valid, amounts values is not the same");
        }
        till.confirm(before.number(), null);
        Sale sale = till.find(before.number()).orElseThrow();
        if (sale.charge().isPresent()) {
            return success(
                    before.charge().isPresent() ? 101 : 100,
                    "ref_id",
                    Long.valueOf(RECEIPTS.format(sale.number())),
                    "card_pan",
                    "502229******5995",
                    "card_hash",
                    CARD_TOKEN);
        }
        return error(401, Reply.NOT_PAID, "Session is not paid");
    }

    private static Http.Response unverified(Till till) {
        return success(
                100,
                "authorities",
                till.sales().stream()
                        .filter(sale -> sale.approval().isPresent())
                        .map(sale -> Json.object("authority", authority(sale), "amount", Rials.of(sale.amount())))
                        .toList());
    }

    private static Http.Response graphql(ZarinpalSettings settings, Till till, Router router) {
        ZarinpalSettings.Terminal terminal = settings.terminal();
        if (terminal == null || !router.hasBearer(terminal.accessToken())) {
            return Http.Response.json(401, Json.object("message", "Unauthenticated"));
        }
        Json variables = router.json().get("variables");
        if (router.json().get("query").text().contains("AddRefund")) {
            return SESSIONS.parse(variables.get("session_id").text())
                    .flatMap(number -> till.refund(
                            number, Rials.read(variables.get("amount")).minor(), null))
                    .flatMap(refund -> till.find(refund.number()))
                    .map(sale -> data("AddRefund", session(sale)))
                    .orElseGet(() -> Http.Response.json(
                            200,
                            Json.object("errors", List.of(Json.object("message", "The amount cannot be refunded")))));
        }
        return data(
                "Session",
                till.find(RECEIPTS, variables.get("reference_id").text()).stream()
                        .filter(sale -> variables.get("terminal_id").is(terminal.id())
                                && sale.charge().isPresent())
                        .filter(sale -> !variables.get("filter").is("REFUNDED")
                                || sale.refunded().minor() > 0)
                        .map(ZarinpalSimulator::session)
                        .toList());
    }

    private static Map<String, Object> session(Sale sale) {
        return Json.object(
                "id",
                SESSIONS.format(sale.number()),
                "amount",
                Rials.of(sale.amount()),
                "timeline",
                sale.refunded().minor() == 0
                        ? Map.of()
                        : Json.object(
                                "refund_amount",
                                sale.refunded().major().stripTrailingZeros(),
                                "refund_status",
                                "SUCCESS"));
    }

    private static Http.Response withSale(Till till, Json body, Function<Sale, Http.Response> handler) {
        return find(till, body.get("authority").text()).map(handler).orElseGet(ZarinpalSimulator::invalidAuthority);
    }

    private static Optional<Sale> find(Till till, String authority) {
        return till.find(AUTHORITIES, authority)
                .or(() -> till.find(authority))
                .filter(sale -> authority(sale).equals(authority));
    }

    /** A sale that was put straight into the till stands for the merchant's own, whose reference is its authority. */
    private static String authority(Sale sale) {
        return sale.rules().isEmpty() ? sale.reference() : AUTHORITIES.format(sale.number());
    }

    private static Http.Response success(int code, Object... namesAndValues) {
        Map<String, Object> data = Json.object("code", code, "message", "Success");
        data.putAll(Json.object(namesAndValues));
        return Http.Response.json(200, Json.object("data", data, "errors", List.of()));
    }

    private static Http.Response data(String field, Object value) {
        return Http.Response.json(200, Map.of("data", Map.of(field, value)));
    }

    private static Http.Response error(int status, int code, String message) {
        return Http.Response.json(
                status, Json.object("data", List.of(), "errors", Json.object("code", code, "message", message)));
    }

    private static Http.Response invalidAuthority() {
        return Http.Response.json(422, Map.of("errors", Map.of("authority", List.of("Invalid authority.", "-54"))));
    }

    @Override
    public List<Notice> notices(ZarinpalSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        return List.of();
    }

    @Override
    public String chargeId(Sale sale) {
        return authority(sale);
    }
}
