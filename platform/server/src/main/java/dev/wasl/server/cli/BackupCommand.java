package dev.wasl.server.cli;

import dev.wasl.core.database.Database;
import dev.wasl.server.backup.Backup;
import dev.wasl.server.backup.Manifest;
import dev.wasl.server.database.Connections;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "backup", description = "Write all data as of one moment to a new file. Works while serving.")
final class BackupCommand extends ConfiguredCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "The file to write. Never overwritten.")
    private Path file = Path.of("");

    @Override
    public void run() {
        try (Connections connections = Connections.open(config())) {
            Manifest manifest = Backup.write(new Database(connections.longRunning()), file, Clock.systemUTC());
            out().println("Wrote " + file + ", as of " + manifest.takenAt()
                    + ". It holds customers' data, and not the configuration.");
        }
    }
}
