package dev.wasl.server.cli;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.Restores;
import dev.wasl.server.config.Config;
import dev.wasl.server.database.Connections;
import dev.wasl.server.host.Installation;
import java.io.PrintWriter;
import java.time.Clock;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "after-restore",
        description =
                "Run this after restoring PostgreSQL from a snapshot or a copy of its files, before any host starts, so that no refund is sent twice.")
final class AfterRestoreCommand extends ConfiguredCommand implements Runnable {

    @Override
    public void run() {
        Config settings = config();
        try (Connections connections = Connections.openMigrated(settings)) {

            new Database(connections.longRunning())
                    .write(sql -> Restores.record(sql, Clock.systemUTC().instant()));
            recover(settings, out());
        }
    }

    static void recover(Config settings, PrintWriter out) {
        try (Installation installation = Installation.of(settings, Clock.systemUTC())) {
            List<String> unknown = installation.core().recovery().run();
            out.println(
                    "Refunds that may have been sent since the backup, and will not be sent again: " + unknown.size());
            unknown.forEach(refund -> out.println("  " + refund));
            out.println("Reconcile each day since the backup. Each merchant has a case that says so.");
        }
    }
}
