package dev.wasl.server.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RestoredHoldsTest {
    @Test
    void nothingIsCapturedTwiceAndAQueuedReleaseStillGoesOut(@TempDir Path folder) {
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            FakeGateway<?> gateway = shop.gateway("paytabs");
            String sentLater = shop.paid("paytabs", "capture", "manual");
            String neverSent = shop.paid("paytabs", "capture", "manual");
            String askedLater = shop.paid("paytabs", "capture", "manual");
            String cancelled = shop.paid("paytabs", "capture", "manual");
            gateway.intercept((request, real) ->
                    FakeGateway.endsHold(request) ? Http.Response.json(429, Map.of()) : real.send(request));
            Stream.of(sentLater, neverSent)
                    .forEach(payment -> shop.capture(payment, 5_000L).expect(202));
            shop.post("/v1/payments/" + cancelled + "/cancel", Map.of()).expect(200);
            rig.settle();
            Path backup = folder.resolve("backup.zip");
            assertThat(BackupTest.run("backup", rig.configFile(), backup).exit())
                    .isZero();
            List<Long> lost =
                    List.of(shop.sale(sentLater).number(), shop.sale(askedLater).number());
            rig.stop(rig.host());
            lost.forEach(sale -> gateway.till().capture(sale, 5_000, null));

            rig.reconfigure(config -> config.put("database", Rig.section(TestDatabase.fresh())));
            assertThat(BackupTest.run("restore", rig.configFile(), backup).exit())
                    .isZero();
            AtomicInteger captures = new AtomicInteger();
            gateway.intercept((request, real) -> {
                captures.addAndGet(new String(request.body(), UTF_8).contains("Wasl capture") ? 1 : 0);
                return real.send(request);
            });
            rig.addHost();
            shop.capture(askedLater, 5_000L).expect(202);
            rig.pass(Duration.ofMinutes(10));

            assertThat(captures).hasValue(0);
            assertThat(Stream.of(sentLater, askedLater).map(shop::status)).containsOnly("paid");
            assertThat(Stream.of(sentLater, askedLater, cancelled).map(shop::sale))
                    .allMatch(sale -> sale.hold().isEmpty());
            shop.resolve(neverSent, "unknown_outcome", "failed").expect(200);
            shop.capture(neverSent, 5_000L).expect(202);
            rig.settle();
            assertThat(shop.sale(neverSent).held()).isEqualTo(5_000);
            rig.assertVerifies();
        }
    }
}
