package dev.wasl.paymob;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The transaction list. It has no filter by date, and holds every integration of the Paymob account. */
final class PaymobReports implements Reports<PaymobSettings> {
    @Override
    public Outcome<Page> page(Account<PaymobSettings> account, Request request) {
        PaymobSettings settings = account.settings();
        String page = requireNonNullElse(request.cursor(), "1");
        return new TransactionApi(account).list("page", page).map(listing -> {
            List<Instant> times = listing.rows().stream()
                    .flatMap(row -> row.createdAt(settings.region()).stream())
                    .toList();
            List<Line> lines = new ArrayList<>();
            // A row whose time cannot be read takes that of the row before it, so that some day's run compares it.
            Instant at = times.isEmpty()
                    ? request.from()
                            .plus(Duration.between(request.from(), request.to()).dividedBy(2))
                    : times.get(0);
            for (PaymobTransaction row : listing.rows()) {
                at = row.createdAt(settings.region()).orElse(at);
                lines.addAll(linesOrPlaceholder(row, settings, at));
            }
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

    /** A row that cannot be read becomes a line of no money, which differs from the books and so is asked about. */
    private static List<Line> linesOrPlaceholder(PaymobTransaction row, PaymobSettings settings, Instant at) {
        try {
            return settings.method(row.json().get("integration_id").text()).isPresent()
                            && !row.contradictsMode(settings)
                    ? lines(row, at)
                    : List.of();
        } catch (Malformed odd) {
            Json order = row.json().get("order.id");
            List<String> references = order.isValue() ? List.of(order.text()) : List.of();
            String id = row.json().get("id").isValue() ? row.id() : "unreadable-" + at;
            return List.of(
                    new Line(Kind.CHARGE, id, id, references, Money.of(0, settings.region().currency), null, at));
        }
    }

    /** A void is read from the charge that it undid: its own row looks the same when it only released a hold. */
    private static List<Line> lines(PaymobTransaction row, Instant at) {
        if (row.isCharge()) {
            Line charge = line(Kind.CHARGE, row.id(), row.id(), row, at);
            return row.is("is_voided")
                    ? List.of(charge, line(Kind.REFUND, row.id() + "-void", row.id(), row, at))
                    : List.of(charge);
        }
        return row.succeeded() && row.isReversal() && !row.is("is_void")
                ? List.of(line(
                        Kind.REFUND,
                        row.id(),
                        row.json().get("parent_transaction").text(),
                        row,
                        at))
                : List.of();
    }

    private static Line line(Kind kind, String id, String charge, PaymobTransaction row, Instant at) {
        return new Line(kind, id, charge, row.references(), row.amount(), null, at);
    }
}
