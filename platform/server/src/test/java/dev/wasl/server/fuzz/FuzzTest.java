package dev.wasl.server.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.core.support.Hashes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Jazzer runs only with {@code -Dwasl.fuzz=SECONDS}, on every target or on those that match {@code
 * -Dwasl.fuzz.target=REGEX}. The seeds and what it has found are tested always.
 */
class FuzzTest {
    private static final int SECONDS = Integer.getInteger("wasl.fuzz", 0);
    private static final String ONLY = System.getProperty("wasl.fuzz.target", ".*");

    static List<String> targets() {
        return Targets.all(Path.of("unused")).keySet().stream()
                .filter(name -> name.matches(ONLY))
                .toList();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("targets")
    void anInputIsReadOrRefused(String name, @TempDir Path folder) throws IOException {
        Target target = Targets.all(folder.resolve("scratch")).get(name).get();
        List<byte[]> seeds = target.seeds();
        assertThat(seeds).isNotEmpty();
        for (byte[] seed : seeds) {
            assertThat(target.take(seed)).as(new String(seed, UTF_8)).isTrue();
        }

        if (SECONDS > 0) {
            fuzz(name, seeds);
        }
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
    void aDamagedWorkbookIsRefused(String sound, String damaged, @TempDir Path folder) throws IOException {
        byte[] workbook = StatementTarget.WORKBOOK.replace(sound, damaged).getBytes(UTF_8);

        assertThat(StatementTarget.xlsx(folder.resolve("statement")).take(workbook))
                .isFalse();
    }

    /** The corpus stays in the folder, so each run goes on from the last. */
    private static void fuzz(String name, List<byte[]> seeds) throws IOException {
        Path folder = Path.of("target", "fuzz", name).toAbsolutePath();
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
                        "--target_class=" + Targets.class.getName(),
                        "--target_args=" + name,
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
