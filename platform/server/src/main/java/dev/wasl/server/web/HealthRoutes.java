package dev.wasl.server.web;

import dev.wasl.core.database.Database;
import io.javalin.config.RoutesConfig;
import java.util.Map;

/** {@code /healthz} says that the process serves; {@code /readyz}, that it can also reach the database. */
public record HealthRoutes(Database database) {
    public void addTo(RoutesConfig routes) {
        routes.get("/healthz", http -> Replies.json(http, 200, Map.of("status", "ok")));
        routes.get("/readyz", http -> {
            database.read(sql -> sql.execute("select 1"));
            Replies.json(http, 200, Map.of("status", "ready"));
        });
    }
}
