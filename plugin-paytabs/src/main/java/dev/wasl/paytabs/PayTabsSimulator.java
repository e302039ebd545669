package dev.wasl.paytabs;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Fact;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.IdFormat;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.SimulatedCards;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Like PayTabs, it signs whole bodies, allows a page one attempt, and announces no expiry and no dispute. */
final class PayTabsSimulator implements Simulator<PayTabsSettings> {
    private static final IdFormat IDS = new IdFormat("TST", 13);

    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of(
                "region",
                "egypt",
                "profile_id",
                Integer.toUnsignedString(seed.hashCode()),
                "server_key",
                "SERVER-" + seed);
    }

    @Override
    public Set<Feature> features() {
        return Set.of(Feature.AUTHORIZATIONS, Feature.PENDING_REFUNDS, Feature.FAILED_REFUNDS);
    }

    @Override
    public Http.Response answer(PayTabsSettings settings, Till till, Http.Request request) {
        Router router = new Router(request);
        return router.require(router.hasKey("authorization", settings.serverKeys()), unauthorized())
                .on(
                        "POST /payment/token/delete",
                        any -> till.cards().delete(router.json().get("token").text())
                                ? Http.Response.json(200, Map.of("message", "Token deleted"))
                                : error(400, 2, "Token not found"))
                .on("POST /payment/{id}", call -> {
                    Json body = router.json();
                    if (body.get("profile_id").integer() != settings.profileId()) {
                        return unauthorized();
                    }
                    if (call.equals("query")) {
                        return query(settings, till, body);
                    }
                    if (body.get("tran_class").is("recurring")) {
                        return chargeCard(settings, till, body);
                    }
                    return switch (body.get("tran_type").text()) {
                        case "refund" -> refund(settings, till, body);
                        case "capture", "void" -> endHold(settings, till, body);
                        default -> open(settings, till, body);
                    };
                })
                .answer();
    }

    private static Http.Response open(PayTabsSettings settings, Till till, Json body) {
        Instant expiry =
                till.now().plus(Duration.ofMinutes(body.get("paypage_ttl").integer()));
        return till.open(
                        body.get("cart_id").text(),
                        new PayTabsTransaction(body).cartAmount(),
                        expiry,
                        URI.create(body.get("return").text()),
                        Map.of(),
                        body.get("tran_type").is("auth")
                                ? Set.of(Sale.Rule.SINGLE_ATTEMPT, Sale.Rule.HOLD, Sale.Rule.KEEPS_REST)
                                : Set.of(Sale.Rule.SINGLE_ATTEMPT))
                .map(sale -> {
                    Map<String, Object> page = page(settings, sale);
                    page.put("redirect_url", till.page(sale).toString());
                    return Http.Response.json(200, page);
                })
                .orElseGet(() -> error(409, 4, "Duplicate Request"));
    }

    private static Http.Response chargeCard(PayTabsSettings settings, Till till, Json body) {
        if (till.cards().isDeleted(body.get("token").text())) {
            return error(400, 2, "Invalid token");
        }
        return till.cards()
                .charge(
                        body.get("cart_id").text(),
                        new PayTabsTransaction(body).cartAmount(),
                        Map.of("saved_by", body.get("tran_ref").text()),
                        body.get("tran_type").is("auth") ? Set.of(Sale.Rule.HOLD, Sale.Rule.KEEPS_REST) : Set.of())
                .map(sale -> Http.Response.json(200, history(settings, sale).get(0)))
                .orElseGet(() -> error(409, 4, "Duplicate Request"));
    }

    private static Http.Response refund(PayTabsSettings settings, Till till, Json body) {
        Money amount = new PayTabsTransaction(body).cartAmount();
        String charge = body.get("tran_ref").text();
        return till.find(IDS, charge)
                .filter(sale -> sale.charge()
                                .filter(paid -> id(sale, paid).equals(charge))
                                .isPresent()
                        && sale.amount().currency().equals(amount.currency()))
                .flatMap(sale -> till.refund(
                                sale.number(),
                                amount.minor(),
                                body.get("cart_description").text().replace(PayTabsRefunds.DESCRIPTION, ""))
                        .map(refund -> Http.Response.json(
                                200, shown(settings, sale, refund).get(0))))
                .orElseGet(() -> error(400, 2, "This amount cannot be refunded from this transaction"));
    }

    private static Http.Response endHold(PayTabsSettings settings, Till till, Json body) {
        Money amount = new PayTabsTransaction(body).cartAmount();
        return till.find(IDS, body.get("tran_ref").text())
                .flatMap(sale -> (body.get("tran_type").is("capture")
                                ? till.capture(sale.number(), amount.minor(), null)
                                : sale.hold()
                                        .filter(hold -> hold.amount().equals(amount))
                                        .flatMap(hold -> till.release(sale.number())))
                        .map(ended -> shown(settings, sale, ended)))
                .map(shown -> Http.Response.json(200, shown.get(shown.size() - 1)))
                .orElseGet(() -> error(400, 2, "This amount is not held by this transaction"));
    }

    private static Http.Response query(PayTabsSettings settings, Till till, Json body) {
        Json id = body.get("tran_ref");
        Optional<?> found = id.isPresent()
                ? till.find(IDS, id.text())
                        .flatMap(sale -> history(settings, sale).stream()
                                .filter(each -> id.text().equals(each.get("tran_ref")))
                                .findFirst())
                : till.find(body.get("cart_id").text()).map(sale -> history(settings, sale));
        return found.map(value -> Http.Response.json(200, value))
                .orElseGet(() -> error(400, 113, "Transaction not found"));
    }

    private static List<Map<String, Object>> history(PayTabsSettings settings, Sale sale) {
        if (!sale.transactions().isEmpty()) {
            return sale.transactions().stream()
                    .flatMap(each -> shown(settings, sale, each).stream())
                    .toList();
        }
        Map<String, Object> page = page(settings, sale);
        if (sale.status() != Sale.Status.OPEN) {
            page.put("payment_result", Map.of("response_status", "X"));
        }
        return List.of(page);
    }

    /** A hold that has ended is two transactions: the authorisation, and its capture or release. Its rest shows once it is released. */
    private static List<Map<String, Object>> shown(PayTabsSettings settings, Sale sale, Transaction transaction) {
        String id = id(sale, transaction);
        boolean refund = transaction.kind() == Transaction.Kind.REFUND;
        if (transaction.kind() == Transaction.Kind.DISPUTE) {
            return List.of();
        }
        if (transaction.stage() == Transaction.Stage.AUTHORIZED) {
            String hold = IDS.format(sale.number());
            String whole = sale.amount().major().toPlainString();
            boolean rest = sale.authorization().orElseThrow().number() != transaction.number();
            Map<String, Object> auth = result(
                    settings,
                    sale,
                    transaction,
                    Json.object("tran_ref", hold, "tran_type", "Auth", "cart_amount", whole, "tran_total", whole),
                    "A");
            Map<String, Object> end = Json.object(
                    "tran_ref",
                    id,
                    "tran_type",
                    transaction.movedMoney() ? "Capture" : "Void",
                    "previous_tran_ref",
                    hold);
            return Stream.concat(
                            Stream.of(auth).filter(any -> !rest),
                            Stream.of(result(settings, sale, transaction, end, "A"))
                                    .filter(any -> transaction.status() != Transaction.Status.PENDING))
                    .toList();
        }
        String status = switch (transaction.status()) {
            case SUCCEEDED -> "A";
            case PENDING -> refund ? "P" : "H";
            case FAILED -> "D";
        };
        Map<String, Object> own = refund
                ? Json.object(
                        "tran_ref",
                        id,
                        "tran_type",
                        "Refund",
                        "previous_tran_ref",
                        id(sale, sale.charge().orElseThrow()),
                        "cart_description",
                        transaction.requestId() == null
                                ? "Dashboard"
                                : PayTabsRefunds.DESCRIPTION + transaction.requestId())
                : Json.object("tran_ref", id);
        return List.of(result(settings, sale, transaction, own, status));
    }

    private static Map<String, Object> page(PayTabsSettings settings, Sale sale) {
        return Json.object(
                "tran_ref",
                IDS.format(sale.number()),
                "profile_id",
                settings.profileId(),
                "tran_type",
                sale.rules().contains(Sale.Rule.HOLD) ? "Auth" : "Sale",
                "cart_id",
                sale.reference(),
                "cart_currency",
                sale.amount().currency().getCurrencyCode(),
                "cart_amount",
                sale.amount().major().toPlainString(),
                "tran_currency",
                "",
                "tran_total",
                "0");
    }

    private static Map<String, Object> result(
            PayTabsSettings settings, Sale sale, Transaction transaction, Map<String, Object> own, String status) {
        String amount = transaction.amount().major().toPlainString();
        Map<String, Object> result = page(settings, sale);
        result.putAll(Json.object(
                "cart_amount",
                amount,
                "tran_total",
                amount,
                "tran_currency",
                sale.amount().currency().getCurrencyCode(),
                "payment_result",
                Json.object(
                        "response_status",
                        status,
                        "response_code",
                        sale.cardDecline().isPresent() ? "345" : null,
                        "response_message",
                        sale.cardDecline()
                                .map(advice ->
                                        advice == Fact.Advice.DO_NOT_TRY_AGAIN ? "Stolen card" : "Insufficient funds")
                                .orElse(null),
                        "transaction_time",
                        transaction.at().toString()),
                "payment_info",
                Json.object(
                        "payment_method",
                        "Visa",
                        "payment_description",
                        "4111 11## #### 1111",
                        "expiryMonth",
                        12,
                        "expiryYear",
                        2030),
                "token",
                SimulatedCards.tokenOf(sale)));
        if (sale.rules().contains(Sale.Rule.SAVED_CARD)) {
            result.putAll(Json.object(
                    "tran_class", "C/Auth", "previous_tran_ref", sale.details().get("saved_by")));
        }
        result.putAll(own);
        return result;
    }

    /** A page's one attempt has the id that the page was given. */
    private static String id(Sale sale, Transaction transaction) {
        boolean pagesOwn = sale.rules().contains(Sale.Rule.SINGLE_ATTEMPT)
                && transaction.kind() == Transaction.Kind.PAYMENT
                && transaction.stage() == Transaction.Stage.DIRECT;
        return IDS.format(pagesOwn ? sale.number() : transaction.number());
    }

    private static Http.Response unauthorized() {
        return error(401, 1, "Authentication failed");
    }

    private static Http.Response error(int status, int code, String message) {
        return Http.Response.json(status, Json.object("code", code, "message", message));
    }

    @Override
    public List<Notice> notices(PayTabsSettings settings, Sale sale, @Nullable Transaction cause, Instant now) {
        List<Map<String, Object>> shown = cause == null ? List.of() : shown(settings, sale, cause);
        if (shown.isEmpty()) {
            return List.of();
        }
        byte[] body = Json.write(shown.get(shown.size() - 1));
        String signature =
                Signature.hmacOf(Callback.ALGORITHM, settings.serverKeys().get(0), body);
        return List.of(
                new Notice(Map.of("content-type", "application/json", Callback.HEADER, signature), "", body, now));
    }

    @Override
    public String cardToken() {
        return IDS.format(1) + "/" + CARD_TOKEN;
    }

    @Override
    public String chargeId(Sale sale) {
        return id(sale, sale.charge().orElseThrow());
    }
}
