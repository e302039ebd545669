package dev.wasl.testkit;

import static dev.wasl.testkit.Trait.CONFIRMS;
import static dev.wasl.testkit.Trait.DECLARES_FEATURES;
import static dev.wasl.testkit.Trait.NO_NOTICES;
import static dev.wasl.testkit.Trait.NO_REFUND_NOTICES;
import static dev.wasl.testkit.Trait.RESEND_IS_REFUSED;
import static dev.wasl.testkit.Trait.SINGLE_ATTEMPT;
import static dev.wasl.testkit.Trait.TWO_DECIMALS_IN_REFUNDS;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Secret;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import dev.wasl.spi.simulator.Router;
import dev.wasl.spi.simulator.Sale;
import dev.wasl.spi.simulator.Simulator;
import dev.wasl.spi.simulator.Till;
import dev.wasl.spi.simulator.Transaction;
import dev.wasl.testkit.ShapedGateway.Keys;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

record ShapedSimulator(ShapedGateway plugin) implements Simulator<Keys> {
    private static final Secret PASS = new Secret("an-hour-of-access");

    @Override
    public Map<String, Object> settings(String seed) {
        return Map.of("key", "sk_test_" + seed);
    }

    @Override
    public Set<Feature> features() {
        return plugin.has(DECLARES_FEATURES) ? Set.of(Feature.values()) : Set.of();
    }

    @Override
    public Http.Response answer(Keys keys, Till till, Http.Request request) {
        Router router = new Router(request);
        return router.on("POST /form", id -> open(till, router.form()))
                .on(
                        "POST /token",
                        id -> router.hasBearer(keys.key())
                                ? ok(Map.of("pass", PASS.reveal()))
                                : error(401, "wrong key"))
                .require(router.hasBearer(PASS), error(401, "wrong token"))
                .on(
                        "POST /verify",
                        id -> ok(Map.of(
                                "genuine",
                                router.json()
                                        .get("signature")
                                        .is(sign(
                                                keys,
                                                router.json().get("body").text().getBytes(UTF_8))))))
                .on("POST /orders", id -> open(till, router.form()))
                .on("POST /holds", id -> open(till, router.form(), Sale.Rule.HOLD, Sale.Rule.KEEPS_REST))
                .on(
                        "POST /orders/{id}/capture",
                        id -> endHold(
                                till,
                                id,
                                number -> till.capture(
                                        number, router.json().get("amount").integer(), null)))
                .on("POST /orders/{id}/release", id -> endHold(till, id, till::release))
                .on(
                        "GET /orders/{id}",
                        id -> till.find(id).map(sale -> ok(order(sale))).orElse(error(404, "no such order")))
                .on(
                        "POST /orders/{id}/confirm",
                        id -> till.confirm(till.find(id).orElseThrow().number(), null)
                                                .isEmpty()
                                        && plugin.has(RESEND_IS_REFUSED)
                                ? error(422, "already confirmed")
                                : ok(order(till.find(id).orElseThrow())))
                .on(
                        "POST /orders/{id}/refunds",
                        id -> refund(till, till.find(id).orElseThrow(), router.json()))
                .answer();
    }

    @Override
    public List<Notice> notices(Keys keys, Sale sale, Transaction cause, Instant now) {
        boolean silent = plugin.has(NO_NOTICES)
                || (plugin.has(NO_REFUND_NOTICES) && cause != null && cause.kind() == Transaction.Kind.REFUND);
        return silent ? List.of() : List.of(notice(keys, Json.write(order(sale))));
    }

    @Override
    public String chargeId(Sale sale) {
        return Long.toString(sale.number());
    }

    static Notice notice(Keys keys, byte[] body) {
        return new Notice(Map.of("signature", sign(keys, body)), "", body, SimulatedGateway.NOW);
    }

    private Http.Response endHold(Till till, String id, Function<Long, Optional<Transaction>> end) {
        return end.apply(till.find(id).orElseThrow().number())
                .map(ended -> ok(order(till.find(id).orElseThrow())))
                .orElse(error(422, "not held"));
    }

    private Http.Response open(Till till, Map<String, String> form, Sale.Rule... asked) {
        Set<Sale.Rule> rules = new HashSet<>(List.of(asked));
        if (plugin.has(CONFIRMS)) {
            rules.add(Sale.Rule.NEEDS_CONFIRMATION);
        }
        if (plugin.has(SINGLE_ATTEMPT)) {
            rules.add(Sale.Rule.SINGLE_ATTEMPT);
        }
        Money amount = plugin.money(new BigDecimal(form.get("amount")), form.get("currency"), null);
        Sale sale = till.open(form.get("reference"), amount, till.now().plusSeconds(3600), null, Map.of(), rules)
                .orElseThrow();
        return ok(Map.of("id", sale.number(), "url", till.page(sale)));
    }

    private Http.Response refund(Till till, Sale sale, Json request) {
        Money amount = plugin.money(
                request.get("amount").decimal(), sale.amount().currency().toString(), TWO_DECIMALS_IN_REFUNDS);
        return till.refund(sale.number(), amount.minor(), null)
                .map(refund -> ok(refund(refund)))
                .orElse(error(400, "too much"));
    }

    private Map<String, Object> order(Sale sale) {
        return Json.object(
                "id",
                sale.number(),
                "reference",
                sale.reference(),
                "status",
                status(sale),
                "amount",
                plugin.write(sale.charge().map(Transaction::amount).orElse(sale.amount()), null),
                "hold",
                sale.authorization()
                        .filter(any -> sale.rules().contains(Sale.Rule.HOLD))
                        .map(any -> Map.of(
                                "amount",
                                plugin.write(sale.amount(), null),
                                "open",
                                sale.hold().isPresent()))
                        .orElse(null),
                "currency",
                sale.amount().currency(),
                "card",
                Map.of("vault_id", CARD_TOKEN),
                "payer_token",
                "not-declared-by-the-author",
                "caller",
                PASS.reveal(),
                "refunds",
                sale.transactions().stream()
                        .filter(each -> each.kind() == Transaction.Kind.REFUND)
                        .map(this::refund)
                        .toList());
    }

    private Map<String, Object> refund(Transaction refund) {
        return Json.object(
                "id", refund.number(), "status", refund.status(), "amount", plugin.write(refund.amount(), null));
    }

    private static String status(Sale sale) {
        if (sale.status() != Sale.Status.OPEN) {
            return sale.charge().isPresent() ? "CAPTURED" : sale.finalDecline().isPresent() ? "REJECTED" : "CLOSED";
        }
        return sale.transactions().stream()
                .reduce((earlier, later) -> later)
                .map(last -> {
                    boolean failed = last.status() == Transaction.Status.FAILED;
                    return switch (last.stage()) {
                        case APPROVED -> failed ? "OPEN" : "APPROVED";
                        case AUTHORIZED -> failed ? "DECLINED" : "AUTHORIZED";
                        case DIRECT, CONFIRMED -> failed ? "DECLINED" : "PENDING";
                    };
                })
                .orElse("OPEN");
    }

    private static String sign(Keys keys, byte[] body) {
        return Signature.hmacOf("HmacSHA256", keys.key(), body);
    }

    private static Http.Response ok(Object body) {
        return Http.Response.json(200, body);
    }

    private static Http.Response error(int status, String message) {
        return Http.Response.json(status, Map.of("error", message));
    }
}
