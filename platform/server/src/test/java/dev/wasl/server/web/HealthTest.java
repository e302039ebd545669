package dev.wasl.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class HealthTest {
    private DatabaseLink link;
    private Rig rig;

    @BeforeAll
    void start() throws IOException {
        link = new DatabaseLink(TestDatabase.fresh());
        rig = new Rig(link.address(), Map.of("metrics_token", "metrics-token"));
    }

    @AfterAll
    void stop() throws IOException {
        rig.close();
        link.close();
    }

    /** The time limit is under the 30 s after which the driver would give up by itself. */
    @Test
    @Timeout(25)
    void aPausedDatabaseHangsNeitherProbesNorScrapes() {
        untilReadinessIs(200);
        link.pause();
        try {
            untilReadinessIs(503);
            assertThat(AtOnce.run(16, i -> get(i % 2 == 0 ? "/readyz" : "/metrics")))
                    .allMatch(reply -> reply.response().headers().containsKey("retry-after")
                            || reply.response().text().contains("wasl_database_up 0"));
            assertThat(get("/healthz").status()).isEqualTo(200);
        } finally {
            link.restore();
        }
        untilReadinessIs(200);
    }

    @Test
    void aDatabaseThatOnlyReadsIsNotReadyUntilItWritesAgain() throws SQLException {
        try (Connection admin =
                        rig.host().installation().connections().longRunning().getConnection();
                Statement sql = admin.createStatement()) {
            String alter = "alter database \"" + admin.getCatalog() + "\" set default_transaction_read_only = ";
            sql.execute(alter + "on");
            rig.host().installation().connections().pool().getHikariPoolMXBean().softEvictConnections();
            untilReadinessIs(503);

            sql.execute(alter + "off");
            untilReadinessIs(200);
        }
    }

    @Test
    void manyProbesCostOneCheck() {
        AtomicInteger checks = new AtomicInteger();
        CompletableFuture<Integer> answer = new CompletableFuture<>();
        SingleFlight flight = new SingleFlight(() -> checks.addAndGet(answer.join()), Duration.ofHours(1));
        CompletableFuture<?> together = CompletableFuture.allOf(flight.run(), flight.run());

        answer.complete(1);
        together.join();
        flight.run().join();

        assertThat(checks).hasValue(1);
    }

    private void untilReadinessIs(int status) {
        Eventually.holds("readiness is " + status, () -> get("/readyz").status() == status);
    }

    private Reply get(String path) {
        return Rig.send(Http.Request.of("GET", rig.url() + path).header("Authorization", "Bearer metrics-token"));
    }
}
