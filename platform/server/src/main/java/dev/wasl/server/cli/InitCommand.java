package dev.wasl.server.cli;

import dev.wasl.server.config.StarterConfig;
import dev.wasl.server.plugin.Plugins;
import dev.wasl.server.plugin.Registry;
import dev.wasl.spi.Provider;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "init", description = "Write a commented configuration file with fresh keys. Never overwrites.")
final class InitCommand extends ConfiguredCommand implements Runnable {

    @Override
    public void run() {
        try (Plugins plugins = PluginsCommand.loadQuietly(List.of())) {
            StarterConfig.write(
                    configFile(),
                    plugins.registry().providers().values().stream()
                            .<Provider<?>>map(Registry.Entry::provider)
                            .toList());
        }
        out().println("Wrote " + configFile() + ", with a test merchant, its API key and simulated gateways.");
        out().println("Next, `wasl serve` starts Wasl and prints a link to its console.");
    }
}
