package dev.wasl.paymob;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Malformed;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The transaction list. It has no filter by date, and holds every integration of the Paymob account. */
final class PaymobReports implements Reports<PaymobSettings> {
    @Override
    public Outcome<Page> page(Account<PaymobSettings> account, Request request) {
        PaymobSettings settings = account.settings();
        String page = requireNonNullElse(request.cursor(), "1");
        return new TransactionApi(account).list("page", page).map(listing -> {
            List<Line> lines = listing.rows().stream()
                    .filter(row ->
                            settings.method(row.text("integration_id")).isPresent() && !row.contradictsMode(settings))
                    .flatMap(row -> lines(row, settings.region()))
                    .toList();
            List<Instant> times = listing.rows().stream()
                    .flatMap(row -> row.createdAt(settings.region()).stream())
                    .toList();
            boolean last = !listing.hasMore() || listing.rows().isEmpty() || hasPassed(request.from(), times);
            return new Page(lines, last ? null : Long.toString(Long.parseLong(page) + 1));
        });
    }

    /** The list's order is not documented, so paging stops early only on a page that shows it to be newest first. */
    private static boolean hasPassed(Instant from, List<Instant> times) {
        List<Instant> distinct = times.stream().distinct().toList();
        return distinct.size() > 1
                && distinct.equals(
                        distinct.stream().sorted(Comparator.reverseOrder()).toList())
                && distinct.get(0).isBefore(from);
    }

    /** A void is read from the charge that it undid: its own row looks the same when it only released a hold. */
    private static Stream<Line> lines(PaymobTransaction row, Region region) {
        if (row.isCharge()) {
            Line charge = line(Kind.CHARGE, row.id(), row.id(), row, region);
            return row.is("is_voided")
                    ? Stream.of(charge, line(Kind.REFUND, row.id() + "-void", row.id(), row, region))
                    : Stream.of(charge);
        }
        return row.succeeded() && row.isReversal() && !row.is("is_void")
                ? Stream.of(line(
                        Kind.REFUND,
                        row.id(),
                        row.json().get("parent_transaction").text(),
                        row,
                        region))
                : Stream.empty();
    }

    private static Line line(Kind kind, String id, String charge, PaymobTransaction row, Region region) {
        Instant at = row.createdAt(region)
                .orElseThrow(() -> new Malformed("transaction " + row.id() + " has no readable created_at"));
        return new Line(kind, id, charge, row.references(), row.amount(), null, at);
    }
}
