package dev.wasl.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.wasl.bench.lab.Lab;
import dev.wasl.server.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The launcher and its class archive. In the quick tests, a script that prints its arguments stands in for Java. */
class LauncherTest {

    private static final String USE = "-XX:SharedArchiveFile=";
    private static final String LIST = "-XX:DumpLoadedClassList=";

    private Path folder;
    private Path home;
    private Path cache;
    private final Map<String, String> environment = new HashMap<>();

    @BeforeEach
    void install(@TempDir Path temporary) throws IOException {
        folder = temporary.toRealPath();
        home = folder.resolve("with a space");
        cache = folder.resolve("my cache/wasl");
        program(home.resolve("bin/wasl"), Files.readString(Lab.HOME.resolve("bin/wasl")));
        program(folder.resolve("jdk/bin/java"), "#!/bin/sh\nprintf '%s\\n' \"$@\"\n");
        Files.writeString(Files.createDirectory(home.resolve("lib")).resolve("wasl-server.jar"), "one");
        environment.putAll(Map.of(
                "JAVA_HOME", folder.resolve("jdk").toString(), "WASL_CACHE_DIR", cache.toString(), "JAVA_OPTS", ""));
    }

    @Test
    void onlyAHostListsItsClassesAndEveryCommandUsesTheArchive() throws IOException {
        assertThat(output("check", "a b", "*")).endsWith("check", "a b", "*").noneMatch(LauncherTest::sharesClasses);
        assertThat(cache).doesNotExist();

        Path archive = archive();

        assertThat(output("serve")).contains(USE + archive).noneMatch(option -> option.startsWith(LIST));
        assertThat(output("check")).contains(USE + archive);
    }

    @Test
    void anUpgradeNeverRunsTheOldCodeEvenIfSizesAndTimesAgree() throws IOException {
        Path old = archive();
        Path jar = home.resolve("lib/wasl-server.jar");
        FileTime built = Files.getLastModifiedTime(jar);

        Files.setLastModifiedTime(Files.writeString(jar, "two"), built);

        assertThat(archive()).isNotEqualTo(old);
    }

    @ParameterizedTest
    @CsvSource({"0, 646", "1, 770", "1, 1777", "2, 775", "3, 707"})
    void anArchiveThatOthersCouldReplaceIsNotUsed(int levelsUp, String mode) throws IOException {
        Path open = Stream.iterate(archive(), Path::getParent)
                .skip(levelsUp)
                .findFirst()
                .orElseThrow();

        Files.setAttribute(open, "unix:mode", Integer.parseInt(mode, 8));

        assertThat(output("serve")).endsWith("serve").noneMatch(LauncherTest::sharesClasses);
    }

    @ParameterizedTest
    @CsvSource({"WASL_CACHE_DIR, ''", "WASL_CACHE_DIR, /dev/null/cache", "JAVA_OPTS, -Xshare:off"})
    void itStartsWithoutAnArchiveWhereItCanHaveNone(String variable, String value) throws IOException {
        archive();

        environment.put(variable, value);

        assertThat(output("serve")).endsWith("serve").noneMatch(LauncherTest::sharesClasses);
    }

    @Test
    @Tag("slow")
    void aHostMakesTheArchiveAndDropsOneThatJavaCannotUse() throws Exception {
        home = Lab.HOME;
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("WASL_LOG_LEVEL", "INFO");
        environment.put("JAVA_OPTS", "-Xmx128m -XX:TieredStopAtLevel=1 -Dwasl.archive.delay=0");
        Files.writeString(folder.resolve("wasl.yaml"), "listen: 127.0.0.1:0\nmerchants: {}");
        serveUntilItHasAnArchive();
        Path archive = cache.toFile()
                .listFiles((any, name) -> name.endsWith(".jsa"))[0]
                .toPath();

        assertThat(cache.toFile().list())
                .containsExactlyInAnyOrder(archive.getFileName().toString(), "classes.lock");
        environment.put("JAVA_OPTS", "-verbose:class");
        assertThat(output("--version"))
                .anyMatch(line -> line.endsWith(Main.class.getName() + " source: shared objects file"));

        environment.put("JAVA_OPTS", "-XX:-UseCompressedOops");
        assertThat(output("--version")).singleElement().asString().startsWith("wasl ");
        assertThat(output("serve", "--config", "missing.yaml")).anyMatch(line -> line.contains("This JVM cannot use"));
        assertThat(archive).doesNotExist();
    }

    /** It must also have started, or it would leave its database running. */
    private void serveUntilItHasAnArchive() throws Exception {
        Process host = launch("serve");
        try {
            assertThat(CompletableFuture.supplyAsync(() -> host.inputReader(UTF_8)
                                    .lines()
                                    .filter(line -> line.contains("class archive") || line.contains("is listening"))
                                    .limit(2)
                                    .toList())
                            .get(3, TimeUnit.MINUTES))
                    .anyMatch(line -> line.contains("Made the class archive"));
        } finally {
            host.destroy();
            host.waitFor();
        }
    }

    /** Puts a file where a host would make its archive. */
    private Path archive() throws IOException {
        List<String> options = output("serve");
        assertThat(options).anyMatch(option -> option.startsWith(LIST + cache));
        Path archive = Path.of(options.stream()
                .filter(option -> option.startsWith("-Dwasl.archive="))
                .findFirst()
                .orElseThrow()
                .split("=", 2)[1]);
        return Files.setPosixFilePermissions(Files.createFile(archive), PosixFilePermissions.fromString("r--------"));
    }

    private static boolean sharesClasses(String option) {
        return option.startsWith(USE) || option.startsWith(LIST);
    }

    private List<String> output(String... arguments) throws IOException {
        return launch(arguments).inputReader(UTF_8).lines().toList();
    }

    private Process launch(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "sh", home.resolve("bin/wasl").toString())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.command().addAll(List.of(arguments));
        builder.environment().putAll(environment);
        return builder.start();
    }

    private static void program(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.setPosixFilePermissions(Files.writeString(file, text), PosixFilePermissions.fromString("rwx------"));
    }
}
