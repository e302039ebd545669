package dev.wasl.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wasl.bench.lab.Await;
import dev.wasl.bench.load.Round;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** When each order's {@code payment.paid} first reached the endpoint, on the scale of {@link System#nanoTime}. */
final class PaidEvents {
    private static final Pattern PAID_ORDER = Pattern.compile("\"type\":\"payment\\.paid\".*?\"order\":\"([^\"]+)");

    private final Map<String, Long> arrivals = new ConcurrentHashMap<>();

    void receive(byte[] event) {
        Matcher paid = PAID_ORDER.matcher(new String(event, UTF_8));
        if (paid.find()) {
            arrivals.putIfAbsent(paid.group(1), System.nanoTime());
        }
    }

    long timeOf(String order) {
        return requireNonNull(arrivals.get(order));
    }

    int count() {
        return arrivals.size();
    }

    long countBetween(long from, long to) {
        return arrivals.values().stream()
                .filter(time -> time - from >= 0 && time - to < 0)
                .count();
    }

    /** The round, counted as lasting until this many have come in all, so that no backlog is left out of its rate. */
    Round await(Round sent, int total) {
        sent.requireNoFailure();
        Await.until("every event has arrived", () -> count() >= total);
        return sent.untilNow();
    }
}
