package dev.wasl.server.cli;

import static dev.wasl.server.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.config.Ports;
import dev.wasl.server.rig.Rig;
import dev.wasl.server.rig.Shop;
import dev.wasl.spi.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertifyCommandTest {
    @TempDir
    Path folder;

    @Test
    void refusesALiveMerchant() throws IOException {
        Run run = certify("live", 0);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err()).hasLineCount(1).contains("shop is a live merchant");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void refusesAMerchantThatTheDatabaseKnowsAsLive() throws IOException {
        try (Rig rig = new Rig()) {
            Shop live = rig.addShop("mode", "live");
            live.create("fawry");
            String id = live.id();
            Object edited = Map.of("mode", "test", "providers", Map.of("fawry", Map.of("simulate", true)));
            Path file = Files.write(
                    folder.resolve("wasl.yaml"),
                    Json.write(Map.of("database", Rig.section(rig.database()), "merchants", Map.of(id, edited))));

            assertThat(run(
                                    "certify",
                                    "--config",
                                    file.toString(),
                                    "--merchant",
                                    id,
                                    "--provider",
                                    "fawry",
                                    "--wait",
                                    "1",
                                    "--out",
                                    folder.resolve("out.json").toString())
                            .err())
                    .contains(id + " is a live merchant");
        }
    }

    @Test
    void refusesAMerchantWhoseModeCannotBeRead() throws IOException {
        assertThat(certify("liev", 0).err()).hasLineCount(1).contains("mode");
    }

    @Test
    void saysWhatToDoWhenAHostHasThePort() throws IOException {
        try (ServerSocket host = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(certify("test", host.getLocalPort()).err())
                    .hasLineCount(1)
                    .contains("stop `wasl serve`", "--port");
        }
    }

    @Test
    void namesWhatThePluginWillNotTake() throws IOException {
        assertThat(certify("test", 0, "--currency", "JPY").err())
                .hasLineCount(1)
                .contains("currency", "EGP");
        assertThat(certify("test", 0, "--method", "cheque").err())
                .hasLineCount(1)
                .contains("method must");
    }

    @Test
    void aGatewayThatCannotBeReachedShowsNothingAndNoDatabaseIsMade() throws IOException {
        Run run = certify("test", 0);

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).contains("the gateway did not answer", "0 held, 0 differed");
        assertThat(folder.resolve("data")).doesNotExist();
        assertThat(certify("test", 0).err()).contains("must be a new file");
    }

    private Run certify(String mode, int port, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("wasl.yaml"), """
                listen: 127.0.0.1:%d
                merchants:
                  shop:
                    mode: %s
                    providers:
                      fawry: {merchant_code: code, secure_key: key-0123456789, base_url: "http://127.0.0.1:%d"}
                """.formatted(port, mode, Ports.free()));
        Stream<String> usual = Stream.of(
                "certify",
                "--config",
                file.toString(),
                "--merchant",
                "shop",
                "--provider",
                "fawry",
                "--out",
                folder.resolve("out.json").toString());
        return run(Stream.concat(usual, Stream.of(options)).toArray(String[]::new));
    }
}
