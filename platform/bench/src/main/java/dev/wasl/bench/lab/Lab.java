package dev.wasl.bench.lab;

import static java.util.Objects.requireNonNull;

import dev.wasl.bench.load.LeanServer;
import dev.wasl.loopback.LoopbackServer;
import dev.wasl.server.client.PooledHttp;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.simulation.Faults;
import dev.wasl.spi.Json;
import dev.wasl.spi.call.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run. What a scenario starts here is stopped when the scenario ends; its logs stay in the folder. */
public final class Lab implements AutoCloseable {
    public static final Path HOME =
            Path.of(requireNonNull(System.getProperty("wasl.home"))).toAbsolutePath();
    private static final Logger LOG = LoggerFactory.getLogger(Lab.class);
    private static final Http LOST = request -> Http.Response.json(200, Map.of());

    public record Options(double scale, String javaOptions, boolean withPeer, long seed, Optional<Path> baseline) {}

    public interface Experiment {
        void run(Lab lab) throws Exception;
    }

    private final Path folder;
    private final Options options;
    private final Report report;
    private final Postgres postgres;
    private final Plugins plugins = Plugins.bundledAnd(List.of(), Clock.systemUTC());
    private final PooledHttp http = new PooledHttp(Duration.ofSeconds(30));
    private final Deque<AutoCloseable> started = new ConcurrentLinkedDeque<>();
    private final AtomicInteger files = new AtomicInteger();
    private final AtomicBoolean closed = new AtomicBoolean();
    private String scenario = "";

    public Lab(Path folder, Options options, Report report) throws IOException {
        this.folder = Files.createTempDirectory(Files.createDirectories(folder), "run-");
        this.options = options;
        this.report = report;
        postgres = new Postgres(this.folder);
        report.heading(Runtime.getRuntime().availableProcessors() + " cores, Java " + System.getProperty("java.version")
                + ", " + postgres.describe() + ", scale " + options.scale() + ". Logs are in " + this.folder + ".");
    }

    public void run(String name, Experiment experiment) {
        scenario = name;
        report.begin(name);
        // Otherwise what earlier scenarios left could cause a long pause in this one.
        System.gc();
        try {
            experiment.run(this);
        } catch (Exception e) {
            LOG.error("The scenario {} broke off", name, e);
            report.abort(e);
        } finally {
            stopAll();
        }
        if (!closed.get()) {
            postgres.dropDatabases();
        }
    }

    public Options options() {
        return options;
    }

    public Report report() {
        return report;
    }

    public Postgres postgres() {
        return postgres;
    }

    public Http http() {
        return http;
    }

    public int scaled(int fullSize) {
        return Math.max(1, (int) Math.round(fullSize * options.scale()));
    }

    /** A new path in the run's folder. */
    public Path file(String name) {
        return folder.resolve(scenario + "-" + files.incrementAndGet() + "-" + name);
    }

    public <T extends AutoCloseable> T own(T resource) {
        started.push(resource);
        return resource;
    }

    public Store database() {
        return own(new Store(postgres.createDatabase()));
    }

    /** Its notices are lost, so the scenario sends those that it wants. */
    public Gateway<?> gateway(String provider) {
        return gateway(provider, LOST);
    }

    public Gateway<?> gateway(String provider, Http notices) {
        Gateway<?> gateway = simulate(provider, notices);
        return gateway.servedAt(own(new LoopbackServer(gateway.simulated())).url());
    }

    /** One that is never told to be slow, and so needs no thread for each call. Its notices are lost. */
    public Gateway<?> instantGateway(String provider) throws IOException {
        Gateway<?> gateway = simulate(provider, LOST);
        gateway.simulated().misbehave(new Faults(100, 0, 0, Duration.ZERO, 0, 0, 0, Duration.ZERO));
        return gateway.servedAt(own(new LeanServer(gateway.simulated())).url());
    }

    public Gateway<?> bank() {
        return simulate("iso8583", LOST).servedOverTcp();
    }

    private Gateway<?> simulate(String provider, Http notices) {
        return own(new Gateway<>(plugins.registry().provider(provider).orElseThrow(), notices, options.seed()));
    }

    /** What this process has used: the load generator, the gateways and the endpoints. */
    public Duration processorTime() {
        return Child.processorTime(ProcessHandle.current());
    }

    /** A running host on a new database. The settings, names and values in turn, join the top of its configuration. */
    public Wasl host(List<Merchant> merchants, Object... settings) {
        Store store = database();
        Wasl wasl = own(new Wasl(this, store, store.address(), merchants, Json.object(settings)));
        wasl.start();
        return wasl;
    }

    /** The same, of another build. */
    public Wasl hostOf(Path home, List<Merchant> merchants) {
        Store store = database();
        Wasl wasl = own(new Wasl(this, home, store, store.address(), merchants, Map.of()));
        wasl.start();
        return wasl;
    }

    private void stopAll() {
        for (AutoCloseable next = started.poll(); next != null; next = started.poll()) {
            try {
                next.close();
            } catch (Exception e) {
                LOG.warn("Something did not stop", e);
            }
        }
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            started.addAll(List.of(http, plugins, postgres));
            stopAll();
        }
    }
}
