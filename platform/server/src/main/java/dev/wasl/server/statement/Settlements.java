package dev.wasl.server.statement;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.core.reconciliation.FileProblem;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.Currency;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The payouts of a settlement file. Each is the sum of its rows, unless it has a row of its own. */
final class Settlements {
    private static final int MAX_PAYOUTS = 10_000;

    private record Sum(long minor, Currency currency, Instant at) {}

    private final Map<String, Sum> sums = new LinkedHashMap<>();
    private final Set<String> listed = new HashSet<>();

    /** What a line adds to the gateway's balance, in minor units of the currency that it settles in. */
    static long netOf(Reports.Line line) {
        long amount = requireNonNullElse(line.settled(), line.amount()).minor();
        long kept = Stream.of(line.fee(), line.tax())
                .filter(Objects::nonNull)
                .mapToLong(Money::minor)
                .sum();
        return (line.kind().isIncoming() ? amount : -amount) - line.kind().feeSign() * kept;
    }

    /** Returns the payout's sum so far. */
    long add(String payout, long minor, Currency currency, Instant at) {
        Sum before = sums.getOrDefault(payout, new Sum(0, currency, at));
        long sum = before.minor() + minor;
        if (!before.currency().equals(currency) || Math.abs(sum) > Money.MAX) {
            throw new Cell.Unreadable(
                    "payout_sum", "is a payout whose rows have two currencies, or add up to too much");
        }
        sums.put(payout, new Sum(sum, currency, before.at()));
        requireFew();
        return sum;
    }

    void listed(String payout) {
        listed.add(payout);
        requireFew();
    }

    /** One that comes to nothing or less sent no money to the bank. */
    Stream<Reports.Line> payouts() {
        return sums.entrySet().stream()
                .filter(each -> each.getValue().minor() > 0 && !listed.contains(each.getKey()))
                .map(each -> Reports.Line.ofAccount(
                        Reports.Kind.PAYOUT,
                        each.getKey(),
                        new Money(each.getValue().minor(), each.getValue().currency()),
                        each.getValue().at()));
    }

    private void requireFew() {
        if (Math.max(sums.size(), listed.size()) > MAX_PAYOUTS) {
            throw FileProblem.of("too_many_payouts", MAX_PAYOUTS).refusal("has more than " + MAX_PAYOUTS + " payouts");
        }
    }
}
