package dev.wasl.server.monitoring;

import com.zaxxer.hikari.HikariPoolMXBean;
import dev.wasl.core.cases.Cases;
import dev.wasl.core.domain.Case;
import dev.wasl.core.merchants.Environment;
import dev.wasl.core.store.Backlogs;
import dev.wasl.core.store.Lane;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.web.SingleFlight;
import io.prometheus.metrics.core.metrics.Gauge;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.IntSupplier;

/** What is read at each scrape. It counts only open cases and due jobs, so history does not slow it. */
public final class Gauges {
    public record Sources(
            Cases cases, Backlogs backlogs, Environment environment, HikariPoolMXBean pool, IntSupplier faults) {}

    private final Sources sources;
    private final SingleFlight databaseRead = new SingleFlight(this::readDatabase, Duration.ZERO);
    private final Gauge up;
    private final Gauge faults;
    private final Gauge connections;
    private final Gauge openCases;
    private final Gauge depth;
    private final Gauge age;

    Gauges(Sources sources, PrometheusRegistry registry) {
        this.sources = sources;
        faults = gauge("wasl_configuration_faults", "Mistakes that hold back an edit, or a part of a merchant.")
                .register(registry);
        up = gauge("wasl_database_up", "1 if the database answered this scrape.")
                .register(registry);
        connections = gauge(
                        "wasl_database_connections",
                        "The pool's connections, and the threads waiting for one.",
                        "state")
                .register(registry);
        openCases = gauge("wasl_cases_open", "Cases that wait for a person.", "kind")
                .register(registry);
        depth = gauge("wasl_lane_depth", "Jobs that are due and not yet running.", "lane")
                .register(registry);
        age = gauge("wasl_lane_age_seconds", "How long the oldest of them has been due.", "lane")
                .register(registry);
    }

    void refresh() {
        faults.set(sources.faults().getAsInt());
        connections.labelValues("active").set(sources.pool().getActiveConnections());
        connections.labelValues("idle").set(sources.pool().getIdleConnections());
        connections.labelValues("waiting").set(sources.pool().getThreadsAwaitingConnection());
        try {
            databaseRead.run().join();
            up.set(1);
        } catch (CompletionException e) {
            List.of(openCases, depth, age).forEach(Gauge::clear);
            up.set(0);
        }
    }

    private void readDatabase() {
        readCases();
        readLanes();
    }

    private void readCases() {
        Map<String, Integer> open = sources.cases().openByKind();
        for (Case.Kind kind : Case.Kind.values()) {
            openCases.labelValues(EnumNames.of(kind)).set(open.getOrDefault(EnumNames.of(kind), 0));
        }
    }

    private void readLanes() {
        List<Backlogs.Depth> lanes = sources.backlogs()
                .depths(lane -> !lane.isPaused(sources.environment().merchants().get()));
        Instant now = sources.environment().now();
        for (Lane.Kind kind : Lane.Kind.values()) {
            List<Backlogs.Depth> same =
                    lanes.stream().filter(each -> each.lane().kind() == kind).toList();
            Instant oldest = same.stream()
                    .map(Backlogs.Depth::oldest)
                    .min(Comparator.naturalOrder())
                    .orElse(now);
            depth.labelValues(EnumNames.of(kind))
                    .set(same.stream().mapToInt(Backlogs.Depth::waiting).sum());
            age.labelValues(EnumNames.of(kind))
                    .set(Duration.between(oldest, now).toMillis() / 1000.0);
        }
    }

    private static Gauge.Builder gauge(String name, String help, String... labels) {
        return Gauge.builder().name(name).help(help).labelNames(labels).withoutExemplars();
    }
}
