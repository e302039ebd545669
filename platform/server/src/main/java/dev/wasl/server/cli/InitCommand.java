package dev.wasl.server.cli;

import dev.wasl.server.config.StarterConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "init", description = "Write a commented configuration file with fresh keys. Never overwrites.")
final class InitCommand implements Runnable {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        StarterConfig.write(config.file());
        spec.commandLine()
                .getOut()
                .println("Wrote " + config.file() + ", with a test merchant, its API key and simulated gateways.");
    }
}
