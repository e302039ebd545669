package dev.wasl.server.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.wasl.core.database.Database;
import dev.wasl.core.domain.Case;
import dev.wasl.core.domain.NewCase;
import dev.wasl.core.jobs.PeriodicTask;
import dev.wasl.core.support.Excerpt;
import dev.wasl.core.support.Message;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Fault;
import dev.wasl.server.deployment.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies edits to the configuration, and changes in the plugin folders and the stored merchants, while serving. */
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
            "retention", Config::retention,
            "trusted_proxies", Config::trustedProxies));

    private final Path file;
    private final Map<String, String> environment;
    private final Installation installation;
    private final PeriodicTask task = new PeriodicTask("reload", this::reloadIfStable);
    private final PeriodicTask storedMerchants;
    private final Config started;
    private Set<Fault> reported = Set.of();
    private String appliedText = "";
    private String lastError = "";
    private boolean pluginsChanged;
    private volatile boolean editRefused;
    private List<Long> lastStamp = List.of();

    Reloader(Path file, Map<String, String> environment, Installation installation) {
        this.file = file;
        this.environment = environment;
        this.installation = installation;
        this.storedMerchants = new PeriodicTask("stored-merchants", installation::refreshStoredMerchants);
        this.started = installation.deployment().config();
    }

    void start() {
        task.start(Duration.ZERO, Duration.ofSeconds(1));
        storedMerchants.startEverySecond();
    }

    /** A file that has changed since the last check may still be being written. */
    private void reloadIfStable() {
        List<Long> stamp = List.of(file.toFile().lastModified(), file.toFile().length());
        if (lastStamp.isEmpty() || stamp.equals(lastStamp)) {
            reload();
        }
        lastStamp = stamp;
    }

    /** The steps fail separately, so that a bad edit does not hold back a plugin's update. */
    synchronized void reload() {
        Optional<String> plugins = attempt("The plugins changed, but the old settings stay", this::reloadPlugins);
        Optional<String> edit = attempt("The configuration changed, but the old settings stay", this::reloadConfig);
        editRefused = edit.isPresent();
        String error = Stream.of(
                        plugins,
                        edit,
                        attempt("A case about the configuration could not be opened", this::reportFaults))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
        if (!error.isEmpty() && !error.equals(lastError)) {
            LOG.error("{}", error);
        }
        lastError = error;
        installation.identityChecks().start();
    }

    /** An edit that is refused whole counts as one, since a key that it revokes goes on working. */
    int faultCount() {
        return installation.deployment().faults().size() + (editRefused ? 1 : 0);
    }

    private void reloadPlugins() {
        pluginsChanged |= installation.plugins().rescan();
        if (pluginsChanged) {
            installation.redeploy(installation.deployment().config());
            pluginsChanged = false;
        }
    }

    /** Parsing a large file every second is costly, so unchanged text is skipped unless it includes other files. */
    private void reloadConfig() {
        String text;
        try {
            text = new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new ConfigError(file + " cannot be read");
        }
        if (!text.equals(appliedText)
                || text.lines().anyMatch(line -> !line.strip().startsWith("#") && line.contains("${file:"))) {
            Config config = Config.read(file, environment);
            if (!config.equals(installation.deployment().config())) {
                adopt(config);
            }
            appliedText = text;
        }
    }

    private void adopt(Config config) {
        installation.redeploy(config);
        LOG.info("The configuration was reloaded");
        READ_AT_START.forEach((key, value) -> {
            if (!value.apply(config).equals(value.apply(started))) {
                LOG.warn("The edit to {} needs a restart to take effect", key);
            }
        });
    }

    /** Merchants can read their cases, so a case omits the message, which names files and maybe another merchant. */
    private void reportFaults() {
        Deployment deployment = installation.deployment();
        List<Fault> faults = deployment.faults();
        for (Fault fault : faults) {
            if (!reported.contains(fault)) {
                LOG.error("A part of {} is held back: {}", fault.merchant(), fault.message());
                if (deployment.merchants().merchant(fault.merchant()).isPresent()) {
                    Message summary = Message.of(
                            "configuration",
                            "{0} is not in use as it is written. `wasl check` and the log say why.",
                            Excerpt.of(fault.part()));
                    installation
                            .core()
                            .raise(
                                    fault.merchant(),
                                    new NewCase(Case.Kind.CONFIGURATION, Excerpt.of(fault.part()), summary));
                }
            }
        }
        reported = Set.copyOf(faults);
    }

    private static Optional<String> attempt(String what, Runnable reload) {
        try {
            reload.run();
            return Optional.empty();
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(what + ": " + (e instanceof ConfigError ? e.getMessage() : Database.describe(e)));
        }
    }

    @Override
    public void close() {
        task.close();
        storedMerchants.close();
    }
}
