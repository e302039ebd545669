package dev.wasl.server.monitoring;

import dev.wasl.server.web.Replies;
import dev.wasl.server.web.SingleFlight;
import io.javalin.config.RoutesConfig;
import java.time.Duration;
import java.util.Map;

/** {@code /healthz} says that the process serves; {@code /readyz}, that it can also commit. */
public record HealthRoutes(Runnable checkWritable) {
    public void addTo(RoutesConfig routes) {
        SingleFlight readiness = new SingleFlight(checkWritable, Duration.ofSeconds(1));
        routes.get("/healthz", http -> Replies.json(http, 200, Map.of("status", "ok")));
        routes.get(
                "/readyz",
                http -> http.future(() ->
                        readiness.run().thenRun(() -> Replies.json(http, 200, Map.of("status", "ready")))));
    }
}
