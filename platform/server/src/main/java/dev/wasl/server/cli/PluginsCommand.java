package dev.wasl.server.cli;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.wasl.core.support.EnumNames;
import dev.wasl.server.config.Config;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

@Command(name = "plugins", description = "List each plugin with its version, abilities and state.")
final class PluginsCommand extends ConfiguredCommand implements Runnable {

    @Override
    public void run() {
        List<Path> folders = configIfAny().map(Config::pluginDirs).orElse(List.of());
        try (Plugins plugins = loadQuietly(folders)) {
            PrintWriter out = out();
            row(out, "PROVIDER", "VERSION", "STATE", "ABILITIES");
            for (Registry.Entry entry : plugins.registry().providers().values()) {
                String abilities = entry.abilities().stream().map(EnumNames::of).collect(Collectors.joining(", "));
                row(out, entry.id(), entry.version(), EnumNames.of(entry.state()), abilities);
            }
            plugins.registry()
                    .refusals()
                    .forEach(refusal -> row(out, "-", "-", "refused", refusal.path() + " " + refusal.reason()));
        }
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
