package dev.wasl.server.rig;

import dev.wasl.server.database.TestDatabase;
import dev.wasl.spi.Json;
import dev.wasl.spi.Provider;
import dev.wasl.spi.Secret;
import dev.wasl.spi.notice.Notice;
import dev.wasl.spi.notice.Signature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rig whose hosts watch a folder of plugins. Each change is taken up before it returns. */
public record PluginFolder(Path path, Rig rig) implements AutoCloseable {
    public PluginFolder(Path path) {
        this(path, new Rig(TestDatabase.fresh(), Map.of("plugin_dirs", List.of(path.toString()))));
    }

    public void put(String provider, byte[] jar) throws IOException {
        Files.move(
                Files.write(path.resolve("incoming"), jar),
                path.resolve(provider + ".jar"),
                StandardCopyOption.ATOMIC_MOVE);
        rig.host().reload();
    }

    public void remove(String provider) throws IOException {
        Files.delete(path.resolve(provider + ".jar"));
        rig.host().reload();
    }

    public Provider<?> loaded(String provider) {
        return rig.host().installation().plugins().registry().provider(provider).orElseThrow();
    }

    /** A new merchant that has this account besides the usual ones. */
    public Shop addShop(String provider, Map<String, Object> account) {
        Shop shop = rig.addShop();
        rig.reconfigure(config -> rig.sectionOf(shop, "providers").put(provider, new HashMap<>(account)));
        return shop;
    }

    /** Posts a body that is signed as a whole, in {@code X-Signature}. */
    public Reply post(String provider, String secret, Object json) {
        byte[] body = Json.write(json);
        Map<String, String> headers = Map.of("X-Signature", Signature.hmacOf("HmacSHA256", new Secret(secret), body));
        return rig.post(rig.host(), provider, new Notice(headers, "", body, Instant.EPOCH));
    }

    @Override
    public void close() {
        try (rig) {
            rig.assertVerifies();
        }
    }
}
