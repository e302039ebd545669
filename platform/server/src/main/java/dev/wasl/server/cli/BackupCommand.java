package dev.wasl.server.cli;

import dev.wasl.core.database.Database;
import dev.wasl.server.backup.Backup;
import dev.wasl.server.backup.Manifest;
import dev.wasl.server.database.Connections;
import java.nio.file.Path;
import java.time.Clock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "backup", description = "Write all data as of one moment to a new file. Works while serving.")
final class BackupCommand implements Runnable {
    @Mixin
    private ConfigOption config = new ConfigOption();

    @Parameters(paramLabel = "FILE", description = "The file to write. Never overwritten.")
    private Path file = Path.of("");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public void run() {
        try (Connections connections = Connections.open(config.read())) {
            Manifest manifest = Backup.write(new Database(connections.longRunning()), file, Clock.systemUTC());
            spec.commandLine()
                    .getOut()
                    .println("Wrote " + file + ", as of " + manifest.takenAt()
                            + ". It holds customers' data, and not the configuration.");
        }
    }
}
