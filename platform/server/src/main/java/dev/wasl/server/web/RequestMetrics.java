package dev.wasl.server.web;

import io.javalin.http.Context;
import io.javalin.router.Endpoint;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.core.metrics.Histogram;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.util.Set;

/** Counts and times requests. A label is a route as it was declared, never a path as it was asked for. */
public final class RequestMetrics {
    private static final Set<String> METHODS = Set.of("GET", "POST");

    private final Histogram durations = Histogram.builder()
            .name("wasl_http_request_duration_seconds")
            .help("From a request's whole arrival to its answer.")
            .labelNames("method", "route", "status")
            .classicOnly()
            .classicUpperBounds(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30)
            .withoutExemplars()
            .build();
    private final Counter refusals = Counter.builder()
            .name("wasl_http_refused_total")
            .help("Requests refused before they reached a route.")
            .labelNames("status")
            .withoutExemplars()
            .build();

    public void registerIn(PrometheusRegistry registry) {
        registry.register(durations);
        registry.register(refusals);
    }

    void record(Context http, float millis) {
        Endpoint route = http.endpoints().lastHttpEndpoint();
        record(http.req().getMethod(), route == null ? "none" : route.path, http.statusCode(), (long) (millis * 1e6));
    }

    public void record(String method, String route, int status, long nanos) {
        String label = METHODS.contains(method) && !route.equals("none") ? method : "any";
        durations.labelValues(label, route, Integer.toString(status)).observe(nanos / 1e9);
    }

    void refused(int status) {
        refusals.labelValues(Integer.toString(status)).inc();
    }
}
