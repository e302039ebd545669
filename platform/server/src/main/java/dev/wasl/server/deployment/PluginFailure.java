package dev.wasl.server.deployment;

import static java.util.Objects.requireNonNull;

import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.Location;

/** The plugin crashed or hung on its settings, where it should have said what is wrong with them. */
final class PluginFailure extends ConfigError {
    PluginFailure(Location location, String problem) {
        super(requireNonNull(location.error(problem).getMessage()));
    }
}
