package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Lists balance transactions. Their own amounts are in the settlement currency, so a line takes its source's. */
final class StripeReports implements Reports<StripeSettings> {
    private static final Map<String, Kind> KINDS =
            Map.of("charge", Kind.CHARGE, "refund", Kind.REFUND, "dispute", Kind.CHARGEBACK);
    private static final List<String> REVERSALS = List.of("refund_failure", "dispute_reversal");

    @Override
    public Outcome<Page> page(Account<StripeSettings> account, Request request) {
        Map<String, Object> query = Json.object(
                "created[gte]", request.from().getEpochSecond(),
                "created[lt]", request.to().getEpochSecond(),
                "limit", 100,
                "starting_after", request.cursor());
        return Api.outcome(new Api(account).get("/v1/balance_transactions", query, "data.source"))
                .map(page -> new Page(
                        page.get("data").list().stream()
                                .flatMap(movement -> line(movement).stream())
                                .toList(),
                        Api.next(page),
                        page.get("data").list().stream()
                                .filter(movement -> REVERSALS.contains(movement.get("reporting_category")
                                                .text())
                                        && movement.get("source").isObject())
                                .map(movement -> Resources.chargeId(movement.get("source")))
                                .toList()));
    }

    private static Optional<Line> line(Json movement) {
        Kind kind = KINDS.get(movement.get("reporting_category").text());
        Json source = movement.get("source");
        if (kind == null || tookNoMoney(kind, source)) {
            return Optional.empty();
        }
        String currency = movement.get("currency").text();
        long units = movement.get("fee").isPresent() ? movement.get("fee").integer() : 0;
        Money fee = units > 0 ? Amounts.rounded(units, currency) : null;
        Instant at = Optional.ofNullable(Resources.created(movement))
                .orElseThrow(() -> new Malformed("a balance transaction has no time"));
        if (!source.isObject()) {
            String id = source.optionalText().orElseGet(() -> movement.get("id").text());
            Money settled = Amounts.rounded(Math.abs(movement.get("amount").integer()), currency);
            return Optional.of(new Line(kind, id, id, List.of(id), settled, fee, at));
        }
        String charge = Resources.chargeId(source);
        String id = kind == Kind.CHARGE ? charge : source.get("id").text();
        Money amount = Amounts.read(source, source.get("amount_captured").isPresent() ? "amount_captured" : "amount");
        return Optional.of(new Line(kind, id, charge, Resources.references(source), amount, fee, at));
    }

    /** A failed charge or refund keeps its balance transaction, and a later one reverses it. */
    private static boolean tookNoMoney(Kind kind, Json source) {
        return source.get("status").is("failed", "canceled")
                || (kind == Kind.CHARGE && source.get("status").is("pending"));
    }
}
