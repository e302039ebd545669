package dev.wasl.server.plugin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.wasl.spi.Provider;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.crypto.Mac;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.pf4j.ExtensionPoint;

@Tag("slow")
class PluginsTest {
    @TempDir
    Path folder;

    private Instant now = Instant.EPOCH;
    private Predicate<Registry.Entry> works = update -> true;
    private Plugins plugins;

    @BeforeEach
    void start() {
        InstantSource time = () -> now;
        plugins = new Plugins(List.of(folder), time.withZone(ZoneOffset.UTC));
    }

    @AfterEach
    void stop() {
        plugins.close();
    }

    @Test
    void addsUpdatesAndRemovesWithoutChangingARegistryInUse() throws IOException {
        put("acme.jar", PluginJar.of("acme", "1.0.0").bytes());
        Registry first = plugins.registry();
        assertThat(rescan()).isFalse();
        assertThat(plugins.registry()).isSameAs(first);

        put("acme.jar", PluginJar.of("acme", "1.1.0").bytes());
        assertThat(running(plugins.registry())).isEqualTo("1.1.0");
        assertThat(running(first)).isEqualTo("1.0.0");

        Files.delete(folder.resolve("acme.jar"));
        assertThat(rescan()).isTrue();
        assertThat(plugins.registry().provider("acme")).isEmpty();
    }

    @Test
    void theOldVersionServesUntilTheNewOneIsWhole() throws IOException {
        put("acme.jar", PluginJar.of("acme", "1.0.0").bytes());
        byte[] update = PluginJar.of("acme", "2.0.0").bytes();

        put("acme.jar", Arrays.copyOf(update, update.length / 2));
        now = now.plus(Plugins.GRACE.multipliedBy(2));
        rescan();
        assertThat(running(plugins.registry())).isEqualTo("1.0.0");
        assertThat(plugins.registry().providers().get("acme").state()).isEqualTo(Registry.State.UPDATE_REFUSED);
        assertThat(reasons()).singleElement().asString().contains("not a whole jar");

        put("acme.jar", update);
        assertThat(running(plugins.registry())).isEqualTo("2.0.0");
        assertThat(reasons()).isEmpty();
    }

    @Test
    void aDuplicateWaitsUntilTheFirstIsRemoved() throws IOException {
        put("b.jar", PluginJar.of("acme", "1.0.0").bytes());
        put("a.jar", PluginJar.of("acme", "2.0.0").bytes());
        assertThat(running(plugins.registry())).isEqualTo("1.0.0");
        assertThat(reasons()).singleElement().asString().contains("duplicate", "b.jar");

        Files.delete(folder.resolve("b.jar"));
        rescan();
        assertThat(running(plugins.registry())).isEqualTo("2.0.0");
    }

