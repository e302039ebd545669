package dev.wasl.stripe;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import dev.wasl.spi.simulator.Transaction.Kind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists balance transactions. Their own amounts are in the settlement currency, so a line takes its source's. */
final class StripeReports implements Reports<StripeSettings> {
    private static final Map<String, Kind> KINDS =
            Map.of("charge", Kind.CHARGE, "refund", Kind.REFUND, "dispute", Kind.CHARGEBACK);
    private static final Map<String, Kind> OF_THE_ACCOUNT = Map.of(
            "fee",
            Kind.FEE,
            "tax",
            Kind.FEE,
            "network_cost",
            Kind.FEE,
            "payout",
            Kind.PAYOUT,
            "payout_reversal",
            Kind.PAYOUT_FAILURE);
    private static final List<String> REVERSALS = List.of("refund_failure", "dispute_reversal");
    /** Not a charge's failure: the fee that it gives back was never booked. */
    private static final List<String> MAY_RETURN_A_FEE = List.of("refund", "dispute", "partial_capture_reversal");

    @Override
    public Outcome<Page> page(Account<StripeSettings> account, Request request) {
        return movements(account, request).map(StripeReports::read);
    }

    /** Stripe refuses this for a manual payout, which is made of no particular movements. */
    @Override
    public Outcome<Page> payout(Account<StripeSettings> account, String payout, @Nullable String cursor) {
        return movements(account, Json.object("payout", payout, "limit", 100, "starting_after", cursor))
                .map(StripeReports::read);
    }

    static Outcome<Json> movements(Account<StripeSettings> account, Request request) {
        Map<String, Object> query = Json.object(
                "created[gte]", request.from().getEpochSecond(),
                "created[lt]", request.to().getEpochSecond(),
                "limit", 100,
                "starting_after", request.cursor());
        return movements(account, query);
    }

    private static Outcome<Json> movements(Account<StripeSettings> account, Map<String, Object> query) {
        return Api.outcome(new Api(account).get("/v1/balance_transactions", query, "data.source"))
                .then(Api::page);
    }

    private static Page read(Json page) {
        List<Line> lines = new ArrayList<>();
        List<String> askAbout = new ArrayList<>();
        for (Json movement : page.get("data").list()) {
            Json source = movement.get("source");
            Kind ofAccount = OF_THE_ACCOUNT.get(
                    movement.get("reporting_category").optionalText().orElse(""));
            if (ofAccount != null) {
                accountLine(ofAccount, movement).ifPresent(lines::add);
                continue;
            }
            try {
                String category = movement.get("reporting_category").text();
                Kind kind = KINDS.get(category);
                if (kind != null && !tookNoMoney(kind, source)) {
                    lines.add(line(kind, movement));
                } else if (REVERSALS.contains(category) && source.isObject()) {
                    askAbout.add(Resources.chargeId(source));
                }
                long fee = fee(movement);
                if (REVERSALS.contains(category) ? fee != 0 : fee < 0 && MAY_RETURN_A_FEE.contains(category)) {
                    lines.add(feeLine(movement));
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
        Money amount = amountOf(source).orElseGet(() -> settled(movement));
        if (!source.isObject()) {
            String id = source.optionalText().orElseGet(() -> movement.get("id").text());
            return line(kind, id, id, List.of(id), amount, movement);
        }
        String charge = Resources.chargeId(source);
        String id = kind == Kind.CHARGE ? charge : source.get("id").text();
        return line(kind, id, charge, Resources.references(source), amount, movement);
    }

    /** Empty for a payout that takes money from the bank to cover a negative balance. */
    private static Optional<Line> accountLine(Kind kind, Json movement) {
        long units = movement.get("amount").integer();
        if (units == 0 || (kind != Kind.FEE && (units > 0) == (kind == Kind.PAYOUT))) {
            return Optional.empty();
        }
        String id = Resources.id(movement.get("source"))
                .filter(payout -> kind != Kind.FEE)
                .orElseGet(() -> movement.get("id").text());
        return Optional.of(line(
                kind == Kind.FEE && units > 0 ? Kind.FEE_REFUND : kind,
                id,
                id,
                List.of(),
                settled(movement),
                movement));
    }

    /** A fee that was given back, or taken again by a reversal. It has the id that it has in Stripe's exports. */
    private static Line feeLine(Json movement) {
        String id = movement.get("id").text();
        String currency = movement.get("currency").text();
        long fee = fee(movement);
        long tax = tax(movement);
        return new Line(
                fee < 0 ? Kind.FEE_REFUND : Kind.FEE,
                id,
                id,
                List.of(),
                Amounts.rounded(Math.abs(fee - tax), currency),
                null,
                time(movement),
                tax == 0 ? null : Amounts.rounded(Math.abs(tax), currency),
                null,
                null);
    }

    private static Line line(
            Kind kind, String id, String charge, List<String> references, Money amount, Json movement) {
        String currency = movement.get("currency").text();
        long kept = fee(movement);
        long tax = tax(movement);
        boolean converted = !currency.equalsIgnoreCase(amount.currency().getCurrencyCode());
        return new Line(
                kind,
                id,
                charge,
                references,
                amount,
                kept > 0 ? Amounts.rounded(kept - tax, currency) : null,
                time(movement),
                kept > 0 && tax > 0 ? Amounts.rounded(tax, currency) : null,
                converted && movement.get("amount").isPresent() ? settled(movement) : null,
                null);
    }

    /** With its tax. */
    private static long fee(Json movement) {
        return movement.get("fee").isPresent() ? movement.get("fee").integer() : 0;
    }

    private static long tax(Json movement) {
        return movement.get("fee_details").list().stream()
                .filter(part -> part.get("type").is("tax"))
                .mapToLong(part -> part.get("amount").integer())
                .sum();
    }

    private static Instant time(Json movement) {
        return Optional.ofNullable(Resources.created(movement))
                .orElseThrow(() -> new Malformed("a balance transaction has no time"));
    }

    private static Money settled(Json movement) {
        return Amounts.rounded(
                Math.abs(movement.get("amount").integer()),
                movement.get("currency").text());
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
