package dev.wasl.server.money;

import static dev.wasl.server.money.Bank.PROVIDER;
import static dev.wasl.server.money.Bank.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.wasl.core.domain.OperationState;
import dev.wasl.core.domain.Order;
import dev.wasl.server.config.Ports;
import dev.wasl.server.rig.Program;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The bank link, with TLS in both directions, against a bank built on the npm package {@code iso_8583}. */
@Tag("slow")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class BankPeerTest {
    private static final Path SOURCE = Path.of("src", "test", "bank").toAbsolutePath();
    private static final String PASSWORD = "test-only";

    private final int port = Ports.free();
    private Path folder;
    private String certificate;
    private String key;
    private Process peer;
    private Rig rig;

    @BeforeAll
    void startBank(@TempDir Path temporary) throws IOException, GeneralSecurityException {
        assumeTrue(Files.isDirectory(SOURCE.resolve("node_modules")), "iso_8583 is not installed; .ci/run installs it");
        folder = temporary;
        new Program(Path.of(System.getProperty("java.home"), "bin", "keytool"), folder)
                .run(
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-alias",
                        "bank",
                        "-dname",
                        "CN=bank",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        "bank.p12",
                        "-storepass",
                        PASSWORD);
        KeyStore store = KeyStore.getInstance(folder.resolve("bank.p12").toFile(), PASSWORD.toCharArray());
        certificate = pem(
                "certificate.pem", "CERTIFICATE", store.getCertificate("bank").getEncoded());
        key = pem(
                "key.pem",
                "PRIVATE KEY",
                store.getKey("bank", PASSWORD.toCharArray()).getEncoded());
        peer = Program.find("node", folder)
                .serve(port, SOURCE.resolve("bank.cjs").toString(), Integer.toString(port));
        rig = new Rig();
    }

    @AfterAll
    void stop() {
        Optional.ofNullable(rig).ifPresent(Rig::close);
        Optional.ofNullable(peer).ifPresent(Process::destroy);
    }

    @Test
    void everyKindOfMessageIsUnderstoodAndTheBooksAgree() throws IOException {
        Shop shop = shopWith();
        Bank bank = new Bank(shop);

        String paid = id(bank.charge("paid"));
        String declined = id(bank.charge("declined", "amount", 5_100));
        String captured = id(bank.charge("captured", "capture", "manual"));
        String released = id(bank.charge("released", "capture", "manual"));
        String late = id(bank.charge("late", "amount", 6_800));
        rig.settle();
        shop.refund(paid, 4_000L).expect(202);
        shop.post("/v1/payments/" + captured + "/capture", Map.of("amount", 12_000), "Idempotency-Key", "k")
                .expect(202);
        shop.cancel(released);
        rig.settle();

        assertThat(Stream.of(paid, declined, captured, released, late).map(shop::status))
                .containsExactly("paid", "failed", "paid", "cancelled", "failed");
        assertThat(bank.evidenceOf(late)).contains("OK 123");
        assertThat(Files.readString(folder.resolve("books.json")))
                .isEqualTo("{\"taken\":23000,\"held\":0,\"read\":\"0100 0200 0220 0420 0800 0810\"}");
        assertThat(shop.list("/v1/cases")).isEmpty();
        rig.assertVerifies();
    }

    @Test
    void nothingIsSentUnlessBothSidesProveWhoTheyAre() {
        for (Shop shop : List.of(
                shopWith("tls_ca", null),
                shopWith("host", "127.0.0.2"),
                shopWith("tls_certificate", null, "tls_key", null))) {
            String payment = id(new Bank(shop).charge("A-1"));
            rig.settle();

            Order order = shop.storedOrder(payment).order();
            assertThat(order.unsettledCardCharge().orElseThrow().status()).isEqualTo(OperationState.Status.QUEUED);
        }
    }

    /** A null leaves a setting out. */
    private Shop shopWith(Object... changes) {
        Map<String, Object> account = Json.object(
                "host",
                "127.0.0.1",
                "port",
                port,
                "terminal_id",
                "T1",
                "merchant_id",
                "M1",
                "acquirer_id",
                "123456",
                "token_prefixes",
                List.of("999"),
                "timeout",
                "2s",
                "tls_ca",
                certificate.replaceAll("\\R", ""),
                "tls_certificate",
                certificate,
                "tls_key",
                key);
        for (int i = 0; i < changes.length; i += 2) {
            Object value = changes[i + 1];
            account.compute((String) changes[i], (name, usual) -> value);
        }
        return rig.addShop("providers", Map.of(PROVIDER, account));
    }

    private String pem(String file, String label, byte[] encoded) throws IOException {
        String text = "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(encoded));
        Files.writeString(folder.resolve(file), text);
        return text;
    }
}
