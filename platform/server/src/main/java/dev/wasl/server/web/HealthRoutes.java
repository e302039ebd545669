package dev.wasl.server.web;

import dev.wasl.core.database.Database;
import io.javalin.config.RoutesConfig;
import java.time.Duration;
import java.util.Map;

/** {@code /healthz} says that the process serves; {@code /readyz}, that it can also commit. */
public record HealthRoutes(Database database) {
    public void addTo(RoutesConfig routes) {
        SingleFlight readiness = new SingleFlight(database::checkWritable, Duration.ofSeconds(1));
        routes.get("/healthz", http -> Replies.json(http, 200, Map.of("status", "ok")));
        routes.get(
                "/readyz",
                http -> http.future(() ->
                        readiness.run().thenRun(() -> Replies.json(http, 200, Map.of("status", "ready")))));
    }
}
