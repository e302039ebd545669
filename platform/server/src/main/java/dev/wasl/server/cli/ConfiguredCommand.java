package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A command that takes the {@code --config} option. */
abstract class ConfiguredCommand {
    private static final Path DEFAULT = Path.of("wasl.yaml");

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--config", paramLabel = "FILE", description = "The configuration file (default: wasl.yaml).")
    private @Nullable Path given;

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    Path configFile() {
        return requireNonNullElse(given, DEFAULT);
    }

    Config config() {
        return Config.read(existingConfigFile(), System.getenv());
    }

    Path existingConfigFile() {
        if (Files.notExists(configFile())) {
            throw new ConfigError(configFile() + " does not exist; `wasl init` writes one, and --config names another");
        }
        return configFile();
    }

    /** Empty only if no file was named and the default one does not exist. */
    Optional<Config> configIfAny() {
        return given == null && Files.notExists(DEFAULT) ? Optional.empty() : Optional.of(config());
    }
}
