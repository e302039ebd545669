package dev.wasl.server.cli;

import dev.wasl.server.backup.Manifest;
import dev.wasl.server.backup.Restore;
import dev.wasl.server.config.Config;
import dev.wasl.server.database.Connections;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "restore", description = "Load a backup into an empty database. Never overwrites data.")
final class RestoreCommand implements Runnable {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Parameters(paramLabel = "FILE", description = "A file that `wasl backup` wrote.")
    private Path file = Path.of("");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        Config settings = config.read();
        try (Connections connections = Connections.open(settings)) {
            Manifest manifest = Restore.read(connections.longRunning(), file, Clock.systemUTC());
            spec.commandLine().getOut().println("Restored the data as of " + manifest.takenAt() + ".");
            AfterRestoreCommand.recover(settings, spec.commandLine().getOut());
        }
    }
}
