package dev.wasl.core.store;

import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.Event;
import dev.wasl.core.support.EnumNames;
import dev.wasl.spi.call.Outcome;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;

/** This host's counters. Every label is a constant or a loaded plugin's id, so no request can add a series. */
public final class Meters {
    private final PrometheusRegistry registry = new PrometheusRegistry();
    private final Counter cases = counter("wasl_cases_opened_total", "Cases opened.", "kind");
    private final Counter notices = counter("wasl_notices_total", "Notices answered.", "provider", "result");
    private final Counter calls =
            counter("wasl_gateway_calls_total", "Calls to gateways.", "provider", "call", "outcome");
    private final Counter deliveries =
            counter("wasl_deliveries_total", "Attempts to send an event to an endpoint.", "outcome");

    public Meters() {
        // A series that first appears at 1 shows no increase, and its alert would miss the first case.
        for (Case.Kind kind : Case.Kind.values()) {
            cases.initLabelValues(EnumNames.of(kind));
        }
    }

    public PrometheusRegistry registry() {
        return registry;
    }

    public void committed(Commit commit) {
        for (StoredEvent recorded : commit.events()) {
            if (recorded.event() instanceof Event.CaseOpened opened) {
                cases.labelValues(EnumNames.of(opened.supportCase().kind())).inc();
            }
        }
    }

    public void notice(String provider, String result) {
        notices.labelValues(provider, result).inc();
    }

    public void called(String provider, String call, Outcome<?> outcome) {
        String ending = outcome instanceof Outcome.Done
                ? "done"
                : outcome instanceof Outcome.Refused
                        ? "refused"
                        : outcome instanceof Outcome.TryLater ? "try_later" : "unknown";
        calls.labelValues(provider, call, ending).inc();
    }

    public void delivery(String outcome) {
        deliveries.labelValues(outcome).inc();
    }

    private Counter counter(String name, String help, String... labels) {
        return Counter.builder()
                .name(name)
                .help(help)
                .labelNames(labels)
                .withoutExemplars()
                .register(registry);
    }
}
