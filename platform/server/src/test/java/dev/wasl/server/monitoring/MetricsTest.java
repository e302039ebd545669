package dev.wasl.server.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.loopback.DatabaseLink;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Transaction;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MetricsTest {
    private static final String TOKEN = "the-metrics-token";

    @Test
    void countsWhatHappenedForWhoeverHasTheToken() throws IOException {
        try (DatabaseLink link = new DatabaseLink(TestDatabase.fresh());
                Rig rig = new Rig(link.address(), Map.of())) {
            Shop shop = rig.addShop();
            assertThat(Stream.of("", TOKEN))
                    .map(token -> scrape(rig, token).problem())
                    .containsOnly("401 unauthorized");
            rig.reconfigure(config -> config.put("metrics_token", TOKEN));
            assertThat(Stream.of("", "wrong", shop.apiKey()))
                    .map(token -> scrape(rig, token).problem())
                    .containsOnly("401 unauthorized");

            String payment = shop.create("fawry");
            Notice notice = shop.attempt(payment, Transaction.Status.SUCCEEDED).get(0);
            rig.postAll(shop.gateway("fawry"), List.of(notice, notice));
            rig.post(
                    rig.host(),
                    "fawry",
                    new Notice(Map.of(), "", "{}".getBytes(UTF_8), rig.clock().instant()));
            rig.post(rig.host(), "made-up", notice);
            shop.get("/made-up");
            Rig.send(Http.Request.of("GET", rig.url() + "/healthz").header("X-Long", "a".repeat(17_000)));
            shop.send(Http.Request.of("MADEUP", rig.url() + "/v1/payments"));
            shop.gateway("fawry").interceptFromRefund(FakeGateway.LOSING_ANSWERS);
            shop.refund(payment, 100L).expect(202);
            rig.settle();
            rig.core().outbox().drain(Duration.ofMinutes(1));
            shop.post("/v1/payments", Shop.request("stripe")).expect(202);
            rig.clock().advance(Duration.ofSeconds(42));

            String text = scrape(rig, TOKEN).response().text();
            assertThat(text.lines())
                    .contains(
                            "wasl_notices_total{provider=\"fawry\",result=\"applied\"} 1.0",
                            "wasl_notices_total{provider=\"fawry\",result=\"repeat\"} 1.0",
                            "wasl_notices_total{provider=\"fawry\",result=\"unverified\"} 1.0",
                            "wasl_gateway_calls_total{call=\"checkouts\",outcome=\"done\",provider=\"fawry\"} 1.0",
                            "wasl_gateway_calls_total{call=\"refunds\",outcome=\"unknown\",provider=\"fawry\"} 1.0",
                            "wasl_deliveries_total{outcome=\"delivered\"} 2.0",
                            "wasl_cases_opened_total{kind=\"unknown_outcome\"} 1.0",
                            "wasl_cases_opened_total{kind=\"mismatch\"} 0.0",
                            "wasl_cases_open{kind=\"unknown_outcome\"} 1.0",
                            "wasl_lane_depth{lane=\"checkouts\"} 1.0",
                            "wasl_lane_age_seconds{lane=\"checkouts\"} 42.0",
                            "wasl_http_request_duration_seconds_count{method=\"POST\",route=\"/webhooks/{provider}\",status=\"200\"} 2",
                            "wasl_http_refused_total{status=\"431\"} 1.0",
                            "wasl_database_up 1.0");
            assertThat(text)
                    .contains("jvm_memory_used_bytes", "wasl_database_connections{")
                    .doesNotContain("made-up", "MADEUP", payment);
            assertThat(Pattern.compile("wasl_\\w+")
                            .matcher(Files.readString(Path.of("../../deploy/alerts.yml")))
                            .results())
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(text).contains(name.group()));

            link.cut();
            assertThat(scrape(rig, TOKEN).response().text())
                    .contains("wasl_database_up 0.0", "wasl_notices_total{")
                    .doesNotContain("wasl_cases_open{");
        }
    }

    private static Reply scrape(Rig rig, String token) {
        return Rig.send(Http.Request.of("GET", rig.url() + "/metrics").header("Authorization", "Bearer " + token));
    }
}
