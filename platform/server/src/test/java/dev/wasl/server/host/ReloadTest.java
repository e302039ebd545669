package dev.wasl.server.host;

import static dev.wasl.spi.simulator.Transaction.Status.SUCCEEDED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.EachProvider;
import dev.wasl.server.rig.FakeGateway;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import dev.wasl.spi.Money;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.Settings;
import dev.wasl.spi.call.Http;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.simulator.Sale;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits to the configuration while two hosts serve. */
@Tag("slow")
class ReloadTest {
    private static Rig rig;
    private static Host second;

    private final LogTap log = new LogTap();

    @BeforeAll
    static void start() {
        rig = new Rig();
        second = rig.addHost();
    }

    @AfterEach
    void closeLog() {
        log.close();
    }

    @AfterAll
    static void verifyAndStop() {
        try (Rig done = rig) {
            done.assertVerifies();
        }
    }

    @EachProvider
    void aRotatedSecretVerifiesBesideTheOldUntilThatIsDropped(String provider) {
        Shop shop = rig.addShop();
        Map<String, Object> account = rig.sectionOf(shop, "providers", provider);
        String old = usage(shop, provider).signingSecrets().get(0).reveal();
        String key = account.keySet().stream()
                .filter(name -> account.get(name).equals(old))
                .findFirst()
                .orElseThrow();
        String next = old + "2";
        String payment = shop.create(provider);
        Notice signedWithOld = shop.attempt(payment, SUCCEEDED).get(0);
        Notice signedWithNext = paidNotice(providerOf(provider), Json.object(key, next), shop, shop.sale(payment));
        assertThat(statuses(provider, signedWithOld, signedWithNext)).containsExactly(200, 401);

        rig.reconfigure(config -> account.put(key, List.of(old, next)));
        assertThat(statuses(provider, signedWithOld, signedWithNext)).containsExactly(200, 200);

        rig.reconfigure(config -> account.put(key, next));
        assertThat(statuses(provider, signedWithOld, signedWithNext)).containsExactly(401, 200);
    }

    @Test
    void anApiKeyIsRemovedAndOneInAFileChangesWithoutAnEdit(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("key"), "the-first-key-in-a-file\n");
        Shop shop = rig.addShop();
        assertThat(statusWith(shop.apiKey())).isEqualTo(200);

        rig.reconfigure(config -> rig.sectionOf(shop).put("api_keys", List.of("${file:" + file + "}")));
        assertThat(List.of(shop.apiKey(), "the-first-key-in-a-file"))
                .map(ReloadTest::statusWith)
                .containsExactly(401, 200);

