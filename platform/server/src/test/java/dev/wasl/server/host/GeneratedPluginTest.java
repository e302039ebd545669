package dev.wasl.server.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The plugin that the archetype's own test generates and builds, in a host that was running before it came. */
@Tag("slow")
class GeneratedPluginTest {
    private static final Path PROJECT = Path.of("../../plugins/archetype/target/test-classes/projects/acme/project");
    private static final String SECRET = "the-acme-webhook-secret";

    private PluginFolder folder;
    private byte[] jar;
    private Shop shop;

    @BeforeAll
    static void needsTheArchetypesBuild() {
        assumeTrue(Files.exists(PROJECT), "`mvn verify -Pslow` in plugins/archetype generates the plugin");
    }

    @BeforeEach
    void start(@TempDir Path path) throws IOException {
        jar = Files.readAllBytes(PROJECT.resolve("plugin-acme/target/plugin-acme.jar"));
        folder = new PluginFolder(path);
        shop = folder.addShop("acme", Map.of("simulate", true, "webhook_secret", SECRET));
    }

    @AfterEach
    void stop() {
        folder.close();
    }

    @Test
    void itIsDroppedInPaysAnOrderAndLeavesNoClassBehind() throws IOException {
        assertThat(shop.post("/v1/payments", Shop.request("acme")).problem()).isEqualTo("503 overloaded");

        folder.put("acme", jar);
        String payment = payAndRefund();

        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
        WeakReference<ClassLoader> first = loader();
        folder.put("acme", jar);
        assertReleased(first);

        payAndRefund();
        String unpaid = shop.create("acme");
        WeakReference<ClassLoader> second = loader();
        folder.remove("acme");
        assertReleased(second);

        folder.put("acme", jar);
        assertThat(pay(unpaid).get("status").asText()).isEqualTo("paid");
    }

    @Test
    void whileItIsRemovedItsNoticesGet503AndAreTakenOnceItIsBack() throws IOException {
        folder.put("acme", jar);
        String payment = shop.create("acme", "gateway_reference", "away");

        folder.remove("acme");
        Reply refused = folder.post("acme", SECRET, paid("away"));

        assertThat(refused.problem()).isEqualTo("503 overloaded");
        assertThat(refused.response().headers()).containsKey("retry-after");
        assertThat(shop.status(shop.paid("stripe"))).isEqualTo("paid");

        folder.put("acme", jar);
        folder.post("acme", SECRET, paid("away")).expect(200);

        assertThat(shop.status(payment)).isEqualTo("paid");
    }

    @Test
    void updatesUnderLoadLoseNothing() throws IOException {
        folder.put("acme", jar);
        int updates = 6;
        Semaphore paid = new Semaphore(0);
        AtomicBoolean updating = new AtomicBoolean(true);
        CompletableFuture<List<List<String>>> load = CompletableFuture.supplyAsync(() -> AtOnce.run(8, payer -> {
            List<String> payments = new ArrayList<>();
            try {
                while (updating.get() && payments.size() < 500) {
                    Reply created =
                            shop.post("/v1/payments", Shop.request("acme", "wallet", "load"), "Prefer", "wait=30");
                    // No retry would mend this: the simulator's first notice has been answered by now.
                    JsonNode payment = pay(created.expect(202).get("id").asText());
                    assertThat(payment.get("status").asText()).isEqualTo("paid");
                    payments.add(payment.get("id").asText());
                    paid.release();
                }
            } finally {
                paid.release(1000);
            }
            return payments;
        }));

        Set<Class<?>> versions = new HashSet<>();
        for (int update = 0; update < updates; update++) {
            paid.acquireUninterruptibly(16);
            folder.put("acme", jar);
            versions.add(folder.loaded("acme").getClass());
        }
        updating.set(false);
        List<String> payments = load.join().stream().flatMap(List::stream).toList();
        folder.rig().settle();

        assertThat(versions).hasSize(updates);
        assertThat(payments).hasSizeGreaterThanOrEqualTo(16 * updates);
        assertThat(shop.get("/v1/wallets/load").json().at("/balances/EGP").asLong())
                .isEqualTo(15_000L * payments.size());
        assertThat(shop.deliveries())
                .map(delivery -> Reply.parse(delivery.body()))
                .filteredOn(event -> !event.get("type").asText().equals("case.opened"))
                .map(event ->
                        event.get("type").asText() + " " + event.at("/data/id").asText())
                .containsExactlyInAnyOrderElementsOf(payments.stream()
                        .map(payment -> "payment.paid " + payment)
                        .toList());
        assertThat(shop.list("/v1/cases"))
                .as("only that of the start, when the jar was missing")
                .map(open -> open.get("kind").asText())
                .containsExactly("configuration");
    }

    private String payAndRefund() {
        String payment = shop.create("acme");
        assertThat(pay(payment).get("status").asText()).isEqualTo("paid");
        shop.post("/v1/payments/" + payment + "/refunds", Map.of(), "Idempotency-Key", payment)
                .expect(202);
        folder.rig().settle();
        assertThat(shop.status(payment)).isEqualTo("refunded");
        assertThat(folder.post("acme", "another-secret", paid("forged")).status())
                .isEqualTo(401);
        return payment;
    }

    private JsonNode pay(String payment) {
        return shop.post("/v1/test/payments/" + payment + "/pay", Map.of()).expect(200);
    }

    private WeakReference<ClassLoader> loader() {
        return new WeakReference<>(folder.loaded("acme").getClass().getClassLoader());
    }

    private void assertReleased(WeakReference<ClassLoader> loader) {
        folder.rig().host().reload();
        folder.rig().pass(Duration.ofMinutes(5));
        folder.rig().host().reload();
        for (int collection = 0; collection < 5 && !loader.refersTo(null); collection++) {
            System.gc();
        }
        assertThat(loader.refersTo(null))
                .as("the old version's classes are gone")
                .isTrue();
    }

    private static Map<String, Object> paid(String reference) {
        return Json.object(
                "id",
                reference,
                "reference",
                reference,
                "status",
                "paid",
                "amount",
                150,
                "refunded",
                0,
                "currency",
                "EGP");
    }
}
