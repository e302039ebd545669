package dev.wasl.server.backup;

import static dev.wasl.server.database.TestDatabase.query;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.wasl.core.store.BodyCompression;
import dev.wasl.server.cli.Run;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.database.TestDatabase;
import dev.wasl.server.rig.AtOnce;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class BackupTest {
    @TempDir
    Path folder;

    @Test
    void aBackupTakenUnderLoadRestoresIntoTheEmbeddedDatabase() throws IOException {
        Path backup = folder.resolve("backup.zip");
        try (Rig rig = new Rig(TestDatabase.fresh(), Map.of("public_url", "https://pay.example.com"))) {
            Shop shop = rig.addShop();
            String paid = shop.paid("stripe", "wallet", "w", "description", "وصل\t\\N\n");
            var before = shop.payment(paid);
            var evidence = shop.list("/v1/payments/" + paid + "/notices");
            List<Integer> exits = AtOnce.run(3, i -> {
                for (int more = 0; i > 0 && more < 40; more++) {
                    shop.post("/v1/payments", Shop.request("fawry")).expect(202);
                }
                return i > 0 ? 0 : run("backup", rig.configFile(), backup).exit();
            });
            assertThat(exits).containsOnly(0);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup)))
                    .isEqualTo("rw-------");
            assertThat(run("backup", rig.configFile(), backup).err()).contains("already exists");
            assertThat(run("restore", rig.configFile(), backup).err()).contains("already holds data");

            rig.stop(rig.host());
            rig.reconfigure(config -> {
                config.remove("database");
                config.put("data_dir", folder.resolve("data").toString());
            });
            Run restore = run("restore", rig.configFile(), backup);
            assertThat(restore.exit()).as(restore.err()).isZero();
            rig.addHost();

            assertThat(shop.payment(paid)).isEqualTo(before);
            assertThat(shop.list("/v1/payments/" + paid + "/notices")).isEqualTo(evidence);
            assertThat(shop.balance("w")).isEqualTo(15_000);
            String later = rig.addShop().paid("stripe");
            shop.paid("paymob");
            assertThat(shop.get("/v1/payments/" + later).status()).isEqualTo(404);
            assertThat(shop.list("/v1/events?type=payment.paid")).hasSize(2);
            assertThat(run("backup", rig.configFile(), folder.resolve("embedded.zip"))
                            .exit())
                    .isZero();
            rig.assertVerifies();
        }
    }

    @Test
    void compressedBodiesAreRestoredWithTheirDictionaries() {
        Path backup = folder.resolve("backup.zip");
        try (Rig rig = new Rig()) {
            Shop shop = rig.addShop();
            // Stripe's bodies are enough to get a dictionary, and Paymob's are too few.
            List<String> payments = new ArrayList<>();
            IntStream.range(0, 20).forEach(i -> payments.add(shop.paid("stripe")));
            payments.add(shop.paid("paymob"));
            Supplier<List<JsonNode>> evidence = () -> payments.stream()
                    .flatMap(payment -> shop.list("/v1/payments/" + payment + "/notices").stream())
                    .toList();
            List<JsonNode> before = evidence.get();
            assertThat(before).isNotEmpty().allMatch(notice -> notice.hasNonNull("body_base64"));
            rig.clock().advance(Duration.ofMinutes(2));
            new BodyCompression(rig.core().database(), rig.clock(), Duration.ofMinutes(1)).run();
            assertThat(run("backup", rig.configFile(), backup).exit()).isZero();

            rig.stop(rig.host());
            DatabaseAddress restored = TestDatabase.fresh();
            rig.reconfigure(config -> config.put("database", Rig.section(restored)));
            Run restore = run("restore", rig.configFile(), backup);
            assertThat(restore.exit()).as(restore.err()).isZero();
            rig.addHost();

            String compressed = "select count(*) from wasl.notice_bodies where compressed is not null and dictionary ";
            assertThat(query(restored, compressed + "is not null")).isNotEqualTo("0");
            assertThat(query(restored, compressed + "is null")).isNotEqualTo("0");
            assertThat(evidence.get()).isEqualTo(before);
            rig.assertVerifies();
        }
    }

    @Test
    void aDamagedBackupLeavesNothingBehind() throws IOException {
        Path backup = folder.resolve("backup.zip");
        try (Rig rig = new Rig()) {
            rig.addShop().paid("stripe");
            assertThat(run("backup", rig.configFile(), backup).exit()).isZero();
        }
        DatabaseAddress empty = TestDatabase.fresh();
        Path config = configOf(empty);
        assertThat(run("backup", config, folder.resolve("nothing.zip")).err()).contains("nothing to back up");
        byte[] whole = Files.readAllBytes(backup);
        byte[] flipped = whole.clone();
        flipped[new String(whole, ISO_8859_1).indexOf("notice_bodies") + 200] ^= 1;

        for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length / 2), flipped, "junk".getBytes(UTF_8))) {
            Run restore = run("restore", config, Files.write(folder.resolve("damaged.zip"), damaged));

            assertThat(restore.exit()).isEqualTo(1);
            assertThat(restore.err()).hasLineCount(1).contains("was not restored");
            assertThat(query(empty, "select count(*) from wasl.events")).isEqualTo("0");
        }
        assertThat(run("restore", config, backup).exit()).isZero();
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files).noneMatch(file -> file.toString().endsWith(".part"));
        }
    }

    @Test
    void anOlderWaslRefusesANewerSchemaAndItsBackup() throws IOException {
        DatabaseAddress newer = TestDatabase.fresh();
        Path config = configOf(newer);
        assertThat(Run.run("verify", "--config", config.toString()).exit()).isZero();
        query(
                newer,
                "insert into wasl.flyway_schema_history values (999, '999', 'future', 'SQL', 'V999__future.sql', 1, 'wasl', now(), 1, true)");

        Run serve = Run.run("serve", "--config", config.toString());
        assertThat(serve.exit()).isEqualTo(1);
        assertThat(serve.err()).hasLineCount(1).contains("a newer Wasl has taken its schema to version 999");

        Path backup = folder.resolve("newer.zip");
        assertThat(run("backup", config, backup).exit()).isZero();
        assertThat(run("restore", configOf(TestDatabase.fresh()), backup).err())
                .hasLineCount(1)
                .contains("needs schema version 999");
    }

    @Test
    void aCommandThatTheDatabaseFailsSaysSoInOneLine() throws IOException {
        DatabaseAddress database = TestDatabase.fresh();
        String config = configOf(database).toString();
        assertThat(Run.run("verify", "--config", config).exit()).isZero();
        query(database, "alter table wasl.events rename to elsewhere");

        Run verify = Run.run("verify", "--config", config);

        assertThat(verify.exit()).isEqualTo(1);
        assertThat(verify.err()).hasLineCount(1).contains("does not exist").doesNotContain("select");
    }

    private Path configOf(DatabaseAddress database) throws IOException {
        return Files.writeString(
                Files.createTempFile(folder, "wasl", ".yaml"),
                TestDatabase.yaml(database) + "listen: 127.0.0.1:0\nmerchants: {}");
    }

    static Run run(String command, Path config, Path file) {
        return Run.run(command, "--config", config.toString(), file.toString());
    }
}
