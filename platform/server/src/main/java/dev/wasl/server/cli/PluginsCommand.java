package dev.wasl.server.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.Config;
import dev.wasl.server.config.ConfigError;
import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.spi.Setting;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "plugins",
        description = "List each plugin with its version, abilities and state, or show one's settings.")
final class PluginsCommand extends ConfiguredCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "PROVIDER", description = "Show the settings of this provider's accounts.")
    private @Nullable String provider;

    @Override
    public void run() {
        List<Path> folders = configIfAny().map(Config::pluginDirs).orElse(List.of());
        try (Plugins plugins = loadQuietly(folders)) {
            if (provider == null) {
                list(plugins.registry());
            } else {
                describe(plugins.registry(), provider);
            }
        }
    }

    private void list(Registry registry) {
        row(out(), "PROVIDER", "VERSION", "STATE", "ABILITIES");
        for (Registry.Entry entry : registry.providers().values()) {
            String abilities = entry.abilities().stream().map(EnumNames::of).collect(Collectors.joining(", "));
            row(out(), entry.id(), entry.version(), EnumNames.of(entry.state()), abilities);
        }
        registry.refusals()
                .forEach(refusal -> row(out(), "-", "-", "refused", refusal.path() + " " + refusal.reason()));
    }

    private void describe(Registry registry, String id) {
        List<Setting> settings = registry.provider(id)
                .orElseThrow(() -> new ConfigError("there is no " + id + " plugin, only "
                        + registry.providers().keySet()))
                .describeSettings();
        if (settings.isEmpty()) {
            out().println("The " + id + " plugin does not describe its settings: see its documentation.");
        }
        settings.forEach(setting -> out().printf(
                        "%s (%s)%n    %s%n",
                        setting.name(), EnumNames.of(setting.kind()).replace('_', ' '), StarterConfig.help(setting)));
        out().flush();
    }

    /** For a command whose output says all that the log would. */
    static Plugins loadQuietly(List<Path> folders) {
        ((Logger) LoggerFactory.getLogger(Plugins.class)).setLevel(Level.OFF);
        return Plugins.bundledAnd(folders, Clock.systemUTC());
    }

    private static void row(PrintWriter out, String provider, String version, String state, String rest) {
        out.printf("%-14s %-14s %-8s %s%n", provider, version, state, rest).flush();
    }
}
