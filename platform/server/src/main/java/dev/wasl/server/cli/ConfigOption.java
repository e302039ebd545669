package dev.wasl.server.cli;

import static java.util.Objects.requireNonNullElse;

import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --config} option, mixed into each command that takes it. */
final class ConfigOption {
    private static final Path DEFAULT = Path.of("wasl.yaml");

    @Option(names = "--config", paramLabel = "FILE", description = "The configuration file (default: wasl.yaml).")
    private @Nullable Path given;

    Path file() {
        return requireNonNullElse(given, DEFAULT);
    }

    Config read() {
        return Config.read(existingFile(), System.getenv());
    }

    Path existingFile() {
        if (Files.notExists(file())) {
            throw new ConfigError(file() + " does not exist; `wasl init` writes one, and --config names another");
        }
        return file();
    }

    /** Empty only if no file was named and the usual one is not there. */
    Optional<Config> readIfAny() {
        return given == null && Files.notExists(DEFAULT) ? Optional.empty() : Optional.of(read());
    }
}
