package dev.wasl.server.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.store.Restores;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;

class RestoreAlertTest extends RigTest {
    @Test
    void eachMerchantGetsACaseAndEachWebhookOneMessage() {
        Queue<String> alerts = new ConcurrentLinkedQueue<>();
        try (LogTap log = new LogTap();
                LoopbackServer chat = new LoopbackServer(request -> Http.Response.json(
                        200,
                        alerts.add(request.url().getPath() + " "
                                + Json.parse(request.body()).get("text").text())))) {
            rig.reconfigure(config -> config.put("alerts", Map.of("webhook", chat.url() + "/everyone")));
            List<Shop> shops =
                    List.of(shop, rig.addShop(), rig.addShop("alerts", Map.of("webhook", chat.url() + "/own")));

            rig.core().database().write(sql -> Restores.record(sql, rig.clock().instant()));
            rig.core().recovery().runIfDue();
            rig.pass(Duration.ofMinutes(2));

            assertThat(alerts)
                    .map(alert -> alert.lines().findFirst().orElseThrow())
                    .containsExactlyInAnyOrder(
                            "/everyone Wasl: a new case for every merchant",
                            "/own Wasl: a new case for every merchant");
            assertThat(log.text()).doesNotContain("of " + shop.id() + " needs a person");
            for (Shop each : shops) {
                assertThat(each.list("/v1/events?type=case.opened"))
                        .singleElement()
                        .satisfies(event -> {
                            assertThat(event.get("merchant").asText()).isEqualTo(each.id());
                            assertThat(event.at("/data/merchant").asText()).isEqualTo(each.id());
                        });
            }
        }
    }
}
