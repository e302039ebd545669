package dev.wasl.bench.load;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * What came of sending some requests.
 *
 * @param statuses how often each HTTP status came; 0 stands for a broken connection
 * @param began on the scale of {@link System#nanoTime}
 * @param latencies in nanoseconds
 */
public record Round(Map<Integer, Long> statuses, long began, long nanos, Histogram latencies) {
    public static Round sum(List<Round> rounds) {
        Map<Integer, Long> statuses = new TreeMap<>();
        Histogram latencies = new Histogram(3);
        for (Round round : rounds) {
            round.statuses.forEach((status, count) -> statuses.merge(status, count, Long::sum));
            latencies.add(round.latencies);
        }
        return new Round(
                statuses,
                rounds.get(0).began,
                rounds.stream().mapToLong(Round::nanos).sum(),
                latencies);
    }

    public long acknowledged() {
        return statuses.entrySet().stream()
                .filter(entry -> entry.getKey() / 100 == 2)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    public long failed() {
        return latencies.getTotalCount() - acknowledged();
    }

    public Round requireNoFailure() {
        if (failed() > 0) {
            throw new IllegalStateException("some requests failed; the statuses were " + statuses);
        }
        return this;
    }

    /** Acknowledged requests a second. */
    public double rate() {
        return acknowledged() * 1e9 / nanos;
    }

    public double millisAt(double percentile) {
        return latencies.getValueAtPercentile(percentile) / 1e6;
    }

    /** The same round, counted as lasting until now. */
    public Round untilNow() {
        return new Round(statuses, began, System.nanoTime() - began, latencies);
    }

    public String latency() {
        return String.format(Locale.ROOT, "p50 %.2f ms, p99 %.2f ms", millisAt(50), millisAt(99));
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,.0f/s, %s", rate(), latency());
    }
}
