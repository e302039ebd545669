package dev.wasl.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.plugin.MoodyPlugin;
import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Reply;
import dev.wasl.server.rig.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class RereadTest {
    private static PluginFolder folder;

    @BeforeAll
    static void start(@TempDir Path path) {
        folder = new PluginFolder(path);
    }

    @AfterAll
    static void stop() {
        folder.close();
    }

    @Test
    void theCasesRetryAppliesEveryNoticeOnceThePluginIsMended() throws IOException {
        Shop shop = misread("retried");
        List<String> payments = IntStream.range(0, 55)
                .mapToObj(i -> heard(shop, "retried", "r" + i))
                .toList();

        retry(shop);
        assertThat(payments).map(shop::status).containsOnly("pending");

        folder.put("retried", MoodyPlugin.jar("retried"));
        retry(shop);

        assertThat(payments).map(shop::status).containsOnly("paid");
        assertThat(shop.list("/v1/payments/" + payments.get(0) + "/notices")).hasSize(1);
        assertThat(shop.list("/v1/cases?status=open")).isEmpty();
    }

    @Test
    void theCommandSaysWhatIsStillUnreadableAndIsSafeToRepeat() throws IOException {
        Shop shop = misread("told");
        String payment = heard(shop, "told", "r1");
        folder.post("told", "the-told-secret", Map.of("paid", "no-payment-yet")).expect(200);

        Run before = reread("told");
        assertThat(before.exit()).isEqualTo(1);
        assertThat(before.out()).contains(shop.id() + "/told: 0 read, 2 still unreadable", "payed is missing");
        assertThat(shop.list("/v1/cases?status=open")).hasSize(1);

        folder.put("told", MoodyPlugin.jar("told"));
        for (int time = 0; time < 2; time++) {
            assertThat(reread("told")).isEqualTo(new Run(0, shop.id() + "/told: 2 read, 0 still unreadable\n", ""));
        }

        assertThat(shop.deliveries("payment.paid", payment)).hasSize(1);
        assertThat(shop.status(shop.create("told", "gateway_reference", "no-payment-yet")))
                .isEqualTo("paid");
        assertThat(shop.list("/v1/cases?status=open&kind=unreadable_notice")).isEmpty();
        assertThat(reread("nobody").err()).isEqualTo("wasl: there is no nobody account with a working plugin\n");
    }

    private static Shop misread(String id) throws IOException {
        folder.put(id, MoodyPlugin.jar(id, "", "payed"));
        return folder.addShop(id, Map.of("secret", "the-" + id + "-secret"));
    }

    private static String heard(Shop shop, String id, String reference) {
        String payment = shop.create(id, "gateway_reference", reference);
        Reply reply = folder.post(id, "the-" + id + "-secret", Map.of("paid", reference));
        assertThat(reply.expect(200).get("result").asText()).isEqualTo("unreadable");
        return payment;
    }

    private static void retry(Shop shop) {
        String supportCase = shop.list("/v1/cases?status=open&kind=unreadable_notice")
                .get(0)
                .get("id")
                .asText();
        shop.post("/v1/cases/" + supportCase + "/resolve", Map.of("action", "retry"))
                .expect(200);
        folder.rig().settle();
    }

    /** The command goes by the real time, which the rig's clock must then catch up with. */
    private static Run reread(String provider) {
        Run run = Run.run(
                "reread",
                "--provider",
                provider,
                "--config",
                folder.rig().configFile().toString());
        folder.rig().clock().set(Clock.systemUTC().instant());
        folder.rig().settle();
        return run;
    }
}
