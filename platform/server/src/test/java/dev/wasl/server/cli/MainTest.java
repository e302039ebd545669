package dev.wasl.server.cli;

import static dev.wasl.server.cli.Run.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.server.plugin.PluginJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @TempDir
    Path folder;

    @Test
    void initNeverOverwrites() throws IOException {
        Path file = folder.resolve("wasl.yaml");
        assertThat(run("init", "--config", file.toString()).exit()).isZero();
        String written = Files.readString(file);

        assertThat(run("init", "--config", file.toString()))
                .isEqualTo(new Run(1, "", "wasl: " + file + " already exists, and was left as it is\n"));
        assertThat(file).hasContent(written);
    }

    @Test
    void listsPluginsAndRefusals() throws IOException {
        Files.write(folder.resolve("acme.jar"), PluginJar.of("acme", "3.1.4").bytes());
        Files.writeString(folder.resolve("junk.jar"), "junk");
        Path file = Files.writeString(folder.resolve("wasl.yaml"), "plugin_dirs: [.]\nmerchants: {}");

        assertThat(run("plugins", "--config", file.toString()).out())
                .containsPattern("acme +3.1.4 +active +notices\n")
                .containsPattern("refused .*junk.jar is not a whole jar");
    }

    @Test
    void showsAPluginsSettings() {
        assertThat(run("plugins", "paymob").out())
                .contains("hmac_secret (signing secrets)\n", "Default: egypt.", "One of egypt, ", "Optional.");
        assertThat(run("plugins", "typo").err()).hasLineCount(1).contains("there is no typo plugin", "paymob");
    }

    @Test
    void listsPluginsWithoutAFileUnlessOneIsNamed() {
        assertThat(run("plugins").out()).startsWith("PROVIDER");
        assertThat(run("plugins", "--config", folder.resolve("typo.yaml").toString())
                        .err())
                .hasLineCount(1)
                .contains("typo.yaml does not exist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"serve", "check"})
    void aPasswordInPlaceOfItsHashIsRefusedAtOnce(String command) throws IOException {
        Path file = Files.writeString(
                folder.resolve("wasl.yaml"),
                "merchants: {}\noperators: [{name: a, password_hash: open-sesame, role: admin, merchants: []}]\n"
                        + "listen: 127.0.0.1:0\ndata_dir: wasl.yaml");

        Run run = run(command, "--config", file.toString());

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.err())
                .hasLineCount(1)
                .contains("line 2", "wasl hash-password")
                .doesNotContain("open-sesame");
    }

    @Test
    void aMistakeGetsOneLine() {
        Run run = run("init", "--confg");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains("--confg", "wasl init --help");
    }
}
