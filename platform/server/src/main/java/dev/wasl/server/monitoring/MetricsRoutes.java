package dev.wasl.server.monitoring;

import dev.wasl.core.support.Hashes;
import dev.wasl.server.deployment.Deployment;
import dev.wasl.server.web.Bearer;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code /metrics}, for whoever has the {@code metrics_token}. */
public final class MetricsRoutes {
    private final PrometheusRegistry registry;
    private final Supplier<Deployment> deployment;
    private final Gauges.Sources sources;
    private @Nullable Gauges gauges;

    public MetricsRoutes(PrometheusRegistry registry, Gauges.Sources sources, Supplier<Deployment> deployment) {
        this.registry = registry;
        this.deployment = deployment;
        this.sources = sources;
    }

    public void addTo(RoutesConfig routes) {
        routes.get("/metrics", http -> {
            authenticate(http);
            http.header("Cache-Control", "no-store")
                    .contentType(PrometheusTextFormatWriter.CONTENT_TYPE)
                    .result(scrape());
        });
    }

    private void authenticate(Context http) {
        Optional<String> expected =
                deployment.get().config().metricsToken().map(token -> Hashes.fingerprint(token.reveal()));
        if (expected.isEmpty() || !expected.equals(Bearer.of(http).map(Hashes::fingerprint))) {
            throw Bearer.challenge(http, "send the configuration's metrics_token as Authorization: Bearer <token>");
        }
    }

    private synchronized Gauges gauges() {
        if (gauges == null) {
            // Not before the first scrape, since the JVM's management beans are slow to load.
            JvmMetrics.builder().register(registry);
            gauges = new Gauges(sources, registry);
        }
        return gauges;
    }

    private byte[] scrape() throws IOException {
        gauges().refresh();
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        PrometheusTextFormatWriter.create().write(text, registry.scrape());
        return text.toByteArray();
    }
}
