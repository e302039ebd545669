package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.ArrayList;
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
                .then(Api::page)
                .map(StripeReports::read);
    }

    private static Page read(Json page) {
        List<Line> lines = new ArrayList<>();
        List<String> askAbout = new ArrayList<>();
        for (Json movement : page.get("data").list()) {
            Json source = movement.get("source");
            try {
                String category = movement.get("reporting_category").text();
                Kind kind = KINDS.get(category);
                if (kind != null && !tookNoMoney(kind, source)) {
                    lines.add(line(kind, movement));
                } else if (REVERSALS.contains(category) && source.isObject()) {
                    askAbout.add(Resources.chargeId(source));
                }
            } catch (Malformed unreadable) {
                // An inquiry can stand in for the row only if it names its payment.
                if (!source.isObject()) {
                    throw unreadable;
                }
                askAbout.add(Resources.chargeId(source));
            }
        }
        return new Page(lines, Api.next(page), askAbout);
    }

    private static Line line(Kind kind, Json movement) {
        Json source = movement.get("source");
        String currency = movement.get("currency").text();
        long units = movement.get("fee").isPresent() ? movement.get("fee").integer() : 0;
        Money fee = units > 0 ? Amounts.rounded(units, currency) : null;
        Instant at = Optional.ofNullable(Resources.created(movement))
                .orElseThrow(() -> new Malformed("a balance transaction has no time"));
        Money amount = amountOf(source)
                .orElseGet(() -> Amounts.rounded(Math.abs(movement.get("amount").integer()), currency));
        if (!source.isObject()) {
            String id = source.optionalText().orElseGet(() -> movement.get("id").text());
            return new Line(kind, id, id, List.of(id), amount, fee, at);
        }
        String charge = Resources.chargeId(source);
        String id = kind == Kind.CHARGE ? charge : source.get("id").text();
        return new Line(kind, id, charge, Resources.references(source), amount, fee, at);
    }

    /** Where this cannot be read the settled amount stands in, so that the row is still compared. */
    private static Optional<Money> amountOf(Json source) {
        try {
            return Optional.of(
                    Amounts.read(source, source.get("amount_captured").isPresent() ? "amount_captured" : "amount"));
        } catch (Malformed unreadable) {
            return Optional.empty();
        }
    }

    /** A failed charge or refund keeps its balance transaction, and a later one reverses it. */
    private static boolean tookNoMoney(Kind kind, Json source) {
        return source.get("status").is("failed", "canceled")
                || Releases.isRelease(source)
                || (kind == Kind.CHARGE && source.get("status").is("pending"));
    }
}
