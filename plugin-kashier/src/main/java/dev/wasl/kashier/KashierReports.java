package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The list of transactions has no known filter by date, so it is read from the newest back to the period's start. */
final class KashierReports implements Reports<KashierSettings> {
    private static final Map<String, Kind> KINDS =
            Map.of("PAYMENT", Kind.CHARGE, "REFUND", Kind.REFUND, "VOID", Kind.REFUND);

    @Override
    public Outcome<Page> page(Account<KashierSettings> account, Request request) {
        int number = request.cursor() == null ? 1 : Integer.parseInt(request.cursor());
        String path = "/v2/aggregator/transactions?sortBy=date&sortType=-1&limit=100&page=" + number;
        return Api.outcome(new Api(account).get(path)).map(page -> {
            if (!page.get("body").isPresent()) {
                throw new Malformed("the list of transactions has no body");
            }
            List<Json> rows = page.get("body").list();
            boolean more = Api.pages(page) > number && !rows.isEmpty() && !hasPassed(request.from(), rows);
            List<Line> lines = rows.stream().flatMap(KashierReports::line).toList();
            return new Page(lines, more ? Integer.toString(number + 1) : null);
        });
    }

    /** It trusts the order only where it can see it. */
    private static boolean hasPassed(Instant start, List<Json> rows) {
        Instant last = time(rows.get(rows.size() - 1));
        return last.isBefore(start) && last.isBefore(time(rows.get(0)));
    }

    private static Stream<Line> line(Json row) {
        Kind kind = KINDS.get(row.get("type").text());
        if (kind == null || !row.get("status").is("Approved", "SUCCESS")) {
            return Stream.empty();
        }
        String charge = row.first("order.orderId", "orderId", "id").text();
        return Stream.of(new Line(
                kind,
                kind == Kind.CHARGE ? charge : row.get("transactionId").text(),
                charge,
                row.get("merchantOrderId").optionalText().stream().toList(),
                Money.ofMajor(row.get("amount").decimal(), row.get("currency").text()),
                null,
                time(row)));
    }

    private static Instant time(Json row) {
        return Instant.parse(row.get("date").text());
    }
}