        Files.writeString(file, "the-second-key-in-a-file\n");
        rig.host().reload();
        assertThat(List.of("the-first-key-in-a-file", "the-second-key-in-a-file"))
                .map(ReloadTest::statusWith)
                .containsExactly(401, 200);
        rig.reconfigure(config -> rig.sectionOf(shop).remove("api_keys"));
    }

    @Test
    void aMistakeOutsideEveryMerchantRefusesTheWholeEdit() {
        Shop shop = rig.addShop();
        rig.reconfigure(config -> {
            config.put("lissen", "here");
            rig.sectionOf(shop).put("api_keys", List.of("a-key-of-a-refused-edit"));
        });
        List<Integer> statuses = List.of(statusWith(shop.apiKey()), statusWith("a-key-of-a-refused-edit"));
        rig.reconfigure(config -> config.remove("lissen"));

        assertThat(statuses).containsExactly(200, 401);
        assertThat(log.text()).contains("the old settings stay", "lissen is an unknown key");
    }

    @Test
    void paymobAccountsThatShareASecretAreToldApartByTheirIntegrations() {
        List<Shop> shops = Stream.of(71, 72)
                .map(integration -> rig.addShop(
                        "providers",
                        Map.of(
                                "paymob",
                                Map.of(
                                        "simulate",
                                        true,
                                        "hmac_secret",
                                        "one-secret-for-two",
                                        "integrations",
                                        Map.of("card", integration),
                                        "auth_integration",
                                        integration + 10,
                                        "moto_integration",
                                        integration + 20))))
                .toList();
        // Each host has a simulator of its own.
        rig.stop(second);

        for (Shop shop : shops) {
            String payment = shop.create("paymob");
            shop.post("/v1/test/payments/" + payment + "/pay", Map.of()).expect(200);
            JsonNode kept = shop.list("/v1/payments/" + payment + "/notices").get(0);
            Notice notice = new Notice(
                    Map.of(),
                    kept.get("query").asText(),
                    Base64.getDecoder().decode(kept.get("body_base64").asText()),
                    Instant.EPOCH);

            // The other account would park it.
            assertThat(rig.post(rig.host(), "paymob", notice)
                            .expect(200)
                            .get("result")
                            .asText())
                    .isEqualTo("repeat");
            assertThat(shop.status(payment)).isEqualTo("paid");
        }
        second = rig.addHost();
    }

    @EachProvider
    void amongManyMerchantsBehindOneUrlEachNoticeFindsItsOwn(String provider) {
        while (rig.core().environment().merchants().get().accountsOf(provider).size() < 9) {
            rig.addShop();
        }
        Shop shop = rig.addShop();
        FakeGateway<?> gateway = shop.gateway(provider);
        // The first host remembers the payment that it made, and the second must look it up.
        for (Host host : List.of(rig.host(), second)) {
            String payment = shop.create(provider);
            shop.attempt(payment, SUCCEEDED)
                    .forEach(notice -> rig.post(host, provider, notice).expect(200));
            rig.settle();
            assertThat(shop.status(payment)).isEqualTo("paid");
        }

        FakeGateway.Foreign early = gateway.openForeign(Money.of(15_000, "EGP"));
        gateway.till().attempt(early.sale().number(), SUCCEEDED);
        rig.postAll(gateway, gateway.takeNotices());
        assertThat(shop.status(shop.create(provider, "gateway_reference", early.gatewayReference())))
                .isEqualTo("paid");

        String claimed = shop.create(provider);
        shop.attempt(claimed, SUCCEEDED);
        Sale sale = shop.sale(claimed);
        FakeGateway<?> neighbour = rig.addShop().gateway(provider);
        rig.postAll(neighbour, neighbour.noticesOf(sale, sale.charge().orElseThrow()));
        assertThat(shop.status(claimed)).isEqualTo("pending");
    }

    @EachProvider
    void noSecretReachesATableOrTheLogEvenIfTheGatewayEchoesIt(String provider) {
        Shop shop = rig.addShop();
        List<String> secrets =
                usage(shop, provider).secrets().stream().map(Secret::reveal).toList();
        String payment = shop.paid(provider);
        shop.gateway(provider)
                .interceptFromRefund(
                        (request, gateway) -> Http.Response.json(400, Map.of("message", "bad " + secrets)));
        shop.post("/v1/payments/" + payment + "/refunds", Map.of(), "Idempotency-Key", "k")
                .expect(202);
        rig.settle();
        shop.create(provider);

        String stored = TestDatabase.query(rig.database(), """
                select string_agg(query_to_xml(format('select t::text from wasl.%I t', tablename), false, false, '')::text, '')
                from pg_tables where schemaname = 'wasl'""");

        assertThat(stored)
                .contains(
                        payment,
                        HexFormat.of()
                                .formatHex(shop.gateway(provider)
                                        .chargeId(shop.sale(payment))
                                        .getBytes(UTF_8)));
        assertThat(log.text()).contains(Secret.MASK);
        Stream.concat(secrets.stream(), Stream.of(shop.apiKey(), shop.endpointSecret(), "simulated-card-token"))
                .flatMap(secret -> Stream.of(secret, HexFormat.of().formatHex(secret.getBytes(UTF_8))))
                .forEach(secret -> assertThat((stored + log.text()).contains(secret))
                        .as(secret)
                        .isFalse());
    }

    @Test
    void anEditThatNeedsARestartSaysSo() {
        rig.reconfigure(config -> config.put("unmatched_after", "1h"));
        String told = log.text();
        rig.reconfigure(config -> config.remove("unmatched_after"));

        assertThat(told).contains("The edit to unmatched_after needs a restart").doesNotContain("listen", "database");
    }

    private static List<Integer> statuses(String provider, Notice... notices) {
        List<Integer> statuses = Stream.of(notices)
                .map(notice -> rig.post(second, provider, notice).status())
                .toList();
        rig.settle();
        return statuses;
    }

    private static int statusWith(String apiKey) {
        return Rig.send(Http.Request.of("GET", rig.url() + "/v1/payments").header("Authorization", "Bearer " + apiKey))
                .status();
    }

    private static Provider<?> providerOf(String id) {
        return Rig.providers().stream()
                .filter(provider -> provider.id().equals(id))
                .findFirst()
                .orElseThrow();
    }

    private static Settings.Usage usage(Shop shop, String provider) {
        Settings settings = new Settings(shop.gateway(provider).section(), false);
        providerOf(provider).settings(settings);
        return settings.usage();
    }

    private static <S> Notice paidNotice(Provider<S> provider, Map<String, Object> changes, Shop shop, Sale sale) {
        Map<String, Object> section = new HashMap<>(shop.gateway(provider.id()).section());
        section.putAll(changes);
        return provider.simulator()
                .orElseThrow()
                .notices(
                        provider.settings(new Settings(section, false)),
                        sale,
                        sale.charge().orElseThrow(),
                        rig.clock().instant())
                .get(0);
    }
}
