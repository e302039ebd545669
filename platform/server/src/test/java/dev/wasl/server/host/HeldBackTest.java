package dev.wasl.server.host;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.config.Fault;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One merchant's mistake holds back as little as is safe, and loses nothing. */
@Tag("slow")
class HeldBackTest {
    private static Rig rig;

    @BeforeAll
    static void start() {
        rig = new Rig(TestDatabase.fresh(), Map.of("metrics_token", "the-metrics-token"));
    }

    @AfterEach
    void removeMerchants() {
        rig.reconfigure(config -> ((Map<?, ?>) config.get("merchants")).clear());
    }

    @AfterAll
    static void verifyAndStop() {
        try (Rig done = rig) {
            done.assertVerifies();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                  | surpluss      | hold     | true  | surpluss is an unknown key
                  | mode          | live     | true  | was test at first use
                  | timezone      | ${UNSET} | true  | which is not set
            fawry | secure_kee    | a-key    | true  | secure_kee is not a setting of fawry
            fawry | merchant_code | another  | true  | cannot become another
            fawry | secure_key    | ${UNSET} | false | which is not set
            """)
    void aMistakeStopsNoRevocationNoNeighbourAndNoStart(
            String provider, String key, String value, boolean lastGoodServes, String complaint) {
        Shop neighbour = rig.addShop();
        Shop shop = rig.addShop();
        String revoked = "a-revoked-key-of-" + shop.id() + "-0123456789";
        rig.reconfigure(config -> rig.sectionOf(shop).put("api_keys", List.of(shop.apiKey(), revoked)));
        String payment = shop.create("fawry");
        Notice paid = shop.attempt(payment, SUCCEEDED).get(0);
        Map<String, Object> section =
                provider == null ? rig.sectionOf(shop) : rig.sectionOf(shop, "providers", provider);
        Map<String, Object> before = new HashMap<>(section);

        try (LogTap log = new LogTap()) {
            rig.reconfigure(config -> {
                section.put(key, value);
                rig.sectionOf(shop).put("api_keys", List.of(shop.apiKey()));
            });
            assertThat(log.text()).contains(complaint);
        }

        assertThat(get("/v1/payments", revoked).status()).isEqualTo(401);
        assertThat(createStatus(shop, "fawry")).isEqualTo(lastGoodServes ? 202 : 503);
        assertThat(caseKinds(shop)).containsOnly("configuration");
        assertThat(get("/metrics", "the-metrics-token").text()).containsPattern("wasl_configuration_faults [1-9]");

        restart();
        rig.pass(Duration.ofDays(5));

        assertThat(rig.post(rig.host(), "fawry", paid).status()).isEqualTo(503);
        assertThat(rig.post(rig.host(), "fawry/" + shop.id(), paid).status()).isEqualTo(503);
        assertThat(createStatus(shop, "fawry")).isEqualTo(503);
        assertThat(createStatus(shop, "stripe")).isEqualTo(provider == null ? 503 : 202);
        assertThat(shop.status(payment)).isEqualTo("pending");
        assertThat(neighbour.status(neighbour.paid("fawry"))).isEqualTo("paid");
        assertThat(caseKinds(neighbour)).isEmpty();

        rig.reconfigure(config -> {
            section.clear();
            section.putAll(before);
        });
        rig.settle();

        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
        assertThat(get("/metrics", "the-metrics-token").text()).contains("wasl_configuration_faults 0");
    }

    @Test
    void anEndpointWithoutAUsableSecretGetsItsEventsOnceItHasOne() {
        Shop shop = rig.addShop();
        @SuppressWarnings("unchecked")
        Map<String, Object> endpoint =
                ((List<Map<String, Object>>) rig.sectionOf(shop).get("endpoints")).get(0);
        rig.reconfigure(config -> endpoint.put("secret", "${UNSET}"));

        String payment = shop.paid("stripe");
        rig.pass(Duration.ofDays(5));
        assertThat(shop.deliveries()).isEmpty();

        rig.reconfigure(config -> endpoint.put("secret", shop.endpointSecret()));
        rig.settle();
        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"merchants: [", "lissen: 8080"})
    void anEditThatIsRefusedWholeCountsAsAFaultUntilItIsUndone(String edit) throws IOException {
        String good = Files.readString(rig.configFile());
        Files.writeString(rig.configFile(), edit);
        rig.host().reload();
        assertThat(get("/metrics", "the-metrics-token").text()).contains("wasl_configuration_faults 1");

        Files.writeString(rig.configFile(), good);
        rig.host().reload();
        assertThat(get("/metrics", "the-metrics-token").text()).contains("wasl_configuration_faults 0");
    }

    @Test
    void aLiveMerchantLosesOnlyItsWeakKey() {
        Shop shop = rig.addShop("mode", "live", "providers", Map.of());
        rig.reconfigure(config -> rig.sectionOf(shop).put("api_keys", List.of("password", shop.apiKey())));

        assertThat(get("/v1/payments", "password").status()).isEqualTo(401);
        assertThat(caseKinds(shop)).containsExactly("configuration");
    }

    @EachProvider
    void aCopiedKeyOrSecretStaysWithItsOwner(String provider) {
        Shop copier = rig.addShop();
        Shop owner = rig.addShop();
        owner.paid(provider);

        rig.reconfigure(config -> {
            rig.sectionOf(copier, "providers", provider)
                    .putAll(owner.gateway(provider).section());
            rig.sectionOf(copier).put("api_keys", List.of(copier.apiKey(), owner.apiKey()));
        });

        for (int round = 0; round < 2; round++) {
            assertThat(owner.status(owner.paid(provider))).isEqualTo("paid");
            assertThat(createStatus(copier, provider)).isEqualTo(503);
            assertThat(faults()).hasSize(2).allMatch(fault -> fault.merchant().equals(copier.id()));
            assertThat(copier.list("/v1/cases").toString())
                    .contains("configuration")
                    .doesNotContain(owner.id());
            restart();
        }
    }

    @Test
    void aKeyThatTwoNewMerchantsShareOpensNeither() {
        @SuppressWarnings("unchecked")
        Consumer<Map<String, Object>> edit = config -> List.of("one", "two")
                .forEach(id -> ((Map<String, Object>) config.get("merchants"))
                        .put(id, Json.object("mode", "test", "api_keys", "one-key-for-two")));
        rig.reconfigure(edit);

        assertThat(get("/v1/payments", "one-key-for-two").status()).isEqualTo(401);
    }

    @Test
    void whatNothingHasUsedCanBeCorrected() {
        Shop shop = rig.addShop("mode", "live", "providers", new HashMap<>());
        Map<String, Object> fawry = new HashMap<>(shop.gateway("fawry").section());
        Object code = fawry.put("merchant_code", "a-typo");
        rig.reconfigure(config -> rig.sectionOf(shop, "providers").put("fawry", fawry));
        assertThat(faults()).isEmpty();

        rig.reconfigure(config -> {
            fawry.put("merchant_code", code);
            rig.sectionOf(shop).put("mode", "test");
        });
        assertThat(shop.status(shop.paid("fawry"))).isEqualTo("paid");
        restart();

        assertThat(faults()).isEmpty();
    }

    private static void restart() {
        rig.stop(rig.host());
        rig.addHost().reload();
    }

    private static List<Fault> faults() {
        return rig.host().installation().deployment().faults();
    }

    private static int createStatus(Shop shop, String provider) {
        int status = shop.post("/v1/payments", Shop.request(provider)).status();
        rig.settle();
        return status;
    }

    private static List<String> caseKinds(Shop shop) {
        return shop.list("/v1/cases").stream()
                .map(supportCase -> supportCase.get("kind").asText())
                .toList();
    }

    private static Http.Response get(String path, String token) {
        return Rig.send(Http.Request.of("GET", rig.url() + path).header("Authorization", "Bearer " + token))
                .response();
    }
}
