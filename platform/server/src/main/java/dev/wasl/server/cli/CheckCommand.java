package dev.wasl.server.cli;

import dev.wasl.server.config.ConfigError;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description =
                "Check the file, the stored merchants, the plugins and each account's credentials, and print the webhook URLs to register.")
final class CheckCommand extends ConfiguredCommand implements Callable<Integer> {
    @Option(names = "--offline", description = "Call no gateway.")
    private boolean offline;

    @Option(names = "--merchant", paramLabel = "ID", description = "Check only this merchant. May be repeated.")
    private List<String> merchants = new ArrayList<>();

    @Option(names = "--json", description = "Print one JSON object, with every account.")
    private boolean json;

    @Override
    public Integer call() {
        CheckReport report = report();
        if (json) {
            report.printJson(out());
        } else {
            report.printText(out());
        }
        out().flush();
        return report.faults().isEmpty() ? 0 : 1;
    }

    private CheckReport report() {
        try {
            return new Checker(configFile(), config(), merchants, offline).run();
        } catch (ConfigError e) {
            if (!json) {
                throw e;
            }
            return new CheckReport(
                    configFile(),
                    0,
                    List.of(new CheckReport.Problem(null, String.valueOf(e.getMessage()))),
                    List.of(),
                    List.of());
        }
    }
}
