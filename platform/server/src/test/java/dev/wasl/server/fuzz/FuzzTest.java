package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.core.support.Hashes;
import dev.wasl.server.rig.Rig;
import dev.wasl.spi.InvalidField;
import dev.wasl.spi.Provider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Jazzer runs only with {@code -Dwasl.fuzz=SECONDS}, on every target or on {@code -Dwasl.fuzz.target=NAME}. What it has
 * found is tested always.
 */
class FuzzTest {
    private static final int SECONDS = Integer.getInteger("wasl.fuzz", 0);
    private static final String ONLY = System.getProperty("wasl.fuzz.target", "");

    static List<String> noticeSenders() {
        return Rig.providers().stream()
                .filter(Provider::sendsNotices)
                .map(Provider::id)
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("noticeSenders")
    void aNoticeIsReadOrMalformed(String provider) throws IOException {
        NoticeTarget<?> target = NoticeTarget.of(provider);
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty().allMatch(target::take);

        fuzz(NoticeTarget.class, provider, seeds);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "xlsx"})
    void aStatementIsReadOrRefused(String format, @TempDir Path folder) throws IOException {
        byte[] seed = (format.equals("csv") ? StatementTarget.CSV : StatementTarget.WORKBOOK).getBytes(UTF_8);
        assertThat(StatementTarget.read(format, seed, folder.resolve("statement")))
                .isNotEmpty();

        fuzz(StatementTarget.class, format, List.of(seed));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name="Day"              | other="Day"
            Target=                 | Other=
            t="inlineStr"           | t="knlineStr"
            <row r="2">             | <row r="%">
            <v>4</v>                | <v>1.5E2</v>
            <t>charge</t>           | <t>char\16ge</t>
            <t>amount</t>           | <t>amo\20unt</t>
            r="B2"                  | r="é2"
            r="E2"                  | r="ZZZZZZ2"
            """)
    void aDamagedWorkbookIsRefused(String sound, String damaged, @TempDir Path folder) {
        byte[] workbook = StatementTarget.WORKBOOK.replace(sound, damaged).getBytes(UTF_8);

        assertThatThrownBy(() -> StatementTarget.read("xlsx", workbook, folder.resolve("statement")))
                .isInstanceOf(InvalidField.class);
    }

    /** The corpus stays in the folder, so each run goes on from the last. */
    private static void fuzz(Class<?> target, String argument, List<byte[]> seeds) throws IOException {
        assertThat(Stream.concat(Stream.of("", "csv", "xlsx"), noticeSenders().stream()))
                .as("wasl.fuzz.target")
                .contains(ONLY);
        if (SECONDS == 0 || !(ONLY.isEmpty() || ONLY.equals(argument))) {
            return;
        }
        Path folder = Path.of("target", "fuzz", argument).toAbsolutePath();
        Path corpus = Files.createDirectories(folder.resolve("corpus"));
        for (byte[] seed : seeds) {
            Files.write(corpus.resolve(Hashes.sha256(seed)), seed);
        }
        Path log = folder.resolve("jazzer.log");
        Process jazzer = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx512m",
                        "-Dwasl.home=" + System.getProperty("wasl.home"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "com.code_intelligence.jazzer.Jazzer",
                        "--target_class=" + target.getName(),
                        "--target_args=" + argument,
                        "--instrumentation_includes=dev.wasl.**:org.dhatim.**",
                        "--custom_hook_includes=dev.wasl.**:org.dhatim.**",
                        "--keep_going=10",
                        "-max_total_time=" + SECONDS,
                        "-timeout=10",
                        corpus.toString())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        int exit = jazzer.onExit().join().exitValue();
        assertThat(Files.readAllLines(log, ISO_8859_1))
                .as(log.toString())
                .filteredOn(line -> line.startsWith("== Java Exception"))
                .isEmpty();
        assertThat(exit).as(log.toString()).isZero();
    }
}
