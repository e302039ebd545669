package dev.wasl.server.cli;

import dev.wasl.core.database.Database;
import dev.wasl.core.store.Verifier;
import dev.wasl.server.database.Connections;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(name = "verify", description = "Replay all history against the stored state. Exit 0 only if they agree.")
final class VerifyCommand extends ConfiguredCommand implements Callable<Integer> {

    @Override
    public Integer call() {
        Verifier.Report report;
        try (Connections connections = Connections.openMigrated(config())) {

            report = Verifier.verify(new Database(connections.longRunning()));
        }
        PrintWriter out = out();
        report.problems().forEach(out::println);
        out.printf(
                Locale.ROOT,
                "Replayed %d events in %d streams, with %d ledger entries: %s%n",
                report.events(),
                report.streams(),
                report.entries(),
                report.agrees() ? "the stored state agrees." : report.problemCount() + " differences.");
        out.flush();
        return report.agrees() ? 0 : 1;
    }
}
