package dev.wasl.server.deployment;

import static java.util.Objects.requireNonNull;

import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Location;

/** The plugin gave no answer about its settings in time. */
final class PluginTimeout extends ConfigError {
    PluginTimeout(Location location, String problem) {
        super(requireNonNull(location.error(problem).getMessage()));
    }
}
