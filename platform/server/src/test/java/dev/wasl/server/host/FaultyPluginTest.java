package dev.wasl.server.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.plugin.MoodyPlugin;
import dev.wasl.server.plugin.PluginJar;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.LogTap;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A plugin that throws or hangs harms only its own provider. */
@Tag("slow")
class FaultyPluginTest {
    private static final String SECRET = "the-moody-secret";
    private static final int INSIDE_PER_BATCH = 32;

    private static final AtomicInteger REQUESTS = new AtomicInteger();
    private static final LoopbackServer GATEWAY =
            new LoopbackServer(request -> Http.Response.json(200, REQUESTS.incrementAndGet()));
    private static PluginFolder folder;
    private static Rig rig;

    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    @BeforeAll
    static void start(@TempDir Path path) {
        folder = new PluginFolder(path);
        rig = folder.rig();
    }

    @AfterEach
    void release() {
        released.complete(true);
    }

    @AfterAll
    static void stop() {
        GATEWAY.close();
        folder.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"throws", "errs"})
    void throwingIsAnsweredAndLoggedWithoutTheSecret(String id) throws IOException {
        Shop shop = install(id);
        Runnable fail = () -> {
            if (id.equals("errs")) {
                throw new ServiceConfigurationError("no luck with " + SECRET);
            }
            throw new IllegalStateException("no luck with " + SECRET);
        };
        try (LogTap log = new LogTap()) {
            at(id, "signature", fail);
            assertThat(notify(id, "r1").status()).isEqualTo(401);
            at(id, "read", fail);
            assertThat(notify(id, "r1").expect(200).get("result").asText()).isEqualTo("unreadable");
            at(id, "offer", fail);
            assertThat(shop.post("/v1/payments", Shop.request(id)).problem()).isEqualTo("503 overloaded");
            at(id, "open", fail);
            String payment = shop.create(id);
            assertThat(shop.payment(payment).get("action").isNull()).isTrue();
            assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");

            at(id, "none", fail);
            rig.pass(Duration.ofSeconds(1));

            assertThat(shop.payment(payment).at("/action/type").asText()).isEqualTo("reference");
            assertThat(log.text()).contains("no luck with [secret]").doesNotContain(SECRET);
        }
    }

    @Test
    void hangingOnRequestsKeepsFewThreadsAndAnUpdateStartsAfresh() throws Exception {
        List<String> steps = List.of("signature", "read", "offer");
        Map<String, Shop> shops = new HashMap<>();
        for (String step : steps) {
            shops.put(step, install(step));
            at(step, step, released::join);
        }
        // More than the server has threads.
        int each = 90;
        CountDownLatch refused = new CountDownLatch(steps.size() * (each - INSIDE_PER_BATCH));
        CompletableFuture<List<Integer>> statuses =
                CompletableFuture.supplyAsync(() -> AtOnce.run(steps.size() * each, i -> {
                    String step = steps.get(i % steps.size());
                    Reply reply = step.equals("offer")
                            ? shops.get(step).post("/v1/payments", Shop.request(step))
                            : notify(step, "r" + i);
                    if (reply.status() == 503) {
                        refused.countDown();
                    }
                    return reply.status();
                }));

        assertThat(refused.await(50, TimeUnit.SECONDS)).isTrue();
        Shop shop = shops.get("read");
        assertThat(notify("read", "late").problem()).isEqualTo("503 overloaded");
        assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");
        assertThat(shop.list("/v1/cases")).isEmpty();

        folder.put("read", MoodyPlugin.jar("read"));
        notify("read", "late").expect(200);

        release();
        assertThat(statuses.join()).filteredOn(status -> status / 100 == 2).hasSize(steps.size() * INSIDE_PER_BATCH);
        notify("signature", "late").expect(200);
    }

    @Test
    void aPluginThatIsOnlyBusyRefusesNobodyAt128Connections() throws IOException {
        install("busy");
        at("busy", "read", () -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100)));

        assertThat(AtOnce.run(128, i -> notify("busy", "r" + i).status())).containsOnly(200);
    }

    @Test
    void aCallThatHangsEndsAsUnknownAndCanSendNothingLater() throws IOException {
        Shop shop = install("stuck");
        rig.reconfigure(config -> rig.sectionOf(shop, "providers", "stuck").put("call_timeout", "500ms"));
        String payment = shop.create("stuck", "gateway_reference", "r1");
        notify("stuck", "r1").expect(200);
        CompletableFuture<Boolean> returned = new CompletableFuture<>();
        MoodyPlugin.beforeEachStep(folder.loaded("stuck"), step -> {
            released.join();
            // As a plugin would that swallows the interrupt.
            Thread.interrupted();
            if (step.equals("return")) {
                returned.complete(true);
            }
        });

        String refund = shop.post("/v1/payments/" + payment + "/refunds", Map.of(), "Idempotency-Key", "k")
                .expect(202)
                .get("id")
                .asText();
        rig.settle();

        assertThat(shop.get("/v1/refunds/" + refund).json().get("status").asText())
                .isEqualTo("unknown");
        assertThat(shop.openCases(payment))
                .map(supportCase -> supportCase.get("kind").asText())
                .containsExactly("unknown_outcome");
        release();
        returned.orTimeout(30, TimeUnit.SECONDS).join();
        assertThat(REQUESTS).hasValue(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crashes | if (true) throw new IllegalStateException();                             | made its plugin fail
            hangs   | try { new java.util.concurrent.Semaphore(0).acquire(); } catch (Exception e) {} | gave no answer
            demands | settings.text("region");                                                 | region is required
            """)
    void anUpdateThatCannotReadItsSettingsLeavesTheOldVersionServing(String id, String statement, String reason)
            throws IOException {
        Shop shop = install(id);
        try (LogTap log = new LogTap()) {
            folder.put(id, MoodyPlugin.jar(id, statement, "renamed"));
            Shop added = rig.addShop();

            assertThat(resultOf(id, "r1")).isEqualTo("parked");
            assertThat(added.status(added.paid("stripe"))).isEqualTo("paid");
            assertThat(log.text())
                    .containsOnlyOnce(id + " keeps its old version")
                    .contains(reason);
            assertThat(rig.host().installation().plugins().registry().refusals())
                    .filteredOn(refusal -> refusal.path().endsWith(id + ".jar"))
                    .singleElement()
                    .satisfies(refusal -> assertThat(refusal.reason()).doesNotContain(shop.id()));
        }
        if (id.equals("demands")) {
            // The old version knows no such key, so the edit and the update can only come together.
            rig.reconfigure(config -> rig.sectionOf(shop, "providers", id).put("region", "egypt"));
        } else {
            folder.put(id, MoodyPlugin.jar(id, "", "renamed"));
        }
        assertThat(resultOf(id, "r2")).isEqualTo("unreadable");
    }

    @Test
    void withNoOldVersionToGoOnAPluginIsSetAsideAlone() throws IOException {
        install("aside");
        folder.remove("aside");

        folder.put("aside", MoodyPlugin.jar("aside", "settings.text(\"region\");", "paid"));

        assertThat(notify("aside", "r1").problem()).isEqualTo("503 overloaded");
        assertThat(rig.addShop().get("/v1/payments").status()).isEqualTo(200);
        folder.remove("aside");
    }

    @Test
    void anUpdateCannotMakeAnAccountAnother() throws IOException {
        folder.put("renames", PluginJar.of("renames", "1.0.0").bytes());
        Shop shop = folder.addShop("renames", Map.of());

        folder.put("renames", PluginJar.of("renames", "2.0.0").bytes());

        assertThat(rig.host().installation().deployment().merchants().accountsOf("renames"))
                .singleElement()
                .satisfies(account -> assertThat(account.merchant()).isEqualTo(shop.id()));
        assertThat(folder.loaded("renames").identity(null)).isEqualTo("1.0.0");
        folder.remove("renames");
    }

    @Test
    void aHostStartsThoughAPluginCrashesOnItsSettings() throws IOException {
        Shop shop = install("early");
        folder.put("early", MoodyPlugin.jar("early", "if (true) throw new AssertionError();", "paid"));

        Host second = rig.addHost();
        try {
            assertThat(second.installation().deployment().heldAccountsOf(shop.id()))
                    .contains("early");
        } finally {
            rig.stop(second);
        }
    }

    private static Shop install(String id) throws IOException {
        folder.put(id, MoodyPlugin.jar(id));
        return folder.addShop(id, Map.of("secret", SECRET, "base_url", GATEWAY.url()));
    }

    private static void at(String id, String step, Runnable trouble) {
        MoodyPlugin.beforeEachStep(folder.loaded(id), reached -> {
            if (reached.equals(step)) {
                trouble.run();
            }
        });
    }

    private static String resultOf(String id, String reference) {
        return notify(id, reference).expect(200).get("result").asText();
    }

    private static Reply notify(String id, String reference) {
        return folder.post(id, SECRET, Map.of("paid", reference));
    }
}
