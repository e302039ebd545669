package dev.wasl.server.upgrade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.rig.PluginFolder;
import dev.wasl.server.rig.Shop;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleasedPluginTest {
    @Test
    void aJarCompiledAgainstTheFirstApiTakesAPaymentAndARefund(@TempDir Path path) throws IOException {
        try (PluginFolder folder = new PluginFolder(path)) {
            folder.put("acme", Release.resource("/releases/1/plugin-acme.jar"));
            Shop shop = folder.addShop("acme", Map.of("simulate", true));

            String payment = shop.create("acme");
            shop.post("/v1/test/payments/" + payment + "/pay", Map.of()).expect(200);
            assertThat(shop.status(payment)).isEqualTo("paid");

            shop.refund(payment, null).expect(202);
            folder.rig().settle();
            assertThat(shop.status(payment)).isEqualTo("refunded");
        }
    }
}
