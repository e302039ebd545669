package dev.wasl.server.cli;

import dev.wasl.server.config.StarterConfig;
import picocli.CommandLine.Command;

@Command(name = "init", description = "Write a commented configuration file with fresh keys. Never overwrites.")
final class InitCommand extends ConfiguredCommand implements Runnable {

    @Override
    public void run() {
        StarterConfig.write(configFile());
        out().println("Wrote " + configFile() + ", with a test merchant, its API key and simulated gateways.");
    }
}
