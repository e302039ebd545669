package dev.wasl.server.webhook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.host.Host;
import dev.wasl.server.rig.Eventually;
import dev.wasl.server.rig.RigTest;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An endpoint that drops out of the configuration. */
class AbsentEndpointTest extends RigTest {
    @Test
    void itGetsWhatItMissedAndWhatWasRetryingAcrossARestartWhileANewOneGetsNoHistory() {
        Shop own = rig.addShop();
        own.endpointAnswers(request -> Http.Response.json(500, Map.of()));
        String retrying = own.paid("stripe");
        own.endpointAnswers(request -> Http.Response.json(200, Map.of()));
        Map<String, Object> endpoint = endpointOf(own);
        configure(own, List.of());
        rig.stop(rig.host());
        rig.addHost();
        String missed = own.paid("stripe");
        rig.pass(Duration.ofDays(6));
        assertThat(own.deliveries()).hasSize(1);

        configure(own, List.of(endpoint, with(endpoint, "url", endpoint.get("url") + "/new")));

        assertThat(own.deliveries("payment.paid", retrying)).hasSize(2);
        assertThat(own.deliveries("payment.paid", missed)).hasSize(1);
        assertThat(own.list("/v1/cases")).isEmpty();
    }

    @Test
    void aListOfEventsThatWasCutShortLosesNothingButOneThatStaysShortIsObeyed() {
        Shop own = rig.addShop();
        Map<String, Object> endpoint = endpointOf(own);
        Map<String, Object> narrow = with(endpoint, "events", List.of("payment.failed"));
        configure(own, List.of(narrow));
        String missed = own.paid("stripe");
        assertThat(own.deliveries()).isEmpty();
        configure(own, List.of(endpoint));
        assertThat(own.deliveries("payment.paid", missed)).hasSize(1);

        configure(own, List.of(narrow));
        own.paid("stripe");
        passEightDays();

        assertThat(own.deliveries()).hasSize(1);
        assertThat(deliveryJobs(own)).isEqualTo("0");
    }

    @Test
    void oneThatIsGoneForGoodEndsInACaseAndCostsNoMore() {
        Shop own = rig.addShop();
        configure(own, List.of());
        own.paid("stripe");
        passEightDays();
        own.paid("stripe");

        assertThat(own.list("/v1/cases"))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("delivery_failed");
        assertThat(deliveryJobs(own)).isEqualTo("0");
    }

    @Test
    void aHostWithoutItLeavesItsEventsToAHostWithIt() throws IOException {
        Shop own = rig.addShop();
        Path older = Files.copy(rig.configFile(), Path.of(rig.configFile() + ".older"));
        configure(own, List.of());
        try (Host other = Host.start(older, Map.of(), rig.clock())) {
            String payment = own.paid("stripe");
            Eventually.holds(
                    "the other host sent it",
                    () -> !own.deliveries("payment.paid", payment).isEmpty());
            other.installation().core().outbox().whenIdle().join();
            assertThat(own.deliveries()).hasSize(1);
        } finally {
            Files.delete(older);
        }
    }

    private void passEightDays() {
        rig.clock().advance(Duration.ofDays(8));
        rig.host().installation().subscriptions().refresh();
        rig.pass(Duration.ofHours(1));
    }

    private String deliveryJobs(Shop own) {
        return TestDatabase.query(
                rig.database(),
                "select count(*) from wasl.jobs where kind = 'Deliver' and merchant = '" + own.id() + "'");
    }

    @SuppressWarnings("unchecked")
    private Map<String, Object> endpointOf(Shop own) {
        return ((List<Map<String, Object>>) rig.sectionOf(own).get("endpoints")).get(0);
    }

    private static Map<String, Object> with(Map<String, Object> endpoint, String key, Object value) {
        Map<String, Object> changed = new HashMap<>(endpoint);
        changed.put(key, value);
        return changed;
    }

    private void configure(Shop own, List<Map<String, Object>> endpoints) {
        rig.reconfigure(whole -> rig.sectionOf(own).put("endpoints", endpoints));
        rig.settle();
    }
}
