package dev.wasl.bench.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.wasl.bench.load.Load;
import dev.wasl.bench.load.Round;
import dev.wasl.bench.load.Wire;
import dev.wasl.server.config.DatabaseAddress;
import dev.wasl.server.config.Ports;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/** One host: the built product in a process of its own, with a 512 MB heap. */
public final class Wasl implements AutoCloseable {
    public static final int CONNECTIONS = 128;
    private static final String HEAP = "-Xmx512m";

    private final Lab lab;
    private final Path home;
    private final Store store;
    private final int port = Ports.free();
    private final Path config;
    private final Path log;
    private volatile @Nullable Child server;
    private volatile String cacheFolder = "";

    /** The host reaches the store's database at {@code database}. */
    public Wasl(
            Lab lab, Store store, DatabaseAddress database, List<Merchant> merchants, Map<String, Object> settings) {
        this(lab, Lab.HOME, store, database, merchants, settings);
    }

    /** Of the build in {@code home}. */
    Wasl(
            Lab lab,
            Path home,
            Store store,
            DatabaseAddress database,
            List<Merchant> merchants,
            Map<String, Object> settings) {
        this.home = home;
        this.lab = lab;
        this.store = store;
        config = lab.file("wasl.yaml");
        log = lab.file("serve.log");
        Map<String, Object> whole = Json.object("listen", "127.0.0.1:" + port, "sweep", Map.of("first_after", "1h"));
        whole.put(
                "database",
                Map.of(
                        "url",
                        database.url(),
                        "user",
                        database.user().orElseThrow(),
                        "password",
                        database.password().orElseThrow().reveal()));
        whole.put("merchants", merchants.stream().collect(Collectors.toMap(Merchant::id, Merchant::section)));
        if (home.equals(Lab.HOME)) {
            whole.put(
                    "secrets_key",
                    Base64.getEncoder().encodeToString("The key of a benchmark database.".getBytes(UTF_8)));
        }
        whole.putAll(settings);
        try {
            Files.write(config, Json.write(whole));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the seconds until it was ready. */
    public double start() {
        long began = System.nanoTime();
        launch();
        awaitReady();
        return (System.nanoTime() - began) / 1e9;
    }

    /** Restarts it and has it make its class archive. Hosts otherwise have none, so that making one disturbs no figure. */
    public void makeClassArchive() {
        Path cache = Failable.get(
                () -> Files.createTempDirectory("wasl-bench-cache-").toRealPath());
        lab.own(() -> PathUtils.deleteDirectory(cache));
        cacheFolder = cache.toString();
        close();
        launch("-Dwasl.archive.delay=2");
        Await.until(
                log.getFileName() + " shows a class archive",
                () -> process().output().contains("Made the class archive " + cache));
    }

    /** Restarts it three times with a class archive, and returns the median of the seconds until it was ready. */
    public double medianStart() {
        makeClassArchive();
        double[] seconds = new double[3];
        for (int i = 0; i < seconds.length; i++) {
            close();
            seconds[i] = start();
        }
        Arrays.sort(seconds);
        return seconds[1];
    }

    /** Does not wait. The run's own options for the JVM override these. */
    public void launch(String... javaOptions) {
        String options = String.join(" ", javaOptions) + " " + lab.options().javaOptions();
        server = child(List.of("serve", "--config", config.toString()), options, log);
    }

    public void awaitReady() {
        process().awaitReady(this::isReady);
    }

    /** After a full collection. */
    public double liveHeapMegabytes() {
        String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
        Child census = new Child(
                List.of(jcmd, Long.toString(process().pid()), "GC.class_histogram"), Map.of(), lab.file("heap.log"));
        census.exitCode();
        return Long.parseLong(census.output().replaceFirst("(?s).*\\nTotal +\\d+ +(\\d+).*", "$1")) / 1e6;
    }

    /** As Linux counts them. */
    public long threads() {
        try (Stream<Path> tasks =
                Files.list(Path.of("/proc", Long.toString(process().pid()), "task"))) {
            return tasks.count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Child process() {
        return requireNonNull(server);
    }

    private boolean isReady() {
        try {
            return send(Http.Request.of("GET", "/readyz")).status() == 200;
        } catch (Http.NoAnswer e) {
            return false;
        }
    }

    public int port() {
        return port;
    }

    public Store store() {
        return store;
    }

    public Path config() {
        return config;
    }

    public Http.Response send(Http.Request request) {
        URI url = URI.create("http://127.0.0.1:" + port).resolve(request.url());
        return lab.http().send(new Http.Request(request.method(), url, request.headers(), request.body()));
    }

    /** The body of an answer that must be 2xx. */
    public Json ask(Http.Request request) {
        Http.Response response = send(request);
        if (response.status() / 100 != 2) {
            throw new IllegalStateException(request + " got " + response.status() + " " + response.text());
        }
        return response.json();
    }

    /** As fast as it takes them. */
    public Round rush(List<byte[]> requests) {
        return Load.closed(port, CONNECTIONS, requests);
    }

    /** Sends the same request, one at a time. */
    public Round repeat(Http.Request request, int times) {
        return Load.closed(port, 1, Collections.nCopies(times, Wire.bytesOf(request)))
                .requireNoFailure();
    }

    public record Ended(int exitCode, double seconds, String output) {}

    /** Runs the launcher to its end. */
    public Ended command(String... arguments) {
        long began = System.nanoTime();
        Child child = lab.own(child(List.of(arguments), "", lab.file("command.log")));
        return new Ended(child.exitCode(), (System.nanoTime() - began) / 1e9, child.output());
    }

    /** Reports whether {@code wasl verify} agrees, and returns its seconds. */
    public double verify() {
        Ended verified = command("verify", "--config", config.toString());
        lab.report()
                .checkNone(
                        "Objections of `wasl verify`",
                        verified.exitCode() == 0 ? List.of() : List.of(verified.output()));
        return verified.seconds();
    }

    private Child child(List<String> arguments, String javaOptions, Path log) {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, home.resolve("bin/wasl").toString());
        return new Child(command, Map.of("JAVA_OPTS", HEAP + " " + javaOptions, "WASL_CACHE_DIR", cacheFolder), log);
    }

    @Override
    public void close() {
        Optional.ofNullable(server).ifPresent(Child::close);
    }
}
