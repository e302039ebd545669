package dev.wasl.kashier;

import dev.wasl.spi.Json;
import dev.wasl.spi.Malformed;
import dev.wasl.spi.Money;
import dev.wasl.spi.call.Account;
import dev.wasl.spi.call.Outcome;
import dev.wasl.spi.call.Reports;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The list of transactions has no known filter by date, so it is read from the newest back to the period's start. */
final class KashierReports implements Reports<KashierSettings> {
    @Override
    public Outcome<Page> page(Account<KashierSettings> account, Request request) {
        int number = request.cursor() == null ? 1 : Integer.parseInt(request.cursor());
        String path = "/v2/aggregator/transactions?sortBy=date&sortType=-1&limit=100&page=" + number;
        return Api.client(account)
                .get(path)
                .then(page -> Api.list(page, "body").map(rows -> {
                    boolean more = Api.pages(page) > number && !rows.isEmpty() && !hasPassed(request.from(), rows);
                    return read(rows, more ? Integer.toString(number + 1) : null);
                }));
    }

    private static Page read(List<Json> rows, @Nullable String next) {
        Map<String, Line> lines = new LinkedHashMap<>();
        List<String> askAbout = new ArrayList<>();
        for (Json row : rows) {
            try {
                lines(row).forEach(line -> lines.putIfAbsent(line.kind() + line.id(), line));
            } catch (Malformed unreadable) {
                // An inquiry can stand in for the row only if it names its order.
                askAbout.add(order(row).optionalText().orElseThrow(() -> unreadable));
            }
        }
        return new Page(List.copyOf(lines.values()), next, askAbout);
    }

    /** It trusts the order only where it can see it. */
    private static boolean hasPassed(Instant start, List<Json> rows) {
        List<Instant> times = rows.stream().flatMap(row -> time(row).stream()).toList();
        if (times.isEmpty()) {
            throw new Malformed("no transaction in the list has a date");
        }
        Instant last = times.get(times.size() - 1);
        return last.isBefore(start) && last.isBefore(times.get(0));
    }

    /** A void may be a row of its own, a mark on its payment's row, or both. It has one id, so it counts once. */
    private static List<Line> lines(Json row) {
        if (!row.get("status").is("Approved", "SUCCESS")) {
            return List.of();
        }
        return switch (row.get("type").text()) {
            case "PAYMENT" -> {
                if (row.get("lastStatus").is("AUTHORIZED")) {
                    yield List.of();
                }
                Line payment = line(row, Kind.CHARGE, order(row).text());
                yield isVoided(row) ? List.of(payment, line(row, Kind.REFUND, voidId(row))) : List.of(payment);
            }
            case "VOID" -> List.of(line(row, Kind.REFUND, voidId(row)));
            case "REFUND" ->
                List.of(line(row, Kind.REFUND, row.get("transactionId").text()));
            default -> List.of();
        };
    }

    private static String voidId(Json row) {
        return "void-" + order(row).text();
    }

    private static boolean isVoided(Json row) {
        return row.get("isVoided").is("true")
                || row.get("isCancelled").is("true")
                || row.get("lastStatus").is("VOIDED", "CANCELLED", "REVERSED");
    }

    private static Line line(Json row, Kind kind, String id) {
        return new Line(
                kind,
                id,
                order(row).text(),
                row.get("merchantOrderId").optionalText().stream().toList(),
                Money.ofMajor(row.get("amount").decimal(), row.get("currency").text()),
                null,
                time(row).orElseThrow(() -> new Malformed("a transaction has no date")));
    }

    private static Json order(Json row) {
        return row.first("order.orderId", "orderId", "id");
    }

    private static Optional<Instant> time(Json row) {
        return Optional.ofNullable(row.get("date").instantOrNull());
    }
}
