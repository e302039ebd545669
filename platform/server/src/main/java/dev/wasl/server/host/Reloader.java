package dev.wasl.server.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.database.Database;
import dev.wasl.core.thread.Daemons;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes up edits to the configuration and changes in the plugin folders while serving. */
final class Reloader implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    /** What a host reads once, by its key in the file. */
    private static final Map<String, Function<Config, Object>> READ_AT_START = new TreeMap<>(Map.of(
            "listen", Config::listen,
            "public_url", Config::configuredPublicUrl,
            "data_dir", Config::dataDir,
            "database", Config::database,
            "redis", Config::redisUrl,
            "plugin_dirs", Config::pluginDirs,
            "sweep", Config::firstSweepAfter,
            "unmatched_after", Config::unmatchedAfter,
            "retention", Config::rawBodyRetention,
            "trusted_proxies", Config::trustedProxies));

    private record Rejected(Config config, ConfigError reason) {}

    private final Path file;
    private final Map<String, String> environment;
    private final Installation installation;
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(Daemons.named("wasl-reload"));
    private final Config started;
    private @Nullable Rejected rejected;
    private String settledText = "";
    private String lastComplaint = "";
    private boolean pluginsChanged;

    Reloader(Path file, Map<String, String> environment, Installation installation) {
        this.file = file;
        this.environment = environment;
        this.installation = installation;
        this.started = installation.deployment().config();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It logs its own failures, and ends with the timer.
    void start() {
        timer.scheduleWithFixedDelay(this::reload, 1, 1, TimeUnit.SECONDS);
    }

    /** The two are apart, so that a bad edit does not hold back a plugin's update. */
    synchronized void reload() {
        String complaint = Stream.of(
                        attempt("The plugins changed", this::reloadPlugins),
                        attempt("The configuration changed", this::reloadConfig))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
        if (!complaint.isEmpty() && !complaint.equals(lastComplaint)) {
            LOG.error("{}", complaint);
        }
        lastComplaint = complaint;
    }

    private void reloadPlugins() {
        pluginsChanged |= installation.plugins().rescan();
        if (pluginsChanged) {
            rejected = null;
            installation.redeploy(installation.deployment().config());
            pluginsChanged = false;
        }
    }

    /** Parsing a thousand merchants every second would be felt, so unchanged text is skipped unless it names files. */
    private void reloadConfig() {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new ConfigError(file + " cannot be read");
        }
        if (!text.equals(settledText)
                || text.lines().anyMatch(line -> !line.strip().startsWith("#") && line.contains("${file:"))) {
            Config config = Config.read(file, environment);
            if (!config.equals(installation.deployment().config())) {
                adopt(config);
            }
            settledText = text;
        }
    }

    /** An edit that was refused is not put to the same plugins again every second. */
    private void adopt(Config config) {
        if (rejected != null && rejected.config().equals(config)) {
            throw rejected.reason();
        }
        rejected = null;
        try {
            installation.redeploy(config);
        } catch (ConfigError e) {
            rejected = new Rejected(config, e);
            throw e;
        }
        LOG.info("The configuration was reloaded");
        READ_AT_START.forEach((key, value) -> {
            if (!value.apply(config).equals(value.apply(started))) {
                LOG.warn("The edit to {} needs a restart to take effect", key);
            }
        });
    }

    private static Optional<String> attempt(String what, Runnable reload) {
        try {
            reload.run();
            return Optional.empty();
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(what + ", but the old settings stay: "
                    + (e instanceof ConfigError ? e.getMessage() : Database.describe(e)));
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }
}
