package dev.wasl.server.cli;

import dev.wasl.server.backup.Manifest;
import dev.wasl.server.backup.Restore;
import dev.wasl.server.config.Config;
import dev.wasl.server.database.Connections;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "restore", description = "Load a backup into an empty database. Never overwrites data.")
final class RestoreCommand extends ConfiguredCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "A file that `wasl backup` wrote.")
    private Path file = Path.of("");

    @Override
    public void run() {
        Config settings = config();
        try (Connections connections = Connections.open(settings)) {
            Manifest manifest = Restore.read(connections.longRunning(), file, Clock.systemUTC());
            out().println("Restored the data as of " + manifest.takenAt() + ".");
            AfterRestoreCommand.recover(settings, out());
        }
    }
}