    @Test
    void anUpdateUnderAnotherNameTakesOverOnlyOnceItWorksAndIsInUse() throws IOException {
        put("acme-1.jar", PluginJar.of("acme", "1.0.0").bytes());
        works = update -> false;
        Files.delete(folder.resolve("acme-1.jar"));
        put("acme-2.jar", PluginJar.of("acme", "2.0.0").bytes());
        assertThatThrownBy(() -> plugins.adopt(update -> true, next -> {
                    throw new IllegalStateException("not deployed");
                }))
                .hasMessage("not deployed");
        now = now.plus(Plugins.GRACE.multipliedBy(2));
        rescan();

        assertThat(running(plugins.registry())).isEqualTo("1.0.0");
        assertThat(plugins.registry().providers().get("acme").state()).isEqualTo(Registry.State.UPDATE_REFUSED);

        plugins.adopt(update -> true, next -> {});
        assertThat(running(plugins.registry())).isEqualTo("2.0.0");
        assertThat(reasons()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0.0", ">=1.0.0 & <1.1.0", "1.1.0"})
    void loadsAPluginThatAsksForThisApiOrAnEarlierOne(String requires) throws IOException {
        put("acme.jar", PluginJar.of("acme", "1.0.0").requiring(requires).bytes());

        assertThat(plugins.registry().providers()).containsOnlyKeys("acme");
    }

    static Stream<Map.Entry<String, PluginJar>> faulty() {
        PluginJar plain = PluginJar.of("bad", "1.0.0");
        return Stream.of(
                Map.entry("needs plugin API >=2.0.0, and this host has 1.1.0", plain.requiring(">=2.0.0")),
                Map.entry("needs plugin API >=1.2.0", plain.requiring(">=1.2.0")),
                Map.entry("needs plugin API 0.9.0", plain.requiring("0.9.0")),
                Map.entry("manifest needs", plain.requiring("")),
                Map.entry(
                        "failed to start: IllegalStateException: no licence",
                        plain.with(lifecycle("throw new IllegalStateException(\"no licence\");", ""))),
                Map.entry(
                        "did not load within 10 s",
                        plain.with(lifecycle("new java.util.concurrent.Semaphore(0).acquireUninterruptibly();", ""))),
                Map.entry("Plugin-Class that cannot be created", plain.with("public static class Lifecycle {}")),
                Map.entry("provider id \"wallet\"", PluginJar.of("wallet", "1.0.0")),
                Map.entry("no luck", plain.with("static { if (true) throw new IllegalStateException(\"no luck\"); }")),
                Map.entry("picocli.CommandLine", plain.with("{ picocli.CommandLine.Help.Ansi.values(); }")));
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void refusesAFaultyPluginAndCarriesOn(Map.Entry<String, PluginJar> fault) throws IOException {
        Files.write(folder.resolve("a.jar"), fault.getValue().bytes());
        put("b.jar", PluginJar.of("acme", "1.0.0").bytes());

        assertThat(plugins.registry().providers()).containsOnlyKeys("acme");
        assertThat(reasons()).singleElement().asString().contains(fault.getKey());
    }

    @Test
    void aPluginSeesTheJdkAndTheApiAndNothingElseOfTheHost() throws Exception {
        put("acme.jar", PluginJar.of("acme", "1.0.0").bytes());
        ClassLoader loader = loader();

        for (Class<?> shared :
                List.of(Provider.class, ExtensionPoint.class, Nullable.class, Mac.class, Connection.class)) {
            assertThat(loader.loadClass(shared.getName())).isSameAs(shared);
        }
        for (String hidden :
                List.of(Plugins.class.getName(), "org.slf4j.Logger", "com.fasterxml.jackson.databind.JsonNode")) {
            assertThatThrownBy(() -> loader.loadClass(hidden)).isInstanceOf(ClassNotFoundException.class);
        }
        assertThat(loader.getResource("logback.xml")).isNull();
    }

    @Test
    void releasesAReplacedVersionAfterItsGrace() throws Exception {
        put("acme.jar", PluginJar.of("acme", "1.0.0").bytes());
        WeakReference<ClassLoader> old = new WeakReference<>(loader());
        Path copy = Path.of(loader().getURLs()[0].toURI());
        put("acme.jar", PluginJar.of("acme", "2.0.0").bytes());
        assertThat(copy).exists();

        now = now.plus(Plugins.GRACE);
        rescan();
        System.gc();

        assertThat(old.refersTo(null)).isTrue();
        assertThat(copy).doesNotExist();
    }

    @Test
    void startsAPluginBeforeItsProviderAndStopsItOnceReplacedOrClosed() throws IOException {
        Path log = Files.createFile(folder.resolve("log"));
        put("acme.jar", logging("1.0.0", log));
        put("acme.jar", logging("2.0.0", log));
        assertThat(log).hasContent("start 1.0.0;provider;start 2.0.0;provider;");

        Files.writeString(log, "");
        now = now.plus(Plugins.GRACE);
        rescan();
        assertThat(log).hasContent("stop 1.0.0;");

        plugins.close();
        assertThat(log).hasContent("stop 1.0.0;stop 2.0.0;");
    }

    @Test
    void aReplacedVersionStaysWholeThroughACallOfAnyLength() throws Exception {
        put(
                "acme.jar",
                PluginJar.of("acme", "1.0.0")
                        .with(lifecycle("", "throw new IllegalStateException();"))
                        .bytes());
        Registry old = plugins.registry();
        Path copy = Path.of(loader().getURLs()[0].toURI());
        put("acme.jar", PluginJar.of("acme", "2.0.0").bytes());

        String version = old.providers().get("acme").guard().work().run(Duration.ofHours(2), () -> {
            now = now.plus(Duration.ofHours(1));
            rescan();
            return running(old);
        });
        assertThat(version).isEqualTo("1.0.0");

        rescan();
        now = now.plus(Plugins.GRACE);
        rescan();
        assertThat(copy).doesNotExist();
    }

    private static String lifecycle(String start, String stop) {
        return "public static class Lifecycle extends org.pf4j.Plugin { public void start() { %s } public void stop() { %s } }"
                .formatted(start, stop);
    }

    private static byte[] logging(String version, Path log) throws IOException {
        String members = """
   { log("provider"); }
   static void log(String step) {
       try (var out = new java.io.FileWriter("%s", true)) { out.write(step + ";"); }
       catch (java.io.IOException e) { throw new IllegalStateException(e); }
   }
   """.formatted(log);
        return PluginJar.of("acme", version)
                .with(members + lifecycle("log(\"start \" + Late.version());", "log(\"stop \" + Late.version());"))
                .bytes();
    }

    @Test
    void saysThatAFolderIsMissing() {
        try (Plugins none = new Plugins(List.of(folder.resolve("typo")), Clock.systemUTC())) {
            assertThat(none.registry().refusals())
                    .containsExactly(new Registry.RejectedJar(folder.resolve("typo"), "does not exist"));
        }
    }

    private void put(String name, byte[] jar) throws IOException {
        Files.write(folder.resolve(name), jar);
        assertThat(rescan()).isTrue();
    }

    private boolean rescan() {
        boolean changed = plugins.rescan();
        if (changed) {
            plugins.adopt(works, next -> {});
        }
        return changed;
    }

    private URLClassLoader loader() {
        return (URLClassLoader)
                plugins.registry().provider("acme").orElseThrow().getClass().getClassLoader();
    }

    private List<String> reasons() {
        return plugins.registry().refusals().stream()
                .map(Registry.RejectedJar::reason)
                .toList();
    }

    private static String running(Registry registry) {
        return registry.provider("acme").orElseThrow().identity(null);
    }
}
